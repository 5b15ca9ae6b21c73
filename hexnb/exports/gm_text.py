"""The GM's text as HTML, with its links, dice and tables ready to click."""

import re
from collections.abc import Iterator

from markupsafe import Markup, escape

from hexnb.dice import is_dice
from hexnb.dice.patterns import CLICKABLE, DICE
from hexnb.errors import PlaceError
from hexnb.exports.links import link_hexes
from hexnb.markup import Decorator, prose
from hexnb.words import fold
from hexnb.world import World
from hexnb.world.links import Target, target_of

_BRACKETS = re.compile(r"(?<!\[)\[([^\[\]\n]{1,200})\](?!\])")
_DICE = re.compile(rf"\\({DICE})|{CLICKABLE}")
_BROKEN = Markup('<span class="hx-broken" title="This link leads nowhere. {}">{}</span>')


def gm_text(world: World, text: str) -> Markup:
    """For a page of the console, which needs the handlers that `text_handlers` gives."""
    return prose(text, GmDecorator(world))


class GmDecorator(Decorator):
    """Makes the console's links. Another page overrides `to_target` and `to_roll`."""

    def __init__(self, world: World) -> None:
        self.world = world

    def to_target(self, target: Target, words: str) -> Markup:
        if target.cell:
            label = self.world.grid.label(target.cell)
            return Markup('<a data-do="select" data-hex="{}">{}</a>').format(label, words)
        link = Markup('<a data-do="open_record" data-sheet="{}" data-key="{}">{}</a>')
        return link.format(target.sheet, target.key, words)

    def to_roll(self, what: str, words: str) -> Markup:
        """`what` is dice, or a table's name in square brackets."""
        link = Markup(
            '<a class="hx-dice" data-do="free_roll" data-text="{0}" title="Roll {0}">{1}</a>'
        )
        return link.format(what, words)

    def link(self, target: str, words: str) -> Markup:
        try:
            return self.to_target(target_of(self.world, target), words)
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
                yield (
                    self.to_roll(found[0], found[0]) if table else self.to_roll(found[1], found[1])
                )
                done = found.end()
        yield from self._with_hexes(text[done:])

    def _with_hexes(self, text: str) -> Iterator[Markup]:
        for piece, label in link_hexes(self.world, text):
            if label:
                yield self.to_target(Target("hexes", label, self.world.grid.parse(label)), piece)
            else:
                yield from self._with_dice(piece)

    def _with_dice(self, text: str) -> Iterator[Markup]:
        done = 0
        for found in _DICE.finditer(text):
            if found[1] or is_dice(found[0]):
                yield escape(text[done : found.start()])
                yield escape(found[1]) if found[1] else self.to_roll(found[0], found[0])
                done = found.end()
        yield escape(text[done:])
