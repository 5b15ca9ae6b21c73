"""What a click in the GM's text does, and the list of what links to a thing."""

from collections.abc import Callable
from itertools import chain, islice
from typing import TYPE_CHECKING, NamedTuple

from markupsafe import Markup

from hexnb.campaign import Campaign
from hexnb.exports.gm_text import GmDecorator
from hexnb.rules.events import NoteAdded
from hexnb.world.links import backlinks, links_in
from hexnb.world.texts import note_source

if TYPE_CHECKING:
    from hexnb.widgets.console.console import Console

_MOST_LISTED = 60


class Backlinks(NamedTuple):
    links: list[Markup]
    more: bool


def text_handlers(console: "Console") -> dict[str, Callable[..., object]]:
    """The handlers of a page that shows `gm_text`."""
    return {
        "select": console.follow_link,
        "open_record": console.open_record,
        "free_roll": console.roll,
    }


def backlinks_in(game: Campaign, sheet: str, key: str) -> Backlinks:
    """The world's rows that link to a row, and then the GM's notes that do."""
    world = game.world
    notes = (
        note_source(note.day, note.cell)
        for note in game.journal.facts(NoteAdded, containing=("[[", key))
        if any(target[:2] == (sheet, key) for target in links_in(world, note.text))
    )
    sources, link = chain(backlinks(world, sheet, key), dict.fromkeys(notes)), GmDecorator(world)
    links = [link.to_row(each, each.title(world.grid)) for each in islice(sources, _MOST_LISTED)]
    return Backlinks(links, any(sources))
