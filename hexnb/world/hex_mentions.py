"""Finds the hex numbers in a piece of text, so that they can be links."""

import re
from collections.abc import Iterator
from functools import lru_cache

from hexnb.errors import PlaceError
from hexnb.grid import Cell, Numbering
from hexnb.world.labels import UNITS
from hexnb.world.world import World

_SPELLED = "xm?[0-9]{1,3}ym?[0-9]{1,3}"


@lru_cache(maxsize=8)
def _mentions(numbers: Numbering) -> re.Pattern[str]:
    label, start = f"(?-i:{numbers.regex})", ""
    if numbers.letters:
        start = r"(?!(?<=roll )D[0-9]|(?<=roll a )D[0-9]|D[0-9]+ ?[+×*] ?[0-9])"
    elif numbers.second.width == 1:
        # Too much else is written 1-4 or 1.5.
        start = "(?:(?<=hex )|(?<=hexes )|(?=x))"
    # "1200 gp" and "the year 1012" are no hexes, even on a map that has those numbers.
    return re.compile(
        rf"(?<![\w$£€])(?<![0-9]\.)(?<!year ){start}(?:{label}|{_SPELLED})"
        rf"(?!\w|[.,][0-9]{{1,3}}\b(?!\.[0-9])|[ -](?:{UNITS})\b)",
        re.IGNORECASE,
    )


def hexes_in(world: World, text: str) -> Iterator[tuple[re.Match[str], Cell]]:
    """Each number that is written in full, and is on the map."""
    for mention in _mentions(world.grid.numbers).finditer(text):
        try:
            cell = world.grid.parse(mention[0])
        except PlaceError:
            continue
        if cell in world and world.grid.label(cell).lower() == mention[0].lower():
            yield mention, cell
