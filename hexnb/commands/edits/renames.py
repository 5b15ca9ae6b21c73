"""Keeps links working when what they name is renamed, and says so when it is removed."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

from hexnb.markup import WIKI_LINK
from hexnb.rules.events import NoteAdded, WorldEdited
from hexnb.rules.turn import Turn
from hexnb.words import fold, join
from hexnb.world import Change, World, amend
from hexnb.world.link_index import rows_linking
from hexnb.world.links import TARGET_SHEETS, leads_to, names_of
from hexnb.world.texts import Source, aliases_column, aliases_of, source_of

_MOST_LISTED = 8


def keep_links(turn: Turn, before: World, changes: Sequence[Change], *, from_file: bool) -> None:
    """An old name that links use becomes an alias.

    Rewriting the links instead would miss notes, which are history, and would change what players
    read and what a table's `uses` count.
    """

    @cache
    def in_notes() -> set[str]:
        texts = (note.text for note in turn.history.facts(NoteAdded))
        return {fold(link["target"]) for text in texts for link in WIKI_LINK.finditer(text)}

    broken: list[str] = []
    for sheet, old, new in list(_lost_names(before, turn.world, changes, from_file=from_file)):
        was, now = source_of(sheet, old), new and source_of(sheet, new)
        lost = [
            name
            for name in names_of(sheet, old)
            if any(rows_linking(turn.world, name)) or fold(name) in in_notes()
            if leads_to(before, name) == was and not _still_leads(turn.world, name, now)
        ]
        if lost and now:
            aliases = {aliases_column(new): "; ".join(dict.fromkeys([*aliases_of(new), *lost]))}
            text = f"Links to “{old.name}” still lead to it."
            turn.edit([amend(turn.world, sheet, now.key, aliases)], text)
        broken += (f"“{name}”" for name in lost if not leads_to(turn.world, name))
    if broken:
        names = [*broken[:_MOST_LISTED], *["others"] * (len(broken) > _MOST_LISTED)]
        turn.emit(WorldEdited(()), f"Links to {join(names)} now lead nowhere.")


def _lost_names(
    before: World, after: World, changes: Sequence[Change], *, from_file: bool
) -> Iterator[tuple[str, Any, Any]]:
    """Each record that was renamed or removed, with what it is now or None."""
    for sheet in TARGET_SHEETS:
        keys = dict.fromkeys(change.key for change in changes if change.sheet == sheet)
        olds, news = getattr(before.own, sheet), getattr(after.own, sheet)
        at = list(map(after.grid.parse, keys) if sheet == "hexes" else keys)
        pairs = [(old, news.get(key)) for key in at if (old := olds.get(key)) and old.name]
        # Where the name is the key, a rename is a removal and an addition. A file can't say which.
        if sheet not in {"features", "hexes"} and not from_file:
            gone = [old for old, new in pairs if not new]
            added = [news[key] for key in at if key not in olds and key in news]
            pairs = [(gone[0], added[0])] if len(gone) == len(added) == 1 else pairs
        for old, new in pairs:
            if not new or fold(old.name) != fold(new.name):
                yield sheet, old, new if new and new.name else None


def _still_leads(world: World, name: str, now: Source | None) -> bool:
    """A hex and a feature in it that share a name are one place."""
    found = leads_to(world, name)
    return bool(found and now and (found == now or (now.cell and found.cell == now.cell)))
