"""The list of what links to a hex, a feature or a record."""

from itertools import chain, islice
from typing import NamedTuple

from markupsafe import Markup

from hexnb.campaign import Campaign
from hexnb.exports.gm_text import GmDecorator
from hexnb.rules.events import NoteAdded
from hexnb.world.links import backlinks, links_in
from hexnb.world.texts import note_source

_MOST_LISTED = 60


class Backlinks(NamedTuple):
    links: list[Markup]
    more: bool


def backlinks_in(game: Campaign, sheet: str, key: str) -> Backlinks:
    """The world's rows that link to a row, and then the GM's notes that do."""
    world = game.world
    notes = (
        note_source(note.day, note.cell)
        for note in game.journal.cached_facts((NoteAdded,))
        if "[[" in note.text or key in note.text
        if any(target[:2] == (sheet, key) for target in links_in(world, note.text))
    )
    sources, link = chain(backlinks(world, sheet, key), dict.fromkeys(notes)), GmDecorator(world)
    links = [link.to_row(each, each.title(world.grid)) for each in islice(sources, _MOST_LISTED)]
    return Backlinks(links, any(sources))
