"""The gazetteer's links, which lead to its own sections."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from urllib.parse import quote

from markupsafe import Markup, escape

from hexnb.exports.gm_text import GmDecorator
from hexnb.markup import prose
from hexnb.words import fold
from hexnb.world import World
from hexnb.world.links import links_in
from hexnb.world.texts import Source, every_text

_ANCHORS = {"people": "person", "creatures": "creature", "regions": "region", "tables": "table"}
_ANCHORS |= {"events": "event"}
_LINK = Markup('<a href="#{}">{}</a>')


class GazetteerLinks(GmDecorator):
    def __init__(self, world: World, notes: Iterable[tuple[Source, str]]) -> None:
        super().__init__(world)
        self.sources: dict[tuple[str, str], dict[Source, None]] = defaultdict(dict)
        """What links to each sheet's keys."""
        targets = cache(lambda text: list(links_in(world, text)))
        for source, text in (*every_text(world), *notes):
            for target in targets(text):
                if target != source:
                    self.sources[target[:2]][source] = None

    def prose(self, text: str) -> Markup:
        return prose(text, self)

    def backlinks(self, sheet: str, key: str) -> list[Markup]:
        sources = self.sources.get((sheet, key), ())
        return [self.to_row(source, source.title(self.world.grid)) for source in sources]

    def to_row(self, row: Source, words: str) -> Markup:
        if row.sheet in _ANCHORS:
            return _LINK.format(f"{_ANCHORS[row.sheet]}-{quote(row.key)}", words)
        if row.sheet in {"rumors", "factions", "barriers"}:
            return _LINK.format(row.sheet, words)
        if row.cell and row.cell in self.world:
            return _LINK.format(f"hex-{self.world.grid.label(row.cell)}", words)
        return escape(words)

    def to_roll(self, what: str, words: str) -> Markup:
        key = fold(what[1:-1])
        if what.startswith("[") and key in self.world.own.tables:
            return self.to_row(Source("tables", key, what, None), words)
        return escape(words)
