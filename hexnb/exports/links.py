"""Finds the hexes that a piece of text mentions, so that they can be links."""

import re
from functools import lru_cache

from hexnb.errors import PlaceError
from hexnb.grid import Numbering
from hexnb.world import World
from hexnb.world.labels import UNITS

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
        r"\[\[(?P<place>[^\[\]|\n]{1,200})(?:\|(?P<alias>[^\[\]\n]{1,200}))?\]\]"
        rf"|(?<![\w$£€])(?<![0-9]\.)(?<!year ){start}(?P<number>{label}|{_SPELLED})"
        rf"(?!\w|[.,][0-9]{{1,3}}\b(?!\.[0-9])|[ -](?:{UNITS})\b)",
        re.IGNORECASE,
    )


def link_hexes(world: World, text: str) -> list[tuple[str, str | None]]:
    """Split text into pieces, each with the label of the hex that it names, or None.

    A full hex number is a link, and so are `[[402]]`, `[[Barrow of Ash]]` and `[[0402|the mill]]`,
    which lose their brackets. Whatever isn't on the map stays as it was written.
    """
    pieces: list[tuple[str, str | None]] = []
    done = 0
    for mention in _mentions(world.grid.numbers).finditer(text):
        written = mention["place"] or mention["number"]
        try:
            label = world.hex(world.locate(written)).label
        except PlaceError:
            continue
        if mention["place"] or label.lower() == written.lower():
            pieces += [(text[done : mention.start()], None), (mention["alias"] or written, label)]
            done = mention.end()
    return [piece for piece in (*pieces, (text[done:], None)) if piece[0]]
