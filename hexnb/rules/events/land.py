"""Where the party goes, and what it learns of the map."""

from collections.abc import Callable
from dataclasses import replace
from functools import reduce
from typing import Any

from hexnb.grid import Cell
from hexnb.rules.events.base import PlayEvent
from hexnb.rules.state import TRAIL_LENGTH, Astray, Chart, Journey, Position, State


def _charting(state: State, **changes: Any) -> State:
    return replace(state, chart=replace(state.chart, **changes))


def _forgetting(state: State, forget: Callable[[Chart], Chart]) -> State:
    """What the GM hides also leaves the map that an astray party is holding on to."""
    astray = state.astray and replace(state.astray, chart=forget(state.astray.chart))
    return replace(state, chart=forget(state.chart), astray=astray)


class PartyMoved(PlayEvent):
    position: Position
    entered: tuple[Cell, ...]
    crossed: tuple[Cell, ...]

    def apply(self, state: State) -> State:
        return _charting(
            replace(state, site=None),
            position=self.position,
            trail=(*state.chart.trail, *self.entered)[-TRAIL_LENGTH:],
            crossed=state.chart.crossed.adding(self.crossed),
        )


class PartyPlaced(PlayEvent):
    cell: Cell

    def apply(self, state: State) -> State:
        return _charting(
            replace(state, site=None, journey=None, offer=None, astray=None),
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
        return _forgetting(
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

    def apply(self, state: State) -> State:
        unveiled = replace(state, veiled=state.veiled.discard(self.feature))
        return _charting(unveiled, known=state.chart.known.insert(self.feature))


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
        return _forgetting(
            veiled,
            lambda chart: replace(
                chart,
                known=chart.known.discard(self.feature),
                visited=chart.visited.discard(self.feature),
            ),
        )


class FeatureVisited(PlayEvent):
    feature: str

    def apply(self, state: State) -> State:
        inside = replace(state, site=self.feature)
        return _charting(inside, visited=state.chart.visited.insert(self.feature))


class FeatureNamed(PlayEvent):
    feature: str

    def apply(self, state: State) -> State:
        return replace(state, named=state.named.insert(self.feature))


class FeatureOffered(PlayEvent):
    """None withdraws the offer."""

    name: str | None

    def apply(self, state: State) -> State:
        return replace(state, offer=self.name)


class ClueGranted(PlayEvent):
    feature: str

    def apply(self, state: State) -> State:
        return replace(state, clues=state.clues.insert(self.feature))
