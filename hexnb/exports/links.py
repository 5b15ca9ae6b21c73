"""Finds the hexes that a piece of text mentions, so that they can be links."""

import re

from hexnb.errors import PlaceError
from hexnb.world import World
from hexnb.world.labels import UNITS

# "1200 gp" and "the year 1012" are no hexes, even on a map that has those numbers.
_MENTION = re.compile(
    r"\[\[(?P<place>[^\[\]|\n]{1,200})(?:\|(?P<alias>[^\[\]\n]{1,200}))?\]\]"
    r"|(?<![\w$£€])(?<![0-9]\.)(?<!year )(?P<number>[0-9]{4}|[0-9]{6}|xm?[0-9]{1,3}ym?[0-9]{1,3})"
    rf"(?!\w|[.,][0-9]{{1,3}}\b|[ -](?:{UNITS})\b)",
    re.IGNORECASE,
)


def link_hexes(world: World, text: str) -> list[tuple[str, str | None]]:
    """Split text into pieces, each with the label of the hex that it names, or None.

    A full hex number is a link, and so are `[[402]]`, `[[Barrow of Ash]]` and `[[0402|the mill]]`,
    which lose their brackets. Whatever isn't on the map stays as it was written.
    """
    pieces: list[tuple[str, str | None]] = []
    done = 0
    for mention in _MENTION.finditer(text):
        written = mention["place"] or mention["number"]
        try:
            label = world.hex(world.locate(written)).label
        except PlaceError:
            continue
        if mention["place"] or label == written.lower():
            pieces += [(text[done : mention.start()], None), (mention["alias"] or written, label)]
            done = mention.end()
    return [piece for piece in (*pieces, (text[done:], None)) if piece[0]]
