"""What a party that is astray believes and sees. All hexes here are believed ones."""

from collections.abc import Callable
from functools import reduce
from typing import Any

from hexnb.grid import Cell, CellSet
from hexnb.grid.offset import Offset
from hexnb.rules.events.base import PlayEvent
from hexnb.rules.misled_route import as_meant, misled
from hexnb.rules.state import Belief, Chart, Mismatch, Position, SeenLayer, Sighting, State
from hexnb.rules.state.replacing import replace


def _with_belief(state: State, belief: Belief) -> State:
    assert state.astray
    return replace(state, astray=replace(state.astray, belief=belief))


def on_believed_chart(state: State, change: Callable[[Chart], Chart]) -> State:
    belief = state.belief
    return _with_belief(state, replace(belief, chart=change(belief.chart))) if belief else state


def with_bearings(state: State) -> State:
    """The spell ends, and what was pinned during it goes with its land."""
    rumors, corrected = state.rumors, state.corrected
    if belief := state.belief:
        for id, land in belief.pins.items():
            rumors = rumors.insert(id, replace(rumors[id], pin=land))
        corrected = corrected.update(layer.id for layer in belief.layers[1:])
    route = as_meant(state.route, belief.route_end if belief else None)
    return replace(state, astray=None, rumors=rumors, corrected=corrected, route=route)


class OffsetChanged(PlayEvent):
    """The first of a spell begins the believed map."""

    offset: Offset

    def apply(self, state: State) -> State:
        assert state.astray
        chart = state.astray.chart
        exact = Offset(chart.position.cell, chart.position.cell)
        belief = state.belief or Belief(chart, (SeenLayer("", exact, chart.seen),))
        id = " ".join(map(str, (state.day, state.watch, *self.offset)))
        layers = *belief.layers, SeenLayer(id, self.offset, CellSet())
        route, end = misled(state.route, belief.route_end, belief.offset, self.offset)
        belief = replace(belief, layers=layers, route_end=end)
        return _with_belief(replace(state, route=route), belief)


class _BeliefEvent:
    def changes(self, belief: Belief) -> dict[str, Any]:
        raise NotImplementedError

    def apply(self, state: State) -> State:
        assert state.belief
        return _with_belief(state, replace(state.belief, **self.changes(state.belief)))


class MovedAstray(_BeliefEvent, PlayEvent):
    position: Position
    entered: tuple[Cell, ...]
    crossed: tuple[Cell, ...]

    def changes(self, belief: Belief) -> dict[str, Any]:
        return {"chart": belief.chart.after_move(self.position, self.entered, self.crossed)}


class HexesSeenAstray(_BeliefEvent, PlayEvent):
    """Each shows the land that its layer's offset puts there."""

    cells: tuple[Cell, ...]
    layer: int = -1

    def changes(self, belief: Belief) -> dict[str, Any]:
        layers, layer = list(belief.layers), belief.layers[self.layer]
        layers[self.layer] = layer._replace(seen=layer.seen.adding(self.cells))
        return {
            "chart": replace(belief.chart, seen=belief.chart.seen.adding(self.cells)),
            "layers": tuple(layers),
        }


class HexesHiddenAstray(_BeliefEvent, PlayEvent):
    cells: tuple[Cell, ...]
    features: tuple[str, ...]

    def changes(self, belief: Belief) -> dict[str, Any]:
        gone = set(self.cells)
        stale = (key for key, each in belief.mismatches.items() if each.cell in gone)
        return {
            "chart": belief.chart.without(self.cells, self.features),
            "layers": tuple(each._replace(seen=each.seen.removing(gone)) for each in belief.layers),
            "mismatches": reduce(lambda kept, key: kept.remove(key), stale, belief.mismatches),
        }


class FeatureFoundAstray(_BeliefEvent, PlayEvent):
    feature: str
    """Its key in `Chart.known`."""
    sighting: Sighting

    def changes(self, belief: Belief) -> dict[str, Any]:
        known = belief.chart.known.insert(self.feature, self.sighting)
        return {"chart": replace(belief.chart, known=known)}


class FeatureVisitedAstray(_BeliefEvent, PlayEvent):
    feature: str
    read_aloud: str

    def changes(self, belief: Belief) -> dict[str, Any]:
        return {"chart": belief.chart.after_visit(self.feature, self.read_aloud)}


class MismatchSeen(_BeliefEvent, PlayEvent):
    """It takes the place of any earlier one about the same thing."""

    mismatch: Mismatch

    def changes(self, belief: Belief) -> dict[str, Any]:
        return {"mismatches": belief.mismatches.insert(self.mismatch.key, self.mismatch)}


class RumorPinnedAstray(_BeliefEvent, PlayEvent):
    rumor: str
    land: Cell | None
    """The true hex to which the pin will move."""

    def changes(self, belief: Belief) -> dict[str, Any]:
        pins = belief.pins.discard(self.rumor)
        return {"pins": pins.insert(self.rumor, self.land) if self.land else pins}


class RouteEndMeant(_BeliefEvent, PlayEvent):
    cell: Cell | None
    """A true hex."""

    def changes(self, belief: Belief) -> dict[str, Any]:
        return {"route_end": self.cell}
