"""Where the party goes, and what it learns of the map."""

from collections.abc import Callable
from functools import reduce
from typing import Any

from hexnb.grid import Cell
from hexnb.rules.events.base import PlayEvent
from hexnb.rules.events.belief import on_believed_chart, with_bearings
from hexnb.rules.route_ahead import after_moving
from hexnb.rules.state import Astray, Chart, Journey, Position, Sighting, State
from hexnb.rules.state.replacing import replace


def _charting(state: State, **changes: Any) -> State:
    return replace(state, chart=replace(state.chart, **changes))


def _on_both_charts(state: State, change: Callable[[Chart], Chart]) -> State:
    """What the GM hides or names also changes the map that an astray party is holding on to."""
    astray = state.astray and replace(state.astray, chart=change(state.astray.chart))
    return replace(state, chart=change(state.chart), astray=astray)


class PartyMoved(PlayEvent):
    position: Position
    entered: tuple[Cell, ...]
    crossed: tuple[Cell, ...]

    def apply(self, state: State) -> State:
        chart = state.chart.after_move(self.position, self.entered, self.crossed)
        return replace(state, site=None, route=after_moving(state.route, self.crossed), chart=chart)


class PartyPlaced(PlayEvent):
    cell: Cell

    def apply(self, state: State) -> State:
        state = with_bearings(state)
        route = after_moving(state.route, [self.cell])
        return _charting(
            replace(state, site=None, journey=None, route=route, offer=None),
            position=Position(self.cell),
            trail=(self.cell,),
            crossed=state.chart.crossed.adding([self.cell]),
        )


class GotLost(PlayEvent):
    veered: bool

    def apply(self, state: State) -> State:
        return replace(state, site=None)


class WentAstray(PlayEvent):
    def apply(self, state: State) -> State:
        return replace(state, astray=state.astray or Astray(state.day, state.watch, state.chart))


class BearingsFound(PlayEvent):
    def apply(self, state: State) -> State:
        return with_bearings(state)


class JourneyChanged(PlayEvent):
    journey: Journey | None

    def apply(self, state: State) -> State:
        return replace(state, journey=self.journey)


class HexesSeen(PlayEvent):
    cells: tuple[Cell, ...]

    def apply(self, state: State) -> State:
        return _charting(state, seen=state.chart.seen.adding(self.cells))


class HexesHidden(PlayEvent):
    cells: tuple[Cell, ...]
    features: tuple[str, ...]

    def apply(self, state: State) -> State:
        return _on_both_charts(state, lambda chart: chart.without(self.cells, self.features))


class FeatureFound(PlayEvent):
    feature: str
    sighting: Sighting

    def apply(self, state: State) -> State:
        unveiled = replace(state, veiled=state.veiled.discard(self.feature))
        return _charting(unveiled, known=state.chart.known.insert(self.feature, self.sighting))


class FeatureHidden(PlayEvent):
    feature: str

    def apply(self, state: State) -> State:
        veiled = replace(
            state,
            veiled=state.veiled.insert(self.feature),
            clues=state.clues.discard(self.feature),
            named=state.named.discard(self.feature),
            site=None if state.site == self.feature else state.site,
        )
        return on_believed_chart(_on_both_charts(veiled, self._forgotten), self._forgotten)

    def _forgotten(self, chart: Chart) -> Chart:
        keys = chart.keys_of(self.feature)
        visited = reduce(lambda kept, key: kept.discard(key), keys, chart.visited)
        return replace(chart.without((), keys), visited=visited)


class FeatureVisited(PlayEvent):
    feature: str
    read_aloud: str

    def apply(self, state: State) -> State:
        chart = state.chart.after_visit(self.feature, self.read_aloud)
        return replace(state, site=self.feature, chart=chart)


class FeatureNamed(PlayEvent):
    feature: str
    name: str

    def apply(self, state: State) -> State:
        named = replace(state, named=state.named.insert(self.feature))
        return on_believed_chart(_on_both_charts(named, self._renamed), self._renamed)

    def _renamed(self, chart: Chart) -> Chart:
        return chart.amended(chart.keys_of(self.feature), name=self.name)


class FeatureOffered(PlayEvent):
    """None withdraws the offer."""

    name: str | None

    def apply(self, state: State) -> State:
        return replace(state, offer=self.name)


class ClueGranted(PlayEvent):
    feature: str

    def apply(self, state: State) -> State:
        return replace(state, clues=state.clues.insert(self.feature))
