"""What the party sees and finds."""

from collections.abc import Iterable

from hexnb.grid import Cell
from hexnb.rules import straying
from hexnb.rules.believed_hexes import both_numbers
from hexnb.rules.engine import Scope
from hexnb.rules.engine.cached_world import cached_world
from hexnb.rules.events import BearingsFound, FeatureFound, FeatureVisited, HexesSeen
from hexnb.rules.knowledge import sighting_of
from hexnb.rules.state import State
from hexnb.rules.turn import Turn
from hexnb.world import Feature, World

MAX_SIGHT = 100


def sight(world: World, state: State, cell: Cell) -> int:
    """How many hexes off overt features show: from the terrain, or a known feature's height."""
    scope = Scope.of(world, state)
    scope.stepping(cell, cell)
    heights = [f.height or 0 for f in scope.land.features_at(cell) if state.chart.knows(f)]
    from_ground = int(scope.value("setting.sight_range"))
    hexes = max(from_ground, world.config.sight_from(max(heights, default=0)))
    return min(max(hexes + state.weather.sight, 0), MAX_SIGHT)


def look(turn: Turn, cell: Cell) -> None:
    """See what shows from a hex. The terrain of adjoining hexes always does."""
    world = turn.world
    within = cached_world(world).disk
    straying.see(turn, [cell])
    spot(turn, within(cell, 0).overt, "Here")  # First, since a tower here may lengthen the view.
    hexes = sight(world, turn.state, cell)
    around, seen = within(cell, max(hexes, 1)), turn.state.chart.seen
    if not seen.covers(around.on_map):
        turn.emit(HexesSeen(tuple(c for c in around.cells if c not in seen and c in world)))
    straying.see(turn, around.cells)
    if hexes:
        spot(turn, around.overt, "In sight")
    straying.miss_places(turn, cell)


def spot(turn: Turn, features: Iterable[Feature], how: str) -> None:
    """The party sees those that are overt, unless the GM has hidden them."""
    for feature in features:
        if turn.state.in_plain_sight(feature):
            reveal(turn, feature, how)


def reveal(turn: Turn, feature: Feature, how: str) -> None:
    straying.find(turn, feature)
    if not turn.state.chart.knows(feature):
        disguise = feature.seen_as and f", seen as “{feature.seen_as}”"
        where = both_numbers(turn.world, turn.state, feature.hex)
        text = f"{how}: {feature.name} ({where}){disguise}."
        turn.emit(FeatureFound(feature.id, sighting_of(turn.state, feature)), text, feature.hex)


def check_bearings(turn: Turn, cell: Cell) -> None:
    """A road, or a feature that it knew before it strayed, tells the party where it is."""
    if astray := turn.state.astray:
        known = [f.name for f in turn.world.features_at(cell) if astray.chart.knows(f)]
        if known or turn.world.links(cell, "road"):
            landmark = known[0] if known else "the road"
            text = f"The party gets its bearings from {landmark}.{straying.correction(turn)}"
            turn.emit(BearingsFound(), text)


def visit(turn: Turn, feature: Feature) -> None:
    first = feature.id not in turn.state.chart.visited
    reveal(turn, feature, "Found")
    if first:
        text = f"reaches {feature.name}.{feature.read_aloud and f' “{feature.read_aloud}”'}"
    else:
        text = f"{'stays at' if turn.state.site == feature.id else 'returns to'} {feature.name}."
    turn.emit(FeatureVisited(feature.id, feature.read_aloud), f"The party {text}")
    straying.visit(turn, feature)
    if first:
        tell_clues(turn, feature.id)


def tell_clues(turn: Turn, key: str) -> None:
    for unlocked in turn.world.own.features.under(f"unlocked by:{key}"):
        if not turn.state.chart.knows(unlocked):
            where = both_numbers(turn.world, turn.state, unlocked.hex)
            turn.say(f"This is the clue to {unlocked.name}, in {where}.")
