"""A search result's piece of the GM's text, on one line and with the found words marked."""

import re

from markupsafe import Markup, escape

from hexnb.exports.gm_text import GmDecorator
from hexnb.markup import WIKI_LINK, prose
from hexnb.world import World
from hexnb.world.texts import Source

_LINE_MARKS = re.compile(r"^…?[ |:-]*---[ |:…-]*$|^ *(?:#{1,6} |> ?|[-*+] |\|)|\| *$", re.MULTILINE)
_BARS = re.compile(rf"({WIKI_LINK.pattern})|(?P<bar> *\| *| *\n\s*)|\[\[|\]\]")


def marked(text: str, words: list[str]) -> Markup:
    pattern = "|".join(map(re.escape, words))
    pieces = re.split(f"({pattern})", text, flags=re.IGNORECASE) if words else [text]
    mark = Markup("<mark>{}</mark>")
    return Markup().join(mark.format(p) if n % 2 else escape(p) for n, p in enumerate(pieces))


def excerpt(world: World, text: str, words: list[str]) -> Markup:
    """The text may be cut anywhere, so the halves of links and of emphasis are dropped."""
    lines = _LINE_MARKS.sub("", text).strip()
    line = _BARS.sub(lambda found: found[1] or (" · " if found["bar"] else ""), lines)
    line = line.replace("**", "") if line.count("**") % 2 else line
    # A number that opens it is no list.
    return prose(re.sub(r"^([0-9]+)([.)] )", r"\1\\\2", line), _Marker(world, words))


class _Marker(GmDecorator):
    def __init__(self, world: World, words: list[str]) -> None:
        super().__init__(world)
        self._words = words

    def plain(self, text: str) -> Markup:
        return marked(text, self._words)

    def to_row(self, row: Source, words: str) -> Markup:
        return super().to_row(row, self.plain(words))

    def to_roll(self, what: str, words: str) -> Markup:
        return super().to_roll(what, self.plain(words))
