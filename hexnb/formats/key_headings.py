"""How a written key names its hexes, in headings and at the start of lines."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from hexnb.formats.gathered import GatheredWorld
from hexnb.formats.key_hexes import LABEL, further_hexes, key_numbering
from hexnb.formats.sources import MAX_PROSE
from hexnb.grid import Numbering, numbering_of
from hexnb.world.build_steps import grid_of
from hexnb.world.labels import UNITS

# Only in lower case, since `1200 Gold Mine` is a hex.
_AMOUNT = re.compile(rf"[1-9][\d.,-]*\d (?:{UNITS}|[CEGPS]P|XP)\b")
_DIE = re.compile(r"D(?:4|6|8|10|12|20|66|100)\b")
_LETTERED = [r"(?-i:[A-Z]{1,2})[.-]?\d{1,3}", r"\d{1,3}[.-]?(?-i:[A-Z]{1,2})"]
_SAID = re.compile(r"\bhex", re.IGNORECASE)
_PADDED = r"\d\d-\d\d"
_UNPADDED = r"\d{1,3}[.,-]\d{1,3}"


class Headings(NamedTuple):
    heading: re.Pattern[str]
    entry: re.Pattern[str]

    def hex_in(self, title: str) -> re.Match[str] | None:
        return None if _AMOUNT.match(title) else self.heading.fullmatch(title)

    def entry_in(self, line: str) -> tuple[re.Match[str], str] | None:
        """The hex that begins a line, and the rest of the line."""
        entry = None if _AMOUNT.match(line.lstrip("-*+ ")) else self.entry.match(line)
        hex = entry and self.hex_in(entry["bold"] or entry["bare"])
        return (hex, entry["text"]) if entry and hex else None


@lru_cache(maxsize=32)
def _headings(label: str) -> Headings:
    hexes = rf"(?:{label}){further_hexes(label)}*|\d{{2,3}},\d{{2,3}}"
    heading = (
        rf"(?:hex(?:es)?[ :#]*)?[\[(#]*(?P<first>{hexes}|(?<=hex )\d{{3}})\b[\])]*(?P<after>.*)"
        rf"|(?P<before>.*?)(?:[\[(]+(?:hex )?|[,:–—-] ?(?:hex )?|hex )(?P<last>{hexes})[\])]*"
    )
    entry = (
        rf"(?:[-*+] +)?(?:\*\*(?P<bold>[^*]{{2,200}})\*\*|(?P<bare>(?:hex(?:es)? )?(?:{hexes}))\b)"
        r"[\s.:)–—-]*(?P<text>.*)"
    )
    return Headings(re.compile(heading, re.IGNORECASE), re.compile(entry, re.IGNORECASE))


def label_in(hex: re.Match[str]) -> str:
    return hex["first"] or hex["last"]


def could_be_a_roll(label: str) -> bool:
    """Such as `D6`, `1-2` or `01-05`."""
    span = re.fullmatch(r"(\d{1,3})-(\d{1,3})", label)
    return int(span[1]) < (int(span[2]) or 100) if span else bool(_DIE.match(label))


def headings_for(lines: list[str], gathered: GatheredWorld, *, sure: bool) -> Headings:
    """The way of writing hexes that these lines use. `sure` says that they are a key.

    `A1` may be a dungeon's room, `1.1` a chapter and `1-2` a roll. So they count only where the
    map is numbered that way, or there is no map, or the GM has said that this is a key.
    """
    usual, numbers = _headings(LABEL), _numbers_so_far(gathered)
    if numbers and not numbers.packed:
        return _headings(f"(?-i:{numbers.regex})|{LABEL}")
    if (numbers and not sure) or _has_usual_numbers(lines):
        return usual
    best, most = usual, len({*map(label_in, _named(lines, usual))})
    for label in (*_LETTERED, _PADDED, _UNPADDED):
        headings, needs_word = _headings(label), label == _UNPADDED and not sure
        named = (hex for hex in _named(lines, headings) if not needs_word or _SAID.search(hex[0]))
        found = set(map(label_in, named))
        if sum(not could_be_a_roll(each) for each in found) > (most if sure else max(most, 1)):
            best, most = headings, len(found)
    return best


def _titled(lines: list[str], headings: Headings) -> Iterator[re.Match[str]]:
    titles = (line.strip("#* ")[:300] for line in lines if line.startswith("#"))
    return filter(None, map(headings.hex_in, titles))


def _named(lines: list[str], headings: Headings) -> Iterator[re.Match[str]]:
    yield from _titled(lines, headings)
    yield from (hex for hex, _ in filter(None, map(headings.entry_in, lines)))


def _has_usual_numbers(lines: list[str]) -> bool:
    """Then the likes of `A1` are rooms, however many. One line that begins `1066` is too little."""
    usual = _headings(LABEL)
    if any(label_in(hex)[:3].isdigit() for hex in _titled(lines, usual)):
        return True
    labels = list(map(label_in, _named(lines, usual)))
    padded = any(re.match(r"0|\d+[.,]0", label) for label in labels)
    return padded or sum(label[:4].isdigit() for label in labels) > 1


def depends_on_the_map(text: str) -> bool:
    """Whether it takes the map's numbering to tell if this text is a key."""
    lines = text[:MAX_PROSE].splitlines()
    return headings_for(lines, GatheredWorld(), sure=True) != _headings(LABEL)


def _numbers_so_far(gathered: GatheredWorld) -> Numbering | None:
    """Those of the map, or of the world that is being updated, or of another key."""
    grid = grid_of(gathered.sheets)
    if grid.numbering or "hexes" in gathered.sheets:
        return grid.numbers
    if gathered.grid:
        return gathered.grid.numbers
    return numbering_of(key_numbering(gathered.keys[0]) or "CCRR") if gathered.keys else None
