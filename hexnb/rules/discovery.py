"""M4, M5, M18, B9: what the party sees, finds and can go to."""

import math

from hexnb.errors import RuleError
from hexnb.grid import Cell, disk
from hexnb.rules.events import BearingsFound, FeatureFound, FeatureVisited, HexesSeen
from hexnb.rules.knowledge import sighting_of
from hexnb.rules.ruleset import Ruleset
from hexnb.rules.state import State
from hexnb.rules.turn import Turn
from hexnb.world import Feature, World

MAX_SIGHT = 100
_SIGHT_TABLE_MILES = 6


def sight_from(world: World, height: float) -> int:
    """B9: hexes seen from a height. Between two rows the lower holds."""
    rows = [row for row in world.config.sight.items() if row[0] <= height]
    miles = max(rows, default=(0, 0))[1] * _SIGHT_TABLE_MILES
    return math.floor(miles / world.config.hex_miles + 1e-9)


def sight(rules: Ruleset, world: World, state: State, cell: Cell) -> int:
    """How many hexes off overt features show: from the terrain, or a known feature's height."""
    heights = [f.height or 0 for f in world.features_at(cell) if state.chart.knows(f)]
    hexes = max(
        rules.terrain_sight(world, world.terrain_at(cell)),
        sight_from(world, max(heights, default=0)),
    )
    return min(max(hexes + state.weather.sight, 0), MAX_SIGHT)


def look(turn: Turn, cell: Cell) -> None:
    """See what shows from a hex. The terrain of adjoining hexes always does."""
    spot(turn, [cell], "Here")  # First, since a tower in this hex may lengthen the view.
    hexes = sight(turn.rules, turn.world, turn.state, cell)
    around = disk(cell, max(hexes, 1))
    seen = turn.state.chart.seen
    if new := tuple(other for other in around if other not in seen and other in turn.world):
        turn.emit(HexesSeen(new))
    if hexes:
        spot(turn, around, "In sight")


def spot(turn: Turn, cells: list[Cell], how: str) -> None:
    for cell in cells:
        for feature in turn.world.features_at(cell):
            if feature.visibility == "overt" and feature.id not in turn.state.veiled:
                reveal(turn, feature, how)


def reveal(turn: Turn, feature: Feature, how: str) -> None:
    if not turn.state.chart.knows(feature):
        disguise = feature.seen_as and f", seen as “{feature.seen_as}”"
        text = f"{how}: {feature.name} ({turn.label(feature.hex)}){disguise}."
        turn.emit(FeatureFound(feature.id, sighting_of(turn.state, feature)), text, feature.hex)


def check_bearings(turn: Turn, cell: Cell) -> None:
    """M18: a road, or a feature that it knew before it strayed, tells the party where it is."""
    if astray := turn.state.astray:
        known = [f.name for f in turn.world.features_at(cell) if astray.chart.knows(f)]
        if known or turn.world.links(cell, "road"):
            landmark = known[0] if known else "the road"
            turn.emit(BearingsFound(), f"The party gets its bearings from {landmark}.")


def hidden_here(world: World, state: State) -> list[Feature]:
    """What a search of this hex can find. That is never a secret."""
    return [
        feature
        for feature in world.features_at(state.cell)
        if not state.chart.knows(feature)
        and (feature.visibility == "hidden" or feature.id in state.veiled)
        and feature.visibility != "secret"
    ]


def has_clue(state: State, feature: Feature) -> bool:
    """M5."""
    key = feature.unlocked_by
    unlocked = key in state.chart.visited or key in state.rumors
    return feature.id in state.clues or (unlocked and feature.id not in state.veiled)


def reachable_here(world: World, state: State) -> list[Feature]:
    """The features of this hex that the party knows, or has a clue to."""
    return [
        feature
        for feature in world.features_at(state.cell)
        if state.chart.knows(feature)
        or has_clue(state, feature)
        or (feature.visibility == "overt" and feature.id not in state.veiled)
    ]


def haven_here(world: World, state: State) -> Feature | None:
    """M17: a known haven in this hex. A party still part-way across has to go to it first."""
    for feature in world.features_at(state.cell):
        there = state.position.origin is None or state.site == feature.id
        if feature.haven and there and state.chart.knows(feature):
            return feature
    return None


def feature_here(turn: Turn, name: str) -> Feature:
    feature = turn.world.feature(name, near=turn.state.cell)
    if feature.hex != turn.state.cell:
        raise RuleError(f"{feature.name} is in {turn.label(feature.hex)}. Travel there first.")
    return feature


def destination(turn: Turn, name: str) -> Feature:
    feature = feature_here(turn, name)
    if feature not in reachable_here(turn.world, turn.state):
        fix = "Grant the clue" if feature.visibility == "secret" else "Search for it"
        raise RuleError(f"The party doesn't know of {feature.name}. {fix}, or reveal it.")
    return feature


def visit(turn: Turn, feature: Feature) -> None:
    first = feature.id not in turn.state.chart.visited
    reveal(turn, feature, "Found")
    if first:
        text = f"reaches {feature.name}.{feature.read_aloud and f' “{feature.read_aloud}”'}"
    else:
        text = f"{'stays at' if turn.state.site == feature.id else 'returns to'} {feature.name}."
    turn.emit(FeatureVisited(feature.id, feature.read_aloud), f"The party {text}")
    if first:
        tell_clues(turn, feature.id)


def tell_clues(turn: Turn, key: str) -> None:
    for unlocked in turn.world.own.features.under(f"unlocked by:{key}"):
        if not turn.state.chart.knows(unlocked):
            turn.say(f"This is the clue to {unlocked.name}, in {turn.label(unlocked.hex)}.")
