"""Keeps the two histories in step: neither may take away what the other stands on."""

from collections.abc import Container, Iterable, Iterator

from hexnb.errors import RuleError
from hexnb.rules.events import (
    Event,
    FeatureFound,
    HexesSeen,
    PartyMoved,
    ReportWritten,
    WorldEdited,
)
from hexnb.rules.factions import whereabouts
from hexnb.rules.record import Fact
from hexnb.rules.reminders import EVENT, FACTION
from hexnb.rules.state import Prep, State
from hexnb.world import World
from hexnb.world.aliases import once_called


def check_party_on_map(world: World, state: State) -> None:
    """No change of any kind may take the ground from under the party."""
    for why in _party_off_map(world, state):
        raise RuleError(f"That can't be done: {why}. Move the party first.")


def _party_off_map(world: World, state: State) -> Iterator[str]:
    for cell in filter(None, (state.cell, state.position.origin)):
        if cell not in world:
            yield f"the party would be off the map, in {world.grid.label(cell)}"


def orphans(
    before: Prep,
    after: Prep,
    state: State,
    facts: Iterable[Fact[Event]],
    begun_since: Container[int],
) -> Iterator[str]:
    """What would be left dangling once an entry with these facts is undone or redone.

    `begun_since` has the numbers of the expeditions that began after that entry was made.
    """
    world = after.world
    yield from _party_off_map(world, state)
    for number in after.reports.keys():  # noqa: SIM118 - rpds' iteration is untyped
        if number > state.expedition.number:
            yield f"the report of expedition {number} would have no expedition"
    for fact in facts:
        match fact.event:
            case WorldEdited(changes):
                # Taking something out was the GM's own choice, and redoing it is no accident.
                for change in (change for change in changes if change.rows):
                    yield from _removed(before.world, world, state, change.sheet, change.key)
            case ReportWritten(number) if number in begun_since and number in after.reports:
                yield f"it was about another expedition {number}, which was undone"
            case FeatureFound(id) if id in state.chart.known and id not in world.own.features:
                yield "the party would know a feature that is no longer in the world"
            case HexesSeen(cells) | PartyMoved(_, cells):
                for cell in cells:
                    if cell in state.chart.seen and cell not in world:
                        yield f"the party would know {world.grid.label(cell)}, which is off the map"


def known_to_play(state: State, sheet: str, key: str) -> bool:
    """Whether play holds something under this name: a meeting, a picture, a fight or a prompt."""
    groups = (group for met in (state.encounter, *state.queued) if met for group in met.creatures)
    held = {
        "people": key in state.people,
        "creatures": any(group.key == key for group in groups),
        "events": EVENT + key in state.reminders,
        "factions": FACTION + key in state.reminders,
    }
    return held.get(sheet) or any((h.sheet, h.key) == (sheet, key) for h in state.handouts)


def _removed(before: World, after: World, state: State, sheet: str, key: str) -> Iterator[str]:
    if sheet == "hexes":
        cell = after.grid.parse(key)
        if cell not in after and cell in state.chart.seen:
            yield f"the party has seen {key}, which would leave the map"
    elif sheet == "features":
        known = key in state.chart.known or key in state.clues
        if known and key not in after.own.features:
            yield f"the party knows of {before.own.features[key].name}, which would be removed"
    elif sheet in {"people", "creatures"} and known_to_play(state, sheet, key):
        was, now = (once_called(getattr(world.own, sheet), key) for world in (before, after))
        if was and not now:
            yield f"the party has met {was.name}, who would be renamed or removed"
    elif sheet == "factions" and key in state.factions and key not in after.own.factions:
        moved = state.factions[key]
        for row, then in whereabouts(after, state):
            if row.key not in before.own.factions and then._replace(name=moved.name) != moved:
                yield f"{moved.name} has moved on under that name, and would be set back"
