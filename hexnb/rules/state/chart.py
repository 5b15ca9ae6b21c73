"""Where the party is, and what it has learnt of the map."""

from dataclasses import dataclass, field
from typing import NamedTuple

from hexnb.grid import Cell, CellSet
from hexnb.persistent import Map, Set
from hexnb.world import Feature

TRAIL_LENGTH = 40


class Position(NamedTuple):
    cell: Cell
    origin: Cell | None = None
    """While the party is part-way across `cell`, the hex that it came from."""
    progress: int = 0
    cost: int = 0
    pace: str = ""
    heading: str = ""
    carry: float = 0
    """Distance already made towards the next hex along `heading`, in hexes."""


class Sighting(NamedTuple):
    """A feature as the party last saw it. Later edits don't change this record."""

    cell: Cell
    name: str
    read_aloud: str = ""


@dataclass(frozen=True, slots=True)
class Chart:
    """Where the party is, and what it has learnt of the map."""

    position: Position
    trail: tuple[Cell, ...] = ()
    seen: CellSet = field(default_factory=CellSet)
    crossed: CellSet = field(default_factory=CellSet)
    known: Map[str, Sighting] = field(default_factory=Map)
    visited: Set[str] = field(default_factory=Set)

    def knows(self, feature: Feature) -> bool:
        """Whether the party knows of a feature where it is now, and not only where it once was."""
        sighting = self.known.get(feature.id)
        return sighting is not None and sighting.cell == feature.hex


@dataclass(frozen=True, slots=True)
class Astray:
    """The chart as it was when the party veered."""

    day: int
    watch: int
    chart: Chart
