"""Tells how a column of hex numbers is written, and mends what a spreadsheet did to it."""

import re
from collections import Counter
from collections.abc import Sequence

from hexnb.grid import Numbering

_LABEL = re.compile(r"([0-9]{1,3}|[A-Z]{1,3})([.,-]?)([0-9]{1,3}|[A-Z]{1,2})")
# 507 and 1001, as spreadsheets show them.
_WHOLE_NUMBER = re.compile(r"[0-9]+|[0-9]{3}\.0|[1-9][.,][0-9]{3}")
_DECIMAL = re.compile(r"([0-9]{1,3})(?:[.,]([0-9]{1,3}))?")


def numbering_in(labels: Sequence[str]) -> str:
    """The pattern of most of these labels, or blank for digits alone.

    Labels can't say which part is the column. It is taken to be the letters, or else the first.
    """
    # Neighbouring rows as well as distant ones, since a stride alone can keep to one row of a map.
    sample = [*labels[:200], *labels[200 :: len(labels) // 500 + 1]]
    texts = [text.upper() for text in sample if text]
    shapes = (_LABEL.fullmatch(text) for text in texts if not _WHOLE_NUMBER.fullmatch(text))
    parts = [found.groups() for found in shapes if found and not (found[1] + found[3]).isalpha()]
    if len(parts) <= len(texts) / 2:
        return ""
    kinds = [(a.isalpha(), separator, b.isalpha()) for a, separator, b in parts]
    ((kind, _),) = Counter(kinds).most_common(1)
    alike = (part for part, its in zip(parts, kinds, strict=True) if its == kind)
    firsts, _, seconds = zip(*alike, strict=True)
    separator: str = kind[1]
    if kind[0]:
        return _letters(firsts) + separator + "R" * _padding(seconds)
    if kind[2]:
        return "R" * _padding(firsts) + separator + _letters(seconds)
    if separator == "-":
        width = _padding([*firsts, *seconds])
    else:
        # A spreadsheet drops every zero but the one after the point.
        width = _padding([part for part in (*firsts, *seconds) if part[0] == "0" and part != "0"])
        width = 2 if width == 1 and not _surely_unpadded(seconds) else width
    return "C" * width + separator + "R" * width


def _letters(parts: Sequence[str]) -> str:
    long = {part for part in parts if len(part) > 1}
    return "AA" if long - {"AA"} and all(len(set(part)) == 1 for part in long) else "A"


def _padding(parts: Sequence[str]) -> int:
    widths = Counter(len(part) for part in parts if len(part) == 1 or part[0] == "0")
    return widths.most_common(1)[0][0] if widths else 1


def _surely_unpadded(seconds: Sequence[str]) -> bool:
    """A spreadsheet turns 03.10 into 3.1, but that can't be what became of most of a map."""
    short = [part for part in seconds if len(part) == 1]
    return len(short) > max(len(seconds) / 2, 1) or len(set(short)) > 3


def with_zeros_restored(labels: Sequence[str], numbers: Numbering) -> Sequence[str]:
    """A column that has 1.01 for 01.01 has been through a spreadsheet, so its 1.1 is 01.10."""
    if not numbers.decimal or numbers.second.width == 1:
        return labels
    stripped = False
    for found in filter(None, map(_DECIMAL.fullmatch, labels)):
        first, second = found.groups("")
        if second.endswith("0") or (len(first) > 1 and first[0] == "0"):
            return labels
        stripped |= len(first) < numbers.first.width and second[:1] == "0"
    return [_restored(text, numbers) for text in labels] if stripped else labels


def _restored(text: str, numbers: Numbering) -> str:
    found = _DECIMAL.fullmatch(text)
    # Three digits alone may be 0507 without its zero.
    if not found or (len(text) == 3 and text.isdigit()):
        return text
    return found[1] + numbers.separator + (found[2] or "").ljust(numbers.second.width, "0")


def doubtful_rows(labels: Sequence[str], numbers: Numbering) -> set[int]:
    """Where 3.1, on a map numbered without zeros, is likely to be what is left of 3.10.

    That is so if no label ends in a zero, and this one is in order only with its zero.
    """
    if not numbers.decimal or numbers.second.width > 1:
        return set()
    matches = enumerate(map(_DECIMAL.fullmatch, labels))
    pairs = [(row, int(found[1]), int(found[2])) for row, found in matches if found and found[2]]
    if any(second % 10 == 0 for *_, second in pairs):
        return set()
    most = max((second for *_, second in pairs), default=0)
    doubtful, highest = set(), dict[int, int]()
    for row, first, second in pairs:
        if second < highest.get(first, 0) < 10 * second <= most + 1:
            doubtful.add(row)
        highest[first] = max(second, highest.get(first, 0))
    return doubtful
