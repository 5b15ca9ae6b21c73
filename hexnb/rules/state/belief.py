"""The map of a party that has veered and doesn't know it."""

from dataclasses import dataclass, field
from typing import NamedTuple

from hexnb.grid import Cell, CellSet, disk, distance
from hexnb.grid.offset import Offset
from hexnb.persistent import Map
from hexnb.rules.state.chart import Chart

_MARKED_DAYS = 7
_NEAR = 3
"""A mark in the fog within this many hexes is taken to be placed by reckoning from the party."""


class SeenLayer(NamedTuple):
    """The believed hexes that were seen between one veer and the next."""

    id: str
    offset: Offset
    seen: CellSet


class Mismatch(NamedTuple):
    """What the map had in a hex, and what was seen there, in players' words."""

    cell: Cell
    was: str
    now: str = ""
    """Blank for the land that is now drawn there."""
    feature: str = ""
    """The key of the place that wasn't there."""
    towards: Cell | None = None
    """For a path or a barrier, the hex on its other side."""

    @property
    def key(self) -> str:
        """What it is about: a place, the way between two hexes, or else a hex's land."""
        if self.feature:
            return f"place {self.feature}"
        return f"{self.cell} {self.towards}" if self.towards else self.cell


@dataclass(frozen=True)
class Belief:
    chart: Chart
    """All in believed hexes."""
    layers: tuple[SeenLayer, ...]
    """The first is the map from before the veer. A later one is drawn over an earlier one."""
    mismatches: Map[str, Mismatch] = field(default_factory=Map)
    """By `Mismatch.key`."""
    pins: Map[str, Cell] = field(default_factory=Map)
    """For each rumor that was pinned since the veer, the true hex of the land under its pin."""
    route_end: Cell | None = None
    """Where the route being followed was meant to end, if a veer has moved it since."""

    @property
    def offset(self) -> Offset:
        return self.layers[-1].offset

    def layer_at(self, *cells: Cell) -> SeenLayer | None:
        """The newest in which all these believed hexes were seen."""
        having = (each for each in reversed(self.layers) if all(c in each.seen for c in cells))
        return next(having, None)

    def land_at(self, cell: Cell) -> Cell:
        """The true hex that players mean when they mark this one."""
        if layer := self.layer_at(cell):
            return layer.offset.true_of(cell)
        near = distance(cell, self.chart.position.cell) <= _NEAR
        return self.offset.true_of(cell) if near else cell

    def layer_for(self, cell: Cell) -> SeenLayer:
        """The newest with this true hex, or else with one beside it, or else the present one."""
        for near in ([cell], disk(cell, 1)):
            for layer in reversed(self.layers):
                if any(layer.offset.believed_of(each) in layer.seen for each in near):
                    return layer
        return self.layers[-1]

    def number_of(self, cell: Cell) -> Cell:
        """The hex that players have, or would have, for this true one."""
        return self.layer_for(cell).offset.believed_of(cell)


@dataclass(frozen=True)
class Astray:
    day: int
    watch: int
    chart: Chart
    """As it was when the party veered."""
    belief: Belief | None = None
    """None if players were told that they are lost."""


class StrayNote(NamedTuple):
    """A Mapper's note that was written on a believed hex."""

    cell: Cell
    text: str
    layer: str
    """The id of the layer at the time. The note moves once that is among `State.corrected`."""
    land: Cell
    added: str
    """What moves to `land`: the text, less any earlier note that it went on from."""


class Repaint(NamedTuple):
    """A hex beside the party's way, whose terrain the GM changed after it was seen."""

    cell: Cell
    day: int
    was: str
    """The GM's own word for the terrain."""

    def is_marked_on(self, day: int) -> bool:
        return 0 <= day - self.day < _MARKED_DAYS
