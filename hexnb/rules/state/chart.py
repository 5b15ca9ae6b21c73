"""Where the party is, and what it has learnt of the map."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import reduce
from typing import Any, NamedTuple

from hexnb.grid import Cell, CellSet
from hexnb.persistent import Map, Set
from hexnb.rules.state.replacing import replace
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
    of: str = ""
    """The feature's id, if a party that is astray has it on its map at another hex too."""


@dataclass(frozen=True)
class Chart:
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

    def after_move(
        self, position: Position, entered: Sequence[Cell], crossed: Sequence[Cell]
    ) -> "Chart":
        trail = (*self.trail, *entered)[-TRAIL_LENGTH:]
        return replace(self, position=position, trail=trail, crossed=self.crossed.adding(crossed))

    def after_visit(self, feature: str, read_aloud: str) -> "Chart":
        chart = self.amended([feature], read_aloud=read_aloud)
        return replace(chart, visited=self.visited.insert(feature))

    def amended(self, features: Iterable[str], **changes: Any) -> "Chart":
        known = self.known
        for key in filter(known.__contains__, features):
            known = known.insert(key, known[key]._replace(**changes))
        return replace(self, known=known)

    def without(self, cells: Sequence[Cell], features: Iterable[str]) -> "Chart":
        return replace(
            self,
            seen=self.seen.removing(cells),
            crossed=self.crossed.removing(cells),
            known=reduce(lambda known, gone: known.discard(gone), features, self.known),
        )

    def keys_of(self, feature: str) -> list[str]:
        """Its id, and the key of each further sighting of it."""
        return [feature, *(key for key, seen in self.known.items() if seen.of == feature)]
