"""Where things go. Drawings count in hundredths of a hex's radius, so whole numbers will do."""

import math
from collections.abc import Iterable, Iterator, Sequence, Set
from functools import cache, lru_cache
from typing import NamedTuple, Self

import h3

from hexnb.grid import ANCHOR, Axial, Cell, Grid, Point, chunk_cells

RADIUS = 100


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, points: Iterable[Point]) -> Self:
        xs, ys = zip(*points, strict=True)
        return cls(min(xs), min(ys), max(xs), max(ys))

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def middle(self) -> Point:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    def grown(self, by: float) -> "Box":
        return Box(self.left - by, self.top - by, self.right + by, self.bottom + by)

    def snapped(self, step: int) -> "Box":
        """Grown to the next multiples of `step`."""
        low = (math.floor(edge / step) * step for edge in self[:2])
        return Box(*low, *(math.ceil(edge / step) * step for edge in self[2:]))

    def within(self, other: "Box") -> "Box":
        return Box(*map(max, self[:2], other[:2]), *map(min, self[2:], other[2:]))

    def nudge(self, point: Point, box: "Box") -> Point:
        """A point, moved as far as it takes to bring the box that goes with it inside this one."""
        dx, dy = (max(self[n] - box[n], 0) + min(self[n + 2] - box[n + 2], 0) for n in (0, 1))
        return point[0] + dx, point[1] + dy

    def holds(self, point: Point) -> bool:
        return self.left <= point[0] <= self.right and self.top <= point[1] <= self.bottom

    def meets(self, other: "Box") -> bool:
        apart = self.right < other.left or other.right < self.left
        return not (apart or self.bottom < other.top or other.bottom < self.top)


class Spot(NamedTuple):
    axial: Axial
    x: int
    y: int
    label: str


class Chunk(NamedTuple):
    cells: tuple[Cell, ...]
    """In the order of a `CellSet`'s bits."""
    rim: tuple[Cell, ...]
    """The cells that adjoin it."""
    box: Box


class Plane:
    """A grid's geometry, remembered for the hexes lately drawn. Get one from `plane_of`."""

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self.flat = grid.orientation == "flat"
        near, far = 1.5 * RADIUS, math.sqrt(3) * RADIUS
        self.pitch = (near, far) if self.flat else (far, near)
        """From one column to the next, and from one row to the next."""
        q, r = grid.axial(grid.anchor)
        self.steps = [(a - q, b - r) for a, b in map(grid.axial, grid.neighbours(grid.anchor))]
        self.corners = [(x * RADIUS, y * RADIUS) for x, y in grid.corners]
        self.edges = [between(self.corners[n], self.corners[(n + 1) % 6]) for n in range(6)]
        """The middle of each side."""
        self.spot = lru_cache(30_000)(self._spot)
        self.chunk = lru_cache(500)(self._chunk)
        self.chunk_middle = lru_cache(5000)(self._chunk_middle)
        self.hexagon = cache(self._hexagon)
        self._sides_shape = cache(self._draw_sides)

    def centre(self, axial: Axial) -> tuple[int, int]:
        (ex, ey), (sx, sy) = self.edges[2], self.edges[3]
        q, r = axial
        return round(2 * (q * ex + r * sx)), round(2 * (q * ey + r * sy))

    def point(self, cell: Cell) -> tuple[int, int]:
        return self.spot(cell)[1:3]

    def _spot(self, cell: Cell) -> Spot:
        axial = self.grid.axial(cell)
        return Spot(axial, *self.centre(axial), self.grid.spell(*self.grid.axial_position(*axial)))

    def _chunk(self, chunk: Cell) -> Chunk:
        cells = chunk_cells(chunk)
        rim = {other for cell in cells for other in h3.grid_ring(cell, 1)}.difference(cells)
        box = Box.around(map(self.point, cells)).grown(RADIUS + 5).snapped(RADIUS // 2)
        return Chunk(tuple(cells), tuple(sorted(rim)), box)

    def _chunk_middle(self, chunk: Cell) -> Point:
        return self.point(h3.cell_to_center_child(chunk, h3.get_resolution(ANCHOR)))

    def _hexagon(self, scale: float = 1) -> str:
        """Path data that draws a hexagon around the pen."""
        corners = [(round(x * scale), round(y * scale)) for x, y in self.corners]
        pairs = zip([(0, 0), *corners], corners, strict=False)
        steps = " ".join(f"{x - a} {y - b}" for (a, b), (x, y) in pairs)
        return f"m{steps.replace(' -', '-')}z"

    def hexagons(self, spots: Iterable[Spot], scale: float = 1) -> str:
        shape = self.hexagon(scale)
        return "".join(f"M{spot.x} {spot.y}{shape}" for spot in spots)

    def around(self, axial: Axial) -> list[Axial]:
        q, r = axial
        return [(q + dq, r + dr) for dq, dr in self.steps]

    def side_towards(self, spot: Spot, other: Cell) -> tuple[Point, Point]:
        """The corners at the ends of the side that a hex shares with an adjoining one."""
        n = self.around(spot.axial).index(self.spot(other).axial)
        (x, y), (u, v) = self.corners[n], self.corners[(n + 1) % 6]
        return (spot.x + x, spot.y + y), (spot.x + u, spot.y + v)

    def sides(self, centre: Point, sides: Sequence[bool], inset: float = 0) -> str:
        """Path data along some sides of a hex, `inset` within it.

        Each line ends on the next side if that is left out, where a neighbour's line begins.
        """
        shape = self._sides_shape(tuple(sides), inset)
        return shape and f"M{pair(centre)}{shape}"

    def _draw_sides(self, sides: tuple[bool, ...], inset: float) -> str:
        """As `sides`, around the pen."""
        share, commands = inset / math.hypot(*self.edges[0]), list[tuple[str, Sequence[Point]]]()
        for n in (n for n in range(6) if sides[n]):
            ends = []
            for corner, beyond, next_side in ((n, n - 1, n - 1), (n + 1, n + 2, n + 1)):
                towards = (0, 0) if sides[next_side % 6] else self.corners[beyond % 6]
                ends.append(between(self.corners[corner % 6], towards, share))
            commands += [] if n and sides[n - 1] else [("m", ends[:1])]
            commands.append(("l", ends[1:]))
        return relative_path(commands)

    def outline(self, area: Set[Axial], among: Iterable[Axial], inset: float = 0) -> str:
        """Path data along the edge of an area, where it passes some of its hexes."""
        return "".join(
            self.sides(self.centre(axial), [n not in area for n in self.around(axial)], inset)
            for axial in among
        )

    def ring(self, centre: Axial, radius: int) -> Iterator[tuple[Axial, list[bool]]]:
        """The hexes so far from a centre, each with the sides that face outwards."""
        for n, (dq, dr) in enumerate(self.steps):
            along = self.steps[(n + 2) % 6]
            for k in range(radius):
                q, r = dq * radius + along[0] * k, dr * radius + along[1] * k
                out = [max(abs(a), abs(b), abs(a + b)) > radius for a, b in self.around((q, r))]
                yield (centre[0] + q, centre[1] + r), out


plane_of = lru_cache(8)(Plane)


def between(a: Point, b: Point, share: float = 0.5) -> Point:
    return a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share


def pair(point: Point) -> str:
    return f"{round(point[0])} {round(point[1])}"


def relative_path(commands: Iterable[tuple[str, Sequence[Point]]]) -> str:
    """Path data that draws the same shape wherever the pen is.

    Each command is a lower-case letter, with its points as measured from where the pen began.
    """
    path, x, y = "", 0, 0
    for letter, points in commands:
        path += letter + " ".join(f"{round(a) - x} {round(b) - y}" for a, b in points)
        x, y = map(round, points[-1])
    return path.replace(" -", "-")


def curve(points: Sequence[Point]) -> str:
    """Path data from the first point to the last, rounding off the turns between."""
    path = f"M{pair(points[0])}"
    for before, turn, after in zip(points, points[1:], points[2:], strict=False):
        path += f"L{pair(between(before, turn))}Q{pair(turn)} {pair(between(turn, after))}"
    return f"{path}L{pair(points[-1])}"


def scatter(q: int, r: int) -> int:
    """A number that looks random and depends only on a place, to vary what is drawn there."""
    mixed = (q * 374761393 + r * 668265263) & 0xFFFFFFFF
    mixed = (mixed ^ mixed >> 13) * 1274126177 & 0xFFFFFFFF
    return mixed ^ mixed >> 16
