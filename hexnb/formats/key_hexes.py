"""Which hexes a key's rows are about, however it writes them."""

import itertools
import re
from collections.abc import Iterable
from dataclasses import replace

from hexnb.errors import PlaceError
from hexnb.formats.gathered import GatheredWorld, Row
from hexnb.formats.maps import Position
from hexnb.grid import Grid
from hexnb.world import RawSheet
from hexnb.world.labels import UNITS, digits_of

LABEL = r"\d{4}(?:\d\d)?|\d{2,3}\.\d{2,3}|xm?\d+ym?\d+"
_TO = r" ?[-–—] ?| to "
_AND = r" ?[,;&/+] ?(?:and )?| and "
FURTHER_HEXES = rf"(?:(?:{_TO}|{_AND})(?:{LABEL})\b(?! (?-i:{UNITS})\b))"
"""What follows a hex's number in `0102, 0103` or `0201-0204`."""
_SEVERAL = re.compile(rf"(?:{LABEL}){FURTHER_HEXES}+", re.IGNORECASE)
_PAIR = re.compile(r"\(?(-?[0-9]{1,3})(?:\.0)? ?[.,:/] ?(-?[0-9]{1,3})(?:\.0)?\)?")
_TERSE = re.compile(r"[1-9][0-9]?[.,][1-9]")
_THOUSANDS = re.compile(r"([1-9])[.,'\s]([0-9]{3})")
_DRESSED = re.compile(r"""(?i)^(?:hex\b|[#'])[ #]*|^\[\[|\]\]$|^="|"$""")


def _position(text: str, grid: Grid, shift: Position, *, terse: bool) -> Position:
    text = re.sub(r"^(\d\d)[- ](\d\d)$", r"\1\2", _DRESSED.sub("", text))
    if not (pair := _PAIR.fullmatch(text)) or re.fullmatch(r"\d{3}\.0", text):
        position = grid.read(text)
        grid.cell(*position)
        return position
    if not terse and _TERSE.fullmatch(text):
        raise PlaceError(
            f"“{text}” could be row {text[-1]}, or row {text[-1]}0 with its zero lost. "
            f"Write it like {grid.spell(5, 7)}."
        )
    right, down = shift if "." in text and "(" not in text else (0, 0)
    return int(pair[1]) + right, int(pair[2]) + down


def _positions(text: str, grid: Grid, shift: Position, *, terse: bool) -> list[Position]:
    """One hex, or a list of hexes and ranges."""
    found = []
    for part in re.split(f"(?i){_AND}", text) if (several := _SEVERAL.fullmatch(text)) else [text]:
        ends = re.split(f"(?i){_TO}", part) if several else [part]
        (x, y), *others = sorted(_position(end, grid, shift, terse=terse) for end in ends)
        if len(others) != 1:
            found += [(x, y), *others]  # Three or more, as in `0101-0102-0202`, are a path.
        elif x == others[0][0] or y == others[0][1]:
            found += itertools.product(range(x, others[0][0] + 1), range(y, others[0][1] + 1))
        else:
            raise PlaceError(f"“{part}” is not in one column or row. List its hexes, with commas.")
    return list(dict.fromkeys(found))


def placed_rows(key: RawSheet, grid: Grid, gathered: GatheredWorld) -> list[tuple[Position, Row]]:
    placed: list[tuple[Position, Row]] = []
    odd = []
    # A spreadsheet turns 03.10 into 3.1, but that can't be what became of most of a key.
    labels = key.columns.get("hex", ())
    terse = sum(bool(_TERSE.fullmatch(text)) for text in labels) > max(len(labels) / 2, 1)
    # It can also show 1001 as 1,001, which is no pair unless the key has others.
    grouped = all(_THOUSANDS.fullmatch(text) for text in labels if _PAIR.fullmatch(text))
    for number, row in zip(key.numbers, key.rows(), strict=True):
        text, x, y = (row.pop(name, "") for name in ("hex", "x", "y"))
        if grouped and (digits := _THOUSANDS.fullmatch(text)):
            text = digits[1] + digits[2]
        try:
            if not text and not (x and y):
                raise PlaceError("it is blank. Give every row its hex number.")
            positions = _positions(text or f"({x}, {y})", grid, gathered.dotted_shift, terse=terse)
        except PlaceError as error:
            gathered.fault(key.source, number, f"hex: {error}")
        else:
            cells = {name: cell for name, cell in row.items() if cell}
            placed += [(position, (number, cells)) for position in positions]
            stated = [cell.removesuffix(".0").lstrip("0") or "0" for cell in (x, y)]
            if text and (x or y) and stated != list(map(str, positions[0])):
                odd.append((number, f"Hex {text} is not at x “{x}”, y “{y}”. Correct one."))
    # If most rows differ, x and y count something else, such as pixels.
    for number, message in odd if len(odd) < len(placed) / 2 else ():
        gathered.fault(key.source, number, message)
    return placed


def key_grid(key: RawSheet, grid: Grid, on_map: Iterable[Position]) -> Grid:
    """A key may write `003004` where its map has `0304`, and the reverse."""
    labels = key.columns.get("hex", ())
    readings = [replace(grid, digits=digits) for digits in dict.fromkeys([digits_of(labels), 2, 3])]
    if not (held := set(on_map)):
        return grid
    return max(
        readings, key=lambda g: sum(at in held for at, _ in placed_rows(key, g, GatheredWorld()))
    )


def labelled(key: RawSheet) -> RawSheet:
    """A sheet whose labels have as many digits as the key needs, though it may write `120.7`."""
    far = any(max(at) > 99 for at, _ in placed_rows(key, Grid(), GatheredWorld()))
    return RawSheet({"hex": ["100100"] if far else key.columns.get("hex", [])}, key.source)
