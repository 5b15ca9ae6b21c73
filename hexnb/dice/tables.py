"""Roll tables: ranges of a die, each with a result."""

import itertools
import re
from bisect import bisect_right
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Self, TypeAlias

from hexnb.dice.base import Ask, Dice, EffectT
from hexnb.dice.entry_text import calls, inserts, unescaped
from hexnb.dice.notation import Notation, parse_dice
from hexnb.errors import NotationError
from hexnb.words import join

Span: TypeAlias = tuple[int, int]

OPEN = 10**12
"""Stands for the missing end of `<=1` or `4+`."""

_N = r"(-?[0-9]{1,9})(?:\.0)?"
_FORMS: tuple[tuple[re.Pattern[str], Callable[..., Span]], ...] = (
    (re.compile(_N), lambda n: (n, n)),
    (re.compile(rf"{_N}(?:-|to|\.\.){_N}"), lambda low, high: (low, high)),
    (re.compile(rf"(?:<=|≤){_N}|{_N}or(?:less|lower|under)"), lambda n: (-OPEN, n)),
    (re.compile(rf"(?:>=|≥){_N}|{_N}(?:\+|or(?:more|higher|over))"), lambda n: (n, OPEN)),
    (re.compile(f"<{_N}"), lambda n: (-OPEN, n - 1)),
    (re.compile(f">{_N}"), lambda n: (n + 1, OPEN)),
)
_DATE = re.compile(
    r"\d{1,4}[-/.]\d{1,2}[-/.]\d{2,4}.*|\d{1,2}/\d{1,2}"
    r"|\d+[-. ]+[^\W\d]{3,9}\.?(?:[-. ]+\d+)?|[^\W\d]{3,9}[-. ]+\d+"
)
_USUAL_SIDES = (4, 6, 8, 10, 12, 20, 100)


@lru_cache(maxsize=1024)
def parse_spans(text: str) -> tuple[Span, ...]:
    """Read `3`, `2-5`, `<=1`, `4+`, `11,12` or `96–00`."""
    spans = []
    for part in re.sub(r"[–—−‒]", "-", "".join(text.lower().split())).split(","):
        for form, span in _FORMS:
            if found := form.fullmatch(part):
                spans.append(span(*(100 if n == "00" else int(n) for n in found.groups() if n)))
                break
        else:
            if _DATE.fullmatch(text.strip()[:60]):
                raise NotationError(
                    f"The roll “{text[:60]}” is a date: a spreadsheet has changed a range such "
                    "as 1-2. Format the column as text and type the range again, or write 1 to 2."
                )
            raise NotationError(f"“{text[:60]}” is not a roll. Write it as 3, 2-5, <=1 or >=4.")
    if any(low > high for low, high in spans):
        raise NotationError(f"The roll “{text[:60]}” runs backwards. Put the lower number first.")
    return tuple(spans)


@dataclass(frozen=True, eq=False)
class TableEntry:
    spans: tuple[Span, ...]
    result: str
    modifiers: Mapping[str, int] = field(default_factory=dict)
    notes: str = ""
    then: str = ""
    """Its effects, as written."""
    uses: int | None = None
    threat: float | None = None
    counted_as: str = ""
    """The words under which its uses are counted: its own, or those from before a rewording."""

    @cached_property
    def plain(self) -> str:
        """The result, or nothing if it has dice or tables still to roll."""
        return "" if inserts(self.result) else unescaped(self.result)


@dataclass(frozen=True, eq=False)
class Table:
    name: str
    dice: Notation
    entries: tuple[TableEntry, ...]

    @classmethod
    def of(cls, name: str, entries: Sequence[TableEntry], dice: Notation | None = None) -> Self:
        """Without `dice`, the table takes the usual dice for its range."""
        return cls(name, dice or _usual_dice(entries), tuple(entries))

    @classmethod
    def of_text(cls, text: str, threat: float | None = None) -> Self:
        """A table that always gives this entry, for rolling the dice and tables in it."""
        return cls("", parse_dice("1"), (TableEntry(((1, 1),), text, threat=threat),))

    @cached_property
    def called(self) -> tuple[str, ...]:
        """The folded names of the tables that its entries call."""
        return tuple(dict.fromkeys(name for entry in self.entries for name in calls(entry.result)))

    @cached_property
    def _ordered(self) -> list[tuple[Span, int]]:
        return sorted((span, i) for i, entry in enumerate(self.entries) for span in entry.spans)

    @cached_property
    def _entry_at(self) -> dict[int, TableEntry]:
        return {}

    def _index(self, total: int) -> int:
        return max(bisect_right(self._ordered, total, key=lambda item: item[0][0]) - 1, 0)

    def entry(self, total: int) -> TableEntry:
        """A modified roll that runs off either end takes the entry at that end."""
        if total not in self._entry_at:
            self._entry_at[total] = self.entries[self._ordered[self._index(total)][1]]
        return self._entry_at[total]

    def roll(
        self,
        dice: Dice,
        name: str,
        effect: Callable[[TableEntry], EffectT],
        *,
        modifier: int = 0,
        nested: bool = False,
        retold: bool = False,
    ) -> EffectT:
        return dice.roll(
            Ask(name, self.dice, _need(self.name, name, modifier), None, nested, retold),
            lambda face: effect(self.entry(face + modifier)),
            lambda face: self.entry(face + modifier).plain,
        )

    def chances(self, modifier: int = 0) -> list[float]:
        """The probability of each entry, in order."""
        found = dict.fromkeys(self.entries, 0.0)
        for face, chance in self.dice.chances.items():
            found[self.entry(face + modifier)] += chance
        return list(found.values())

    def faults(self) -> Iterator[tuple[int, str]]:
        """Overlaps and gaps, each with the index of the entry where it shows."""
        reach = -OPEN - 1
        for (low, high), index in self._ordered:
            if low <= reach:
                shared = low if low > -OPEN else min(high, reach)
                yield index, f"Table “{self.name}” has two entries for {shared}. Keep one."
            reach = max(reach, high)
        starts = [span[0] for span, _ in self._ordered]
        reaches = list(itertools.accumulate((span[1] for span, _ in self._ordered), max))
        missing = [
            face
            for face in self.dice.chances
            if face < starts[0] or face > reaches[self._index(face)]
        ]
        if missing:
            listed = [*map(str, missing[:8]), *(["more"] if len(missing) > 8 else [])]
            message = (
                f"Table “{self.name}” has a gap: {self.dice} can roll {join(listed)}, "
                "which no entry covers. Add an entry or widen a range."
            )
            yield self._ordered[self._index(missing[0])][1], message


@lru_cache(512)
def _need(table: str, roll: str, modifier: int) -> str:
    same = table in {roll, roll.replace("_", " "), f"{roll} die"}
    name = table.removeprefix(f"{roll} ").removeprefix("The ").removeprefix("the ")
    which = "" if same else f"the {name} table"
    shift = f"at {modifier:+}".replace("-", "−") if modifier else ""
    return ", ".join(filter(None, (which, shift)))


def _usual_dice(entries: Sequence[TableEntry]) -> Notation:
    ends = [end for entry in entries for span in entry.spans for end in span]
    closed = [end for end in ends if abs(end) < OPEN]
    low, high = min(closed), max(closed)
    if (low, high) == (11, 66):
        return parse_dice("d66")
    if 2 <= low <= 4 and high % low == 0 and high // low in _USUAL_SIDES:
        return parse_dice(f"{low}d{high // low}")
    if OPEN in ends:
        high = next((sides for sides in _USUAL_SIDES[1:] if sides >= high), high)
    return parse_dice(f"d{high + 1}-1" if min(ends) == 0 else f"d{max(high, 1)}")
