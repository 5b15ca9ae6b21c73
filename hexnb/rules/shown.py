"""Finds what players were shown of a person, and the picture that they have of any record.

Play keeps each under the record's key of that day. A rename leaves that key among its aliases.
"""

from typing import TypeAlias

from hexnb.errors import RuleError
from hexnb.markup import without_links
from hexnb.rules.knowledge import as_known, public_name
from hexnb.rules.state import Acquaintance, Handout, Prep, State
from hexnb.words import fold, hint, join
from hexnb.world import Feature, World
from hexnb.world.aliases import keys_of, once_called
from hexnb.world.creatures import Creature
from hexnb.world.people import Person

Pictured: TypeAlias = Feature | Creature | Person
SHEET_OF = {"feature": "features", "creature": "creatures", "person": "people"}
"""What can have a handout, with its sheet."""
KIND_OF = {sheet: kind for kind, sheet in SHEET_OF.items()}


def _keys(world: World, sheet: str, record: Pictured) -> list[str]:
    return [record.key] if sheet == "features" else keys_of(getattr(world.own, sheet), record)


def acquaintance_of(world: World, state: State, person: Person) -> Acquaintance | None:
    return next(filter(None, map(state.people.get, _keys(world, "people", person))), None)


def handout_of(world: World, state: State, sheet: str, record: Pictured) -> Handout | None:
    keys = set(_keys(world, sheet, record))
    return next((h for h in state.handouts if h.sheet == sheet and h.key in keys), None)


def record_shown_as(world: World, sheet: str, key: str) -> Pictured | None:
    """The record that play keeps under a key, unless it has been removed."""
    rows = getattr(world.own, sheet)
    found: Pictured | None = rows.get(key) if sheet == "features" else once_called(rows, key)
    return found


def default_caption(prep: Prep, state: State, record: Pictured) -> str:
    """The name that the party has for it, or would have."""
    if isinstance(record, Feature):
        seen = as_known(prep, state, state.chart, record.id)
        return without_links(seen.name if seen else public_name(state, record))
    met = isinstance(record, Person) and acquaintance_of(prep.world, state, record)
    return met.name if met else without_links(record.seen_as or record.name)


def sheet_of_kind(kind: str) -> str:
    if fold(kind) not in SHEET_OF:
        raise RuleError(f"A handout can't be of a “{kind}”.{hint(kind, SHEET_OF)}")
    return SHEET_OF[fold(kind)]


def find_pictured(world: World, state: State, name: str, kind: str = "") -> tuple[str, Pictured]:
    """A feature, creature or person by name, with its sheet."""
    own, key = world.own, fold(name)
    found = {
        "features": name in own.features or own.features.named(key),
        "creatures": key in own.creatures,
        "people": key in own.people,
    }
    sheets = [sheet_of_kind(kind)] if kind else [sheet for sheet, there in found.items() if there]
    if not sheets:
        names = [row.name for sheet in found for row in list(getattr(own, sheet))[:1000]]
        raise RuleError(f"No feature, creature or person is called “{name}”.{hint(name, names)}")
    if sheets[1:]:
        kinds = join((f'"{KIND_OF[sheet]}"' for sheet in sheets), "or")
        raise RuleError(f"Several things are called “{name}”. Give kind={kinds}.")
    if sheets == ["features"]:
        return "features", world.feature(name, near=state.cell)
    return sheets[0], world.creature(name) if sheets == ["creatures"] else world.person(name)
