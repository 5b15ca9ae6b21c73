"""How a map prints a position, given as a pattern such as `CCRR`, `RR.CC` or `AR`.

`C` is a digit of the column and `R` a digit of the row, so `CC` is padded to two. `A` is the other
of the two in letters, from A for 1. After Z come AA and AB, or with the pattern `AA`, AA and BB.
"""

import itertools
import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from string import ascii_uppercase
from typing import NamedTuple, TypeAlias

from hexnb.errors import PlaceError

ColumnAndRow: TypeAlias = tuple[int, int]
"""(column, row)."""

_PATTERN = re.compile(r"(C{1,3}|R{1,3}|A{1,2})([.,-]?)(C{1,3}|R{1,3}|A{1,2})")
_PARTS = re.compile(r"([0-9]{1,3}|[A-Z]{1,4})([.,-]?)([0-9]{1,3}|[A-Z]{1,4})")
_PACKED = re.compile(r"([0-9]{1,6})(?:\.0)?")
_RUN = re.compile(r"[0-9]+|[A-Z]+")
_BETWEEN_HEXES = r"-–—→,;>\s"
_MOST_REPEATS = 4


class _LabelPart(NamedTuple):
    """The column or the row."""

    letters: bool
    width: int

    @property
    def regex(self) -> str:
        return f"[A-Z]{{1,{_MOST_REPEATS}}}" if self.letters else "[0-9]{1,3}"

    def spell(self, number: int) -> str | None:
        if not self.letters:
            return str(number).zfill(self.width) if 0 <= number < 1000 else None
        if number < 1:
            return None
        before, last = divmod(number - 1, 26)
        if self.width == 1:
            return (self.spell(before) or "") + ascii_uppercase[last]
        return ascii_uppercase[last] * (before + 1) if before < _MOST_REPEATS else None

    def read(self, text: str) -> int | None:
        if not self.letters:
            return int(text)
        values = [ascii_uppercase.index(letter) + 1 for letter in text]
        if self.width == 1:
            return sum(value * 26**place for place, value in enumerate(reversed(values)))
        return 26 * (len(values) - 1) + values[0] if len(set(values)) == 1 else None


@dataclass(frozen=True)
class Numbering:
    """Made by `numbering_of`."""

    pattern: str
    first: _LabelPart
    separator: str
    second: _LabelPart
    row_first: bool

    @cached_property
    def letters(self) -> bool:
        return self.first.letters or self.second.letters

    @cached_property
    def packed(self) -> bool:
        """Whether a label is digits alone, so that only their count tells its parts apart."""
        return not (self.separator or self.letters)

    @property
    def decimal(self) -> bool:
        """Whether a spreadsheet takes a label for a decimal number, and drops its last zeros."""
        return not self.letters and self.separator in (".", ",")

    @cached_property
    def regex(self) -> str:
        """A regular expression, without groups, for a label exactly as it is printed."""
        first, second = (
            part.regex if part.letters else f"[0-9]{{{part.width}{'' if self.packed else ',3'}}}"
            for part in (self.first, self.second)
        )
        return first + re.escape(self.separator) + second

    @cached_property
    def _typed(self) -> re.Pattern[str]:
        between = "[-., ]?" if self.letters else " ?[-.,] ?"
        return re.compile(f"({self.first.regex}){between}({self.second.regex})")

    @cached_property
    def _listed(self) -> re.Pattern[str]:
        whole = f"{self.first.regex}{re.escape(self.separator)}{self.second.regex}"
        return re.compile(f"{whole}(?![^{_BETWEEN_HEXES}])|[^{_BETWEEN_HEXES}]+", re.IGNORECASE)

    def split(self, text: str) -> list[str]:
        """The hexes of a list such as `0101-0102` or `1,1, 1,2`."""
        return self._listed.findall(text)

    def join(self, labels: Iterable[str]) -> str:
        """A list of hexes, as a sheet writes it."""
        return (" " if self.separator == "-" else "-").join(labels)

    def advice(self) -> str:
        order = "row and then the column" if self.row_first else "column and then the row"
        return f"Write the {order}, as in {self.spell(5, 7)}."

    def spell(self, column: int, row: int) -> str | None:
        """None where the pattern has no label for the position."""
        a, b = (row, column) if self.row_first else (column, row)
        if self.packed and (a >= 10**self.first.width or b >= 10**self.second.width):
            return None
        first, second = self.first.spell(a), self.second.spell(b)
        return first + self.separator + second if first and second else None

    def read(self, text: str) -> ColumnAndRow | None:
        """None if the text is no label. Letter case and leading zeros don't matter."""
        if not text.isascii():
            return None
        a, b = self._read_digits(text) or self._read_parts(text.upper())
        if a is None or b is None or max(a, b) > 999:
            return None
        return (b, a) if self.row_first else (a, b)

    def _read_digits(self, text: str) -> tuple[int, int] | None:
        if self.packed:
            found = _PACKED.fullmatch(text)
            fits = found and len(found[1]) <= self.first.width + self.second.width
            return divmod(int(found[1]), 10**self.second.width) if found and fits else None
        # 0507 will do for 05.07.
        if not self.letters and text.isdigit() and len(text) in (4, 6):
            return int(text[: len(text) // 2]), int(text[len(text) // 2 :])
        return None

    def _read_parts(self, text: str) -> tuple[int | None, int | None]:
        if self.packed or not (found := self._typed.fullmatch(text)):
            return None, None
        first, second = found.groups()
        if self.decimal and len(second) < self.second.width and int(second):
            start = first.zfill(self.first.width) + self.separator
            raise PlaceError(
                f"“{text}” could be {start}{second.zfill(self.second.width)}, or "
                f"{start}{second.ljust(self.second.width, '0')} with its last zero dropped by a "
                "spreadsheet. Write it in full, in a cell that is formatted as text."
            )
        return self.first.read(first), self.second.read(second)


@lru_cache(maxsize=256)
def numbering_of(pattern: str) -> Numbering:
    found = _PATTERN.fullmatch(pattern.strip().upper())
    if not found or found[1][0] == found[3][0]:
        raise PlaceError(
            f"“{pattern[:60]}” is not a numbering. Write C for each digit of the column, R for "
            "each digit of the row, and A for letters: RRCC for 0705, CC.RR for 05.07, AR for E7."
        )
    first, separator, second = found.groups()
    return Numbering(
        found[0],
        _LabelPart(first[0] == "A", len(first)),
        separator,
        _LabelPart(second[0] == "A", len(second)),
        row_first=first[0] == "R" or second[0] == "C",
    )


def numberings_for(labels: Iterable[str]) -> list[str]:
    """The patterns that print all these labels just so, the most usual first.

    Labels can't tell the column from the row, so patterns come in pairs, the column first.
    """
    typed = [label.strip().upper() for label in labels]
    if not typed or not (shape := _PARTS.fullmatch(typed[0])):
        return []
    found = []
    for pattern in _patterns(shape[2]):
        numbering = numbering_of(pattern)
        if all(_prints(numbering, label) for label in typed):
            found.append(pattern)
    return found


def _patterns(separator: str) -> Iterable[str]:
    # Of 10.12, the 01.01 style is likelier than 1.1. Of B12, A1 is likelier than A01.
    for a, b in [(2, 2), (1, 1), (3, 3), (1, 2), (2, 3), (3, 2), (2, 1)]:
        yield from (f"{'C' * a}{separator}{'R' * b}", f"{'R' * a}{separator}{'C' * b}")
    for letters, width in itertools.product(("A", "AA"), (1, 2, 3)):
        yield from (f"{letters}{separator}{digit * width}" for digit in "RC")
        yield from (f"{digit * width}{separator}{letters}" for digit in "CR")


def _prints(numbering: Numbering, label: str) -> bool:
    position = re.fullmatch(numbering.regex, label) and numbering.read(label)
    return bool(position and numbering.spell(*position) == label)


def label_order(label: str) -> str:
    """A sort key that puts A2 before A10, and Z1 before AA1."""
    if label.isdigit() or label.startswith("x"):
        return label
    return "".join(part.rjust(_MOST_REPEATS) for part in _RUN.findall(label))
