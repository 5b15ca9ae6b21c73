"""Adding, changing and removing features. A feature's id never changes, so play keeps hold."""

from hexnb.commands.arguments import Name, Text, Where, Words
from hexnb.commands.edits.keys_in_play import keys_in_play
from hexnb.commands.edits.records import RowValues, columns, drop, unlock_nothing
from hexnb.errors import RuleError
from hexnb.grid import Cell
from hexnb.rules.turn import Turn
from hexnb.words import fold
from hexnb.world import Change, Feature, amend
from hexnb.world.incoming import free_id

_TELLING_COLUMNS = ("name", "hex", "seen_as", "visibility")


def fresh_id(turn: Turn, cell: Cell, name: str) -> str:
    """Play may remember a removed namesake, even in what was undone, so its id isn't used again."""
    world = turn.world
    derived = Feature.model_construct(hex=cell, name=name).derive_id(world.grid)
    return free_id(
        derived, world.own.features, world.own.rumors, keys_in_play(turn.history, "features")
    )


def add_feature(turn: Turn, hex: Where, name: Name, details: RowValues) -> None:
    cell = turn.world.cell(hex)
    label, id = turn.label(cell), fresh_id(turn, cell, name)
    row = columns(turn, "features", "", details) | {"hex": label, "name": name, "id": id}
    turn.title = f"Add {name}"
    _pin_start(turn, name)
    turn.edit([Change("features", "", (row,))], f"Added {name} to {label}.")


def update_feature(turn: Turn, feature: Words, details: RowValues) -> None:
    found = turn.world.feature(feature, near=turn.state.cell)
    given = columns(turn, "features", found.id, details)
    name = given.get("name", found.name)
    turn.title, text = f"Change {found.name}", f"Changed {found.name}."
    if "hex" in given:
        given["hex"] = turn.label(cell := turn.world.cell(given["hex"]))
        if cell != found.hex:
            turn.title, text = f"Move {found.name}", f"Moved {found.name} to {given['hex']}."
            if (seen := turn.state.chart.known.get(found.id)) and seen.cell != cell:
                text += f" Players have it in {turn.label(seen.cell)} until they find it again."
    if fold(name) != fold(found.name):
        _pin_start(turn, found.name, name)
        _follow_rename(turn, found, name)
        text += f" It is now called {name}."
    turn.edit([amend(turn.world, "features", found.id, given)], text)
    changed = turn.world.own.features[found.id]
    if any(getattr(changed, c) != getattr(found, c) for c in _TELLING_COLUMNS):
        _unname_hex(turn, found)


def remove_feature(turn: Turn, feature: Words) -> None:
    found = turn.world.feature(feature, near=turn.state.cell)
    turn.title = f"Remove {found.name}"
    _pin_start(turn, found.name)
    _unname_hex(turn, found)
    text = f"Removed {found.name} from {turn.label(found.hex)}.{unlock_nothing(turn, found.id)}"
    drop(turn, "features", [found.id], text)


def stock_hex(turn: Turn, hex: Where, key: Text, features: list[RowValues]) -> None:
    """Key a hex with what was rolled for it. What the GM has written stays."""
    found = turn.world.hex(turn.world.cell(hex))
    written = {"key": "\n\n".join(filter(None, (found.key, key)))}
    turn.edit([amend(turn.world, "hexes", found.label, written)], f"Keyed {found.label}: {key}")
    for row in features:
        if not row.get("name"):
            raise RuleError("A feature needs a name.")
        add_feature(turn, hex, row["name"], row)
    turn.title = f"Key {found.label} from tables"


def _unname_hex(turn: Turn, feature: Feature) -> None:
    """A hex's name is public, so one that repeats a feature's would go on giving it away."""
    here = turn.world.hex(feature.hex)
    if fold(here.name) == fold(feature.name):
        _pin_start(turn, feature.name)
        text = f"{here.label} no longer has the same name."
        turn.edit([amend(turn.world, "hexes", here.label, {"name": ""})], text)


def _pin_start(turn: Turn, *names: str) -> None:
    """A `start` that goes by a name must outlast that name, or a second place taking it."""
    start = turn.config.start
    if start and fold(start) in map(fold, names):
        label = turn.label(turn.world.cell(start))
        turn.edit([amend(turn.world, "settings", "start", {"value": label})])


def _follow_rename(turn: Turn, feature: Feature, name: str) -> None:
    """A faction that was making for this place still is."""
    bound = [f for f in turn.world.own.factions if fold(f.goal) == fold(feature.name)]
    turn.edit([amend(turn.world, "factions", faction.key, {"goal": name}) for faction in bound])
