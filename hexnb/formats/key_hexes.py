"""Which hexes a key's rows are about, however it writes them."""

import itertools
import re
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache

from hexnb.errors import PlaceError
from hexnb.formats.gathered import GatheredWorld, NumberedRow
from hexnb.grid import ColumnAndRow, Grid, Numbering, numbering_of
from hexnb.world import RawSheet
from hexnb.world.label_styles import doubtful_rows, numbering_in, with_zeros_restored
from hexnb.world.labels import UNITS, digits_of

LABEL = r"\d{4}(?:\d\d)?|\d{2,3}\.\d{2,3}|xm?\d+ym?\d+"
_TO = r" ?[-–—] ?| to "
_AND = r" ?[,;&/+] ?(?:and )?| and "
_PAIR = re.compile(r"\(?(-?[0-9]{1,3})(?:\.0)? ?[.,:/] ?(-?[0-9]{1,3})(?:\.0)?\)?")
_TERSE = re.compile(r"[1-9][0-9]?[.,][1-9]")
_THOUSANDS = re.compile(r"([1-9])[.,'\s]([0-9]{3})")
_DRESSED = re.compile(r"""(?i)^(?:hex\b|[#'])[ #]*|^\[\[|\]\]$|^="|"$""")
_FIRST_LABEL = re.compile(
    r"(?:\d{1,3}[.,-]\d{1,3}|[A-Za-z]{1,3}[.-]?\d{1,3}|\d{1,3}[.-]?[A-Za-z]{1,2})\b"
)


def further_hexes(label: str) -> str:
    """A pattern for what follows a hex's number in `0102, 0103` or `0201-0204`."""
    return rf"(?:(?:{_TO}|{_AND})(?:{label})\b(?! (?-i:{UNITS})\b))"


@lru_cache(maxsize=32)
def _list_patterns(numbers: Numbering) -> tuple[re.Pattern[str], re.Pattern[str]]:
    """A whole list of hexes, and one run of them that dashes join."""
    label = LABEL if numbers.packed else f"{numbers.regex}|{LABEL}"
    whole = rf"(?:{label}){further_hexes(label)}+"
    return re.compile(whole, re.IGNORECASE), re.compile(rf"({_AND})?\b({label})\b", re.IGNORECASE)


def _runs(text: str, numbers: Numbering) -> list[list[str]]:
    """`0101, 0201-0204` is a run of one hex and a run of two."""
    whole, each = _list_patterns(numbers)
    if not whole.fullmatch(text):
        return [[text]]
    runs: list[list[str]] = []
    for apart, label in each.findall(text):
        if apart or not runs:
            runs.append([])
        runs[-1].append(label)
    return runs


def _position(text: str, grid: Grid, shift: ColumnAndRow, *, terse: bool) -> ColumnAndRow:
    text, numbers = _DRESSED.sub("", text), grid.numbers
    if numbers.packed:
        text = re.sub(r"^(\d\d)[- ](\d\d)$", r"\1\2", text)
    pair = _PAIR.fullmatch(text)
    if not pair or (numbers.packed and re.fullmatch(r"\d{3}\.0", text)):
        position = grid.read(text)
        grid.cell(*position)
        return position
    if not terse and _TERSE.fullmatch(text):
        part = "column" if numbers.row_first else "row"
        raise PlaceError(
            f"“{text}” could be {part} {text[-1]}, or {part} {text[-1]}0 with its zero lost. "
            f"Write it like {'(5, 7)' if _is_terse(numbers) else grid.spell(5, 7)}."
        )
    right, down = shift if "." in text and "(" not in text else (0, 0)
    column, row = (pair[2], pair[1]) if numbers.row_first else (pair[1], pair[2])
    return int(column) + right, int(row) + down


def _is_terse(numbers: Numbering) -> bool:
    return numbers.decimal and numbers.second.width == 1


def _positions(text: str, grid: Grid, shift: ColumnAndRow, *, terse: bool) -> list[ColumnAndRow]:
    """One hex, or a list of hexes and ranges."""
    found = []
    for ends in _runs(re.sub(r"(?i)^hexes ", "", text), grid.numbers):
        (x, y), *others = sorted(_position(end, grid, shift, terse=terse) for end in ends)
        if len(others) != 1:
            found += [(x, y), *others]  # Three or more, as in `0101-0102-0202`, are a path.
        elif x == others[0][0] or y == others[0][1]:
            found += itertools.product(range(x, others[0][0] + 1), range(y, others[0][1] + 1))
        else:
            part = "-".join(ends)
            raise PlaceError(f"“{part}” is not in one column or row. List its hexes, with commas.")
    return list(dict.fromkeys(found))


def placed_rows(
    key: RawSheet, grid: Grid, gathered: GatheredWorld
) -> list[tuple[ColumnAndRow, NumberedRow]]:
    placed: list[tuple[ColumnAndRow, NumberedRow]] = []
    odd = []
    # A spreadsheet turns 03.10 into 3.1, but that can't be what became of most of a key.
    labels = key.columns.get("hex", ())
    written = numbering_of(key_numbering(key) or grid.numbers.pattern)
    labels = with_zeros_restored(labels, written)
    doubtful = doubtful_rows(labels, grid.numbers)
    terse = sum(bool(_TERSE.fullmatch(text)) for text in labels) > max(len(labels) / 2, 1)
    terse = terse or _is_terse(grid.numbers)
    # It can also show 1001 as 1,001, which is no pair unless the key has others.
    grouped = all(_THOUSANDS.fullmatch(text) for text in labels if _PAIR.fullmatch(text))
    for n, (number, row) in enumerate(zip(key.numbers, key.rows(), strict=True)):
        text, x, y = (row.pop(name, "") for name in ("hex", "x", "y"))
        text = text and labels[n]
        if grouped and (digits := _THOUSANDS.fullmatch(text)):
            text = digits[1] + digits[2]
        try:
            if not text and not (x and y):
                raise PlaceError("it is blank. Give every row its hex number.")
            pair = f"({y}, {x})" if grid.numbers.row_first else f"({x}, {y})"
            positions = _positions(
                text or pair, grid, gathered.dotted_shift, terse=terse and n not in doubtful
            )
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


def key_numbering(key: RawSheet) -> str:
    """The pattern in which a key writes its hexes, or blank for digits alone."""
    texts = (_DRESSED.sub("", text) for text in key.columns.get("hex", ())[:2000])
    return numbering_in([found[0] if (found := _FIRST_LABEL.match(t)) else t for t in texts])


def key_grid(key: RawSheet, grid: Grid, on_map: Iterable[ColumnAndRow]) -> Grid:
    """A key may write `003004`, `3-4` or `C4` where its map has `0304`, and the reverse."""
    labels, held = key.columns.get("hex", ()), set(on_map)
    patterns = [grid.numbers.pattern] if grid.numbering or not held else []
    if held and not grid.numbers.letters:
        patterns += (_in_order("C" * n + "R" * n, grid) for n in (digits_of(labels), 2, 3))
    if (own := key_numbering(key)) and not numbering_of(own).decimal:
        patterns.append(own if "A" in own else _in_order(own, grid))
    readings = [replace(grid, numbering=pattern) for pattern in dict.fromkeys(patterns)]

    def fit(reading: Grid) -> int:
        placed = placed_rows(key, reading, GatheredWorld())
        return sum(not held or at in held for at, _ in placed)

    return max(readings, key=fit) if len(readings) > 1 else readings[0]


def _in_order(pattern: str, grid: Grid) -> str:
    return pattern.translate(str.maketrans("CR", "RC")) if grid.numbers.row_first else pattern


def labelled(key: RawSheet, *, own_numbers: bool) -> RawSheet:
    """A sheet with labels from which to tell the grid that a key without a map needs.

    Without `own_numbers` they are digits alone, as many as a key that writes `120.7` needs.
    """
    if own_numbers and (pattern := key_numbering(key)):
        grid = Grid(numbering=pattern)
        return RawSheet({"hex": [grid.spell(n, n) for n in (1, 2, 3, 28)]}, key.source)
    far = any(max(at) > 99 for at, _ in placed_rows(key, Grid(), GatheredWorld()))
    labels = [text for text in key.columns.get("hex", ()) if not _FIRST_LABEL.match(text)]
    return RawSheet({"hex": ["100100"] if far else labels}, key.source)
