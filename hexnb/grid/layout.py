"""Lays a patch of H3 cells out upright, and names its hexes and directions.

H3 has no north and no six-mile resolution, so a map is a pentagon-free patch around an anchor
cell, read through H3's local IJ frame. Axial (q, r) is (i, -j), counted from the anchor.
"""

import math
import re
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Literal, TypeAlias

import h3

from hexnb.errors import PlaceError
from hexnb.grid.cells import CACHED_CELLS, RESOLUTION, Cell
from hexnb.grid.numbering import Numbering, numbering_of
from hexnb.words import join

Point: TypeAlias = tuple[float, float]
"""(x, y) with y growing southwards, in units of a hex's centre-to-corner distance."""
Axial: TypeAlias = tuple[int, int]
"""(q, r), counted from the anchor."""
Orientation: TypeAlias = Literal["flat", "pointy"]
Parity: TypeAlias = Literal["even", "odd"]

ANCHOR: Cell = "89486689e4bffff"
MAX_SIDE = 999

_ROOT3 = math.sqrt(3)
# Clockwise. The same axial steps serve both orientations; only their names differ.
_STEPS = ((0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0))
_NAMES = {
    "flat": ("N", "NE", "SE", "S", "SW", "NW"),
    "pointy": ("NW", "NE", "E", "SE", "SW", "W"),
}
_COMPASS_WORDS = re.compile(r"(?<=N)ORTH|(?<=S)OUTH|(?<=E)AST|(?<=W)EST|[\s-]")
_SPELLED = re.compile(r"x(m?[0-9]{1,9})y(m?[0-9]{1,9})")
_USUAL_DIGITS = {"CCRR": 2, "CCCRRR": 3}
_DATE = re.compile(r"[0-9]+([-./])[0-9]{1,2}\1[0-9]+|[0-9]{1,2}[-. ]+[a-z]{3}|[a-z]{3}-[0-9]{2}")
_H3_INDEX = re.compile(r"[0-9a-f]{15}")


@lru_cache(CACHED_CELLS)
def _neighbours(anchor: Cell, cell: Cell) -> tuple[Cell, ...]:
    i, j = h3.cell_to_local_ij(anchor, cell)
    return tuple(h3.local_ij_to_cell(anchor, i + dq, j - dr) for dq, dr in _STEPS)


@lru_cache(CACHED_CELLS)
def _label(grid: "Grid", cell: Cell) -> str:
    return grid.spell(*grid.position(cell))


@lru_cache(CACHED_CELLS)
def _parse(grid: "Grid", text: str) -> Cell:
    return grid.cell(*grid.read(text))


@dataclass(frozen=True)
class Grid:
    """`parity` says which columns sit lower (flat tops), or which rows sit to the right.

    `numbering` is a pattern for labels, such as `RRCC`, `CC.RR` or `AR`. Blank is the column and
    then the row, with `digits` each. A label's numbers are its position: a map printed from 0000
    starts at column 0, row 0.
    """

    orientation: Orientation = "flat"
    parity: Parity = "even"
    digits: int = 2
    anchor: Cell = ANCHOR
    numbering: str = ""

    def __post_init__(self) -> None:
        # Grids that print the same labels must be equal, however they were asked for.
        if self.numbering:
            pattern = numbering_of(self.numbering).pattern
            object.__setattr__(self, "digits", _USUAL_DIGITS.get(pattern, 2))
            object.__setattr__(self, "numbering", "" if pattern in _USUAL_DIGITS else pattern)

    @cached_property
    def numbers(self) -> Numbering:
        return numbering_of(self.numbering or "C" * self.digits + "R" * self.digits)

    @cached_property
    def _origin(self) -> tuple[int, int]:
        i, j = h3.cell_to_local_ij(self.anchor, self.anchor)
        return i, j

    @property
    def frame(self) -> str:
        """Three cells that fix the layout, which may differ in another version of H3."""
        return " ".join(self.at_axial(*step) for step in ((0, 0), (1, 0), (0, 1)))

    def axial(self, cell: Cell) -> Axial:
        i, j = h3.cell_to_local_ij(self.anchor, cell)
        return i - self._origin[0], self._origin[1] - j

    def at_axial(self, q: int, r: int) -> Cell:
        cell: Cell = h3.local_ij_to_cell(self.anchor, self._origin[0] + q, self._origin[1] - r)
        return cell

    def _shift(self, line: int) -> int:
        return (line + 1) // 2 if self.parity == "even" else line // 2

    def cell(self, column: int, row: int) -> Cell:
        if max(abs(column), abs(row)) > MAX_SIDE:
            raise PlaceError(
                f"Column {column}, row {row} is too far out: both stay within ±{MAX_SIDE}."
            )
        if self.orientation == "flat":
            return self.at_axial(column, row - self._shift(column))
        return self.at_axial(column - self._shift(row), row)

    def position(self, cell: Cell) -> tuple[int, int]:
        """(column, row)."""
        return self.axial_position(*self.axial(cell))

    def axial_position(self, q: int, r: int) -> tuple[int, int]:
        return (q, r + self._shift(q)) if self.orientation == "flat" else (q + self._shift(r), r)

    def spell(self, column: int, row: int) -> str:
        return self.numbers.spell(column, row) or f"x{column}y{row}".replace("-", "m")

    def label(self, cell: Cell) -> str:
        return _label(self, cell)

    def read(self, text: str) -> tuple[int, int]:
        """The position that a label or H3 index names. Lost leading zeros are put back."""
        usual = not self.numbering and len(text) == 2 * self.digits
        if usual and text.isdigit() and text.isascii():
            # A short cut, since drawing a map reads every label on it.
            return int(text[: self.digits]), int(text[self.digits :])
        word = text.strip().lower()
        if position := self.numbers.read(word):
            return position
        if spelled := _SPELLED.fullmatch(word):
            return int(spelled[1].replace("m", "-")), int(spelled[2].replace("m", "-"))
        if _H3_INDEX.fullmatch(word) and h3.is_valid_cell(word):
            try:
                if h3.get_resolution(word) == RESOLUTION:
                    return self.position(word)
            except h3.H3BaseException:
                pass
            raise PlaceError(f"The H3 cell {word} is not on this map's grid.")
        advice = self.numbers.advice()
        if _DATE.fullmatch(word):
            advice += " If a spreadsheet has made a date of it, format the column as text."
        raise PlaceError(f"“{text[:60]}” is not a hex number. {advice}")

    def parse(self, text: str) -> Cell:
        return _parse(self, text)

    @property
    def directions(self) -> tuple[str, ...]:
        """The six directions, clockwise."""
        return _NAMES[self.orientation]

    def direction(self, text: str) -> str:
        """`NE` from `ne` or `north-east`."""
        name = _COMPASS_WORDS.sub("", text.upper())
        if name not in self.directions:
            raise PlaceError(
                f"“{text}” is not a direction on this map. Choose {join(self.directions, 'or')}."
            )
        return name

    def turn(self, direction: str, sixths: int) -> str:
        """The direction so many sixths of a turn clockwise: -1 is left, 3 is back."""
        return self.directions[(self.directions.index(direction) + sixths) % 6]

    def neighbours(self, cell: Cell) -> tuple[Cell, ...]:
        """In the order of `directions`."""
        return _neighbours(self.anchor, cell)

    def step(self, cell: Cell, direction: str) -> Cell:
        (q, r), (dq, dr) = self.axial(cell), _STEPS[self.directions.index(direction)]
        return self.at_axial(q + dq, r + dr)

    def heading(self, start: Cell, end: Cell) -> str:
        """The direction from a cell to one that adjoins it."""
        (q, r), (end_q, end_r) = self.axial(start), self.axial(end)
        if (step := (end_q - q, end_r - r)) not in _STEPS:
            raise PlaceError(f"{self.label(end)} does not adjoin {self.label(start)}.")
        return self.directions[_STEPS.index(step)]

    def centre(self, cell: Cell) -> Point:
        q, r = self.axial(cell)
        if self.orientation == "flat":
            return 1.5 * q, _ROOT3 * (r + q / 2)
        return _ROOT3 * (q + r / 2), 1.5 * r

    @cached_property
    def corners(self) -> tuple[Point, ...]:
        """Offsets from a centre. The side towards direction n runs from corner n to n + 1."""
        first = -120 if self.orientation == "flat" else -150
        angles = (math.radians(first + 60 * n) for n in range(6))
        return tuple((math.cos(angle), math.sin(angle)) for angle in angles)

    def cell_at(self, x: float, y: float) -> Cell:
        """The cell that holds a point."""
        along, across = (x, y) if self.orientation == "flat" else (y, x)
        line = along / 1.5
        other = across / _ROOT3 - line / 2
        q, r = (line, other) if self.orientation == "flat" else (other, line)
        guess = self.at_axial(round(q), round(r))
        near = (guess, *self.neighbours(guess))
        return min(near, key=lambda cell: math.dist(self.centre(cell), (x, y)))

    def tile_centre(self, cell: Cell) -> Cell:
        """The centre of the 19-hex tile that holds a cell, on the lattice (5, -2), (2, 3)."""
        q, r = self.axial(cell)
        dq, dr = _TILE_OFFSETS[(q + 12 * r) % 19]
        return self.at_axial(q - dq, r - dr)


# q + 12r is a multiple of 19 exactly on the lattice, so its remainder names a place in the tile.
_TILE_OFFSETS = {
    (q + 12 * r) % 19: (q, r) for q in range(-2, 3) for r in range(-2, 3) if abs(q + r) <= 2
}
