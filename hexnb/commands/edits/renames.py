"""Keeps a renamed record's old name for what still uses it, and says when links are broken."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from functools import cache
from typing import Any

from hexnb.commands.edits.keys_in_play import keys_in_play
from hexnb.markup import WIKI_LINK
from hexnb.rules.events import NoteAdded, WorldEdited
from hexnb.rules.turn import Turn
from hexnb.words import fold, join
from hexnb.world import Change, World, amend
from hexnb.world.aliases import aliases_column, aliases_of
from hexnb.world.creature_search import tables_naming
from hexnb.world.link_index import rows_linking
from hexnb.world.links import TARGET_SHEETS, leads_to, names_of
from hexnb.world.texts import Source, source_of

_MOST_LISTED = 8
_KEYED_BY_NAME = ("people", "creatures", "regions", "events", "factions")


def keep_links(turn: Turn, before: World, changes: Sequence[Change], *, from_file: bool) -> None:
    """An old name that links, tables or play use becomes an alias.

    Rewriting the links instead would miss notes, which are history, and would change what players
    read.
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
        if now and (kept := [*lost, *_in_use(turn, before, sheet, old)]):
            aliases = {aliases_column(new): "; ".join(dict.fromkeys([*aliases_of(new), *kept]))}
            text = f"Links to “{old.name}” still lead to it." if lost else ""
            turn.edit([amend(turn.world, sheet, now.key, aliases)], text)
        broken += (f"“{name}”" for name in lost if not leads_to(turn.world, name))
    if broken:
        names = [*broken[:_MOST_LISTED], *["others"] * (len(broken) > _MOST_LISTED)]
        turn.emit(WorldEdited(()), f"Links to {join(names)} now lead nowhere.")


def _in_use(turn: Turn, before: World, sheet: str, old: Any) -> list[str]:
    """The names by which play or a table's entries know a record."""
    if sheet not in _KEYED_BY_NAME:
        return []
    if sheet == "creatures" and tables_naming(before, old):
        return list(filter(None, (old.name, old.one, old.plural, *aliases_of(old))))
    held = keys_in_play(turn.history, sheet)
    return [name for name in names_of(sheet, old) if fold(name) in held]


def _lost_names(
    before: World, after: World, changes: Sequence[Change], *, from_file: bool
) -> Iterator[tuple[str, Any, Any]]:
    changed = {change.sheet for change in changes}
    for sheet in filter(changed.__contains__, dict.fromkeys((*TARGET_SHEETS, *_KEYED_BY_NAME))):
        for old, new in renamed_or_removed(sheet, before, after, changes, from_file=from_file):
            yield sheet, old, new


def renamed_or_removed(
    sheet: str, before: World, after: World, changes: Sequence[Change], *, from_file: bool
) -> Iterator[tuple[Any, Any]]:
    """Each record of a sheet that has lost its name, with what it is now or None."""
    keys = dict.fromkeys(change.key for change in changes if change.sheet == sheet)
    olds, news = getattr(before.own, sheet), getattr(after.own, sheet)
    at = list(map(after.grid.parse, keys) if sheet == "hexes" else keys)
    pairs = [(old, news.get(key)) for key in at if (old := olds.get(key)) and old.name]
    # Where the name is the key, a rename is a removal and an addition.
    if sheet in _KEYED_BY_NAME:
        gone = [old for old, new in pairs if not new]
        added = [news[key] for key in at if key not in olds and key in news]
        if from_file:
            pairs = _alike(gone, added)
        elif len(gone) == len(added) == 1:
            pairs = [(gone[0], added[0])]
    for old, new in pairs:
        if not new or fold(old.name) != fold(new.name):
            yield old, new if new and new.name else None


def _alike(gone: list[Any], added: list[Any]) -> list[tuple[Any, Any]]:
    """A file can't say what was renamed. Two rows are one if they alone share all but the name."""
    groups: dict[Hashable, tuple[list[Any], list[Any]]] = defaultdict(lambda: ([], []))
    for side, records in enumerate((gone, added)):
        for record in records:
            groups[_apart_from_names(record)][side].append(record)
    return [
        (old, news[0] if cells and len(olds) == len(news) == 1 else None)
        for cells, (olds, news) in groups.items()
        for old in olds
    ]


def _apart_from_names(record: Any) -> frozenset[tuple[str, str]]:
    cells, names = dict(record) | record.extra, {"name", "plural", "extra", aliases_column(record)}
    return frozenset((c, str(value)) for c, value in cells.items() if value and c not in names)


def _still_leads(world: World, name: str, now: Source | None) -> bool:
    """A hex and a feature in it that share a name are one place."""
    found = leads_to(world, name)
    return bool(found and now and (found == now or (now.cell and found.cell == now.cell)))
