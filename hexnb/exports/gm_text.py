"""The GM's text as HTML, with its links, dice and tables ready to click."""

import re
from collections.abc import Iterator

from markupsafe import Markup, escape

from hexnb.dice import is_dice
from hexnb.dice.patterns import CLICKABLE, DICE
from hexnb.errors import PlaceError
from hexnb.markup import Decorator, prose
from hexnb.words import fold
from hexnb.world import World
from hexnb.world.hex_mentions import hexes_in
from hexnb.world.links import target_of
from hexnb.world.texts import Source, source_of

_BRACKETS = re.compile(r"(?<!\[)\[([^\[\]\n]{1,200})\](?!\])")
_DICE = re.compile(rf"\\({DICE})|{CLICKABLE}")
_WITH_PANELS = ("features", "people", "creatures", "events")
_HEX = Markup('<a data-do="select" data-hex="{}">{}</a>')
_RECORD = Markup('<a data-do="open_record" data-sheet="{}" data-key="{}">{}</a>')
_ROLL = Markup('<a class="hx-dice" data-do="free_roll" data-text="{0}" title="Roll {0}">{1}</a>')
_BROKEN = Markup('<span class="hx-broken" title="This link leads nowhere. {}">{}</span>')


def gm_text(world: World, text: str) -> Markup:
    """For a page of the console, which needs the handlers that `ConsolePanel.page` gives."""
    return prose(text, GmDecorator(world))


class GmDecorator(Decorator):
    """Makes the console's links. Another page overrides `to_row` and `to_roll`."""

    def __init__(self, world: World) -> None:
        self.world = world

    def plain(self, text: str) -> Markup:
        return escape(text)

    def to_row(self, row: Source, words: str) -> Markup:
        if row.sheet in _WITH_PANELS:
            return _RECORD.format(row.sheet, row.key, words)
        cell = row.cell
        if row.sheet == "regions" and not cell:
            cell = next(iter(self.world.region_hexes(row.name)), None)
        return _HEX.format(self.world.grid.label(cell), words) if cell else escape(words)

    def to_roll(self, what: str, words: str) -> Markup:
        """`what` is dice, or a table's name in square brackets."""
        return _ROLL.format(what, words)

    def link(self, target: str, words: str) -> Markup:
        try:
            return self.to_row(target_of(self.world, target), words)
        except PlaceError as error:
            # Other tools write a roll as [[2d6]].
            return self.to_roll(target, words) if is_dice(target) else _BROKEN.format(error, words)

    def words(self, text: str) -> Markup:
        return Markup().join(self._with_brackets(text))

    def _with_brackets(self, text: str) -> Iterator[Markup]:
        done = 0
        for found in _BRACKETS.finditer(text):
            table = fold(found[1]) == "terrain" or self.world.written_table(found[1])
            if table or is_dice(found[1]):
                yield from self._with_hexes(text[done : found.start()])
                what = found[0] if table else found[1]
                yield self.to_roll(what, what)
                done = found.end()
        yield from self._with_hexes(text[done:])

    def _with_hexes(self, text: str) -> Iterator[Markup]:
        done = 0
        for found, cell in hexes_in(self.world, text):
            yield from self._with_dice(text[done : found.start()])
            yield self.to_row(source_of("hexes", self.world.hex(cell)), found[0])
            done = found.end()
        yield from self._with_dice(text[done:])

    def _with_dice(self, text: str) -> Iterator[Markup]:
        done = 0
        for found in _DICE.finditer(text):
            if found[1] or is_dice(found[0]):
                yield self.plain(text[done : found.start()])
                yield self.plain(found[1]) if found[1] else self.to_roll(found[0], found[0])
                done = found.end()
        yield self.plain(text[done:])
