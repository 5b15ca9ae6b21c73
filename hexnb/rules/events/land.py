"""Where the party goes, and what it learns of the map."""

from collections.abc import Callable
from dataclasses import replace
from functools import reduce
from typing import Any

from hexnb.grid import Cell
from hexnb.rules.events.base import PlayEvent
from hexnb.rules.route_ahead import after_moving
from hexnb.rules.state import TRAIL_LENGTH, Astray, Chart, Journey, Position, Sighting, State


def _charting(state: State, **changes: Any) -> State:
    return replace(state, chart=replace(state.chart, **changes))


def _on_both_charts(state: State, change: Callable[[Chart], Chart]) -> State:
    """What the GM hides or names also changes the map that an astray party is holding on to."""
    astray = state.astray and replace(state.astray, chart=change(state.astray.chart))
    return replace(state, chart=change(state.chart), astray=astray)


def _amended(chart: Chart, feature: str, **changes: str) -> Chart:
    if (sighting := chart.known.get(feature)) is None:
        return chart
    return replace(chart, known=chart.known.insert(feature, sighting._replace(**changes)))


class PartyMoved(PlayEvent):
    position: Position
    entered: tuple[Cell, ...]
    crossed: tuple[Cell, ...]

    def apply(self, state: State) -> State:
        return _charting(
            replace(state, site=None, route=after_moving(state.route, self.crossed)),
            position=self.position,
            trail=(*state.chart.trail, *self.entered)[-TRAIL_LENGTH:],
            crossed=state.chart.crossed.adding(self.crossed),
        )


class PartyPlaced(PlayEvent):
    cell: Cell

    def apply(self, state: State) -> State:
        route = after_moving(state.route, [self.cell])
        return _charting(
            replace(state, site=None, journey=None, route=route, offer=None, astray=None),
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
        return replace(state, astray=None)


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
        return _on_both_charts(
            state,
            lambda chart: replace(
                chart,
                seen=chart.seen.removing(self.cells),
                crossed=chart.crossed.removing(self.cells),
                known=reduce(lambda known, gone: known.discard(gone), self.features, chart.known),
            ),
        )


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
        return _on_both_charts(
            veiled,
            lambda chart: replace(
                chart,
                known=chart.known.discard(self.feature),
                visited=chart.visited.discard(self.feature),
            ),
        )


class FeatureVisited(PlayEvent):
    feature: str
    read_aloud: str

    def apply(self, state: State) -> State:
        chart = _amended(state.chart, self.feature, read_aloud=self.read_aloud)
        inside = replace(state, site=self.feature, chart=chart)
        return _charting(inside, visited=state.chart.visited.insert(self.feature))


class FeatureNamed(PlayEvent):
    feature: str
    name: str

    def apply(self, state: State) -> State:
        named = replace(state, named=state.named.insert(self.feature))
        return _on_both_charts(named, lambda chart: _amended(chart, self.feature, name=self.name))


class FeatureOffered(PlayEvent):
    """None withdraws the offer."""

    name: str | None

    def apply(self, state: State) -> State:
        return replace(state, offer=self.name)


class ClueGranted(PlayEvent):
    feature: str

    def apply(self, state: State) -> State:
        return replace(state, clues=state.clues.insert(self.feature))
