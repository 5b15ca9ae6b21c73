"""The GM's last word on where the party is and what it knows."""

from typing import Annotated

from pydantic import Field

from hexnb.commands.arguments import Name, Text, Where, Words
from hexnb.commands.edits.features import fresh_id
from hexnb.errors import RuleError
from hexnb.grid import Cell, disk
from hexnb.rules import discovery, factions, straying
from hexnb.rules.believed_hexes import both_numbers
from hexnb.rules.engine.destinations import has_clue
from hexnb.rules.engine.obstacles import means_of
from hexnb.rules.events import (
    BearingsFound,
    ClueGranted,
    FeatureHidden,
    FeatureNamed,
    FeatureOffered,
    HexesHidden,
    HexesSeen,
    PartyPlaced,
)
from hexnb.rules.narration import place_name
from hexnb.rules.readiness import check_settled
from hexnb.rules.turn import Turn
from hexnb.words import count
from hexnb.world import Change, Feature

Radius = Annotated[int, Field(ge=0, le=1000)]


def check_start(turn: Turn, cell: Cell) -> None:
    """A party that began on water with no way to cross it would have no step to take."""
    means = means_of(turn.world, turn.state.means)
    afloat = means.floats or means.flies or turn.world.links(cell, "road")
    if turn.world.terrain_at(cell).going == "water" and not afloat:
        raise RuleError(
            f"The party can't start in {turn.label(cell)}, which is water. "
            "Pick a hex on land, or have it travel by boat."
        )


def put_party(turn: Turn, cell: Cell) -> None:
    turn.emit(PartyPlaced(cell), f"The party is in {place_name(turn, cell)}.")
    discovery.look(turn, cell)
    factions.meet_at(turn, cell)


def place(turn: Turn, hex: Where) -> None:
    check_settled(turn.state)
    turn.title = "Party placed"
    put_party(turn, turn.world.cell(hex))


def give_bearings(turn: Turn) -> None:
    if not turn.state.astray:
        raise RuleError("The party isn't astray.")
    turn.title = "Bearings given"
    turn.emit(BearingsFound(), f"The party knows where it is again.{straying.correction(turn)}")


def _area(turn: Turn, hex: Where, radius: int) -> list[Cell]:
    return [cell for cell in disk(turn.world.cell(hex), radius) if cell in turn.world]


def _area_name(turn: Turn, hex: Where, radius: int) -> str:
    label = both_numbers(turn.world, turn.state, turn.world.cell(hex))
    return f"all within {count(radius, 'hex')} of {label}" if radius else label


def reveal_hex(turn: Turn, hex: Where, radius: Radius = 0, features: bool = False) -> None:
    area, name = _area(turn, hex, radius), _area_name(turn, hex, radius)
    turn.title = f"Reveal {name}"
    new = tuple(cell for cell in area if cell not in turn.state.chart.seen)
    turn.emit(HexesSeen(new), f"The party has now seen {name}.", turn.world.cell(hex))
    straying.reveal(turn, turn.world.cell(hex), area)
    if features:
        there = (each for cell in area for each in turn.world.features_at(cell))
        discovery.spot(turn, there, "Revealed")


def hide_hex(turn: Turn, hex: Where, radius: Radius = 0) -> None:
    area, name = _area(turn, hex, radius), _area_name(turn, hex, radius)
    area = [cell for cell in area if cell != turn.state.cell]
    if not area:
        raise RuleError("The party's own hex can't be hidden from it.")
    turn.title = f"Hide {name}"
    hidden = set(area)
    inside = tuple(sorted(id for id, seen in turn.state.chart.known.items() if seen.cell in hidden))
    text = f"The party no longer knows {name}."
    turn.emit(HexesHidden(tuple(area), inside), text, turn.world.cell(hex))
    straying.hide(turn, turn.world.cell(hex), radius, inside)


def _feature(turn: Turn, name: str) -> Feature:
    return turn.world.feature(name, near=turn.state.cell)


def reveal_feature(turn: Turn, feature: Words) -> None:
    found = _feature(turn, feature)
    turn.title = f"Reveal {found.name}"
    discovery.reveal(turn, found, "Revealed")
    if not turn.facts:
        raise RuleError(f"The party already knows of {found.name}.")


def hide_feature(turn: Turn, feature: Words) -> None:
    found = _feature(turn, feature)
    turn.title = f"Hide {found.name}"
    turn.emit(FeatureHidden(found.id), f"The party doesn't know of {found.name}.", found.hex)


def name_feature(turn: Turn, feature: Words) -> None:
    found = _feature(turn, feature)
    if not found.seen_as or found.id in turn.state.named:
        raise RuleError(f"{found.name} already goes by its true name.")
    turn.title = f"Name {found.name}"
    text = f"“{found.seen_as}” is known to be {found.name}."
    turn.emit(FeatureNamed(found.id, found.name), text, found.hex)


def grant_clue(turn: Turn, feature: Words) -> None:
    found = _feature(turn, feature)
    if turn.state.chart.knows(found) or has_clue(turn.state, found):
        raise RuleError(f"The party can already go to {found.name}.")
    turn.title = f"Clue to {found.name}"
    where = both_numbers(turn.world, turn.state, found.hex)
    text = f"The party has the clue to {found.name}, in {where}."
    turn.emit(ClueGranted(found.id), text, found.hex)


def _take_offer(turn: Turn, title: str) -> str:
    if (offer := turn.state.offer) is None:
        raise RuleError("No new feature is on offer.")
    turn.title = title
    turn.emit(FeatureOffered(None))
    return offer


def accept_feature(turn: Turn, name: Name | None = None, notes: Text = "") -> None:
    """The offered feature joins the world, and the party finds it."""
    offer = _take_offer(turn, "New feature")
    cell, name = turn.state.cell, name or offer
    row = {"hex": turn.label(cell), "name": name, "notes": notes, "id": fresh_id(turn, cell, name)}
    (added,) = turn.edit([Change("features", "", (row,))], f"Added {row['name']}.")
    discovery.reveal(turn, turn.world.own.features[added.key], "Found")


def decline_feature(turn: Turn) -> None:
    turn.say(f"Left out: {_take_offer(turn, 'No new feature')}.")
