"""Finds any hex, place or phrase in a world."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple, cast

from hexnb.errors import PlaceError
from hexnb.grid import Cell, label_order
from hexnb.world.hexes import Hex, HexColumns, Hexes
from hexnb.world.person_ties import cell_of
from hexnb.world.rows import Rows
from hexnb.world.world import World

_AROUND = 70
_ACCENTS = re.compile("[\u0300-\u036f]")


class Item(NamedTuple):
    """Something that can be found."""

    kind: str
    name: str
    cell: Cell | None
    text: str
    id: str = ""


class _SearchIndex(NamedTuple):
    """Each item's name, and all of its words, as they are compared."""

    names: Sequence[str]
    texts: Sequence[str]
    item: Callable[[int], Item]


def plain(text: str) -> str:
    """Case, accents, line breaks and the curl of an apostrophe don't count."""
    if not text.isascii():
        text = _ACCENTS.sub("", unicodedata.normalize("NFKD", text)).replace("’", "'")
    return text.casefold().replace("\n", " ")


def _prose(*parts: str) -> str:
    return " · ".join(filter(None, parts))


def _hex_item(found: Hex) -> Item:
    text = _prose(found.key, found.terrain, found.region, *found.extra.values())
    return Item("hex", found.name, found.cell, text)


_ITEMS: dict[str, Callable[[Any], Item]] = {
    "features": lambda f: Item(
        "feature", f.name, f.hex, _prose(f.seen_as, f.read_aloud, f.notes, *f.extra.values()), f.id
    ),
    "regions": lambda r: Item("region", r.name, r.centre, _prose(r.table, *r.extra.values())),
    "paths": lambda p: Item(
        p.kind, p.name, p.hexes[0], _prose(p.kind, p.seen_as, *p.extra.values()), p.id
    ),
    "barriers": lambda b: Item(
        "barrier", b.kind, b.hexes[0], _prose(b.effect, b.seen_as, b.notes, *b.extra.values())
    ),
    "factions": lambda f: Item(
        "faction", f.name, f.hex or next(iter(f.route), None), _prose(f.goal, *f.extra.values())
    ),
    "people": lambda p: Item(
        "person",
        p.name,
        p.hex,
        _prose(p.role, p.place, p.faction, p.seen_as, p.known, p.notes, *p.extra.values()),
        p.key,
    ),
    "creatures": lambda c: Item(
        "creature",
        c.name,
        None,
        _prose(c.plural, c.seen_as, c.notes, *map(" ".join, c.stats)),
        c.key,
    ),
    "events": lambda e: Item(
        "event", e.name, None, _prose(e.timing, e.read_aloud, e.notes, *e.extra.values()), e.key
    ),
    "calendar": lambda c: Item(
        "calendar", "", None, _prose(*(_prose(r.name, r.notes, *r.extra.values()) for r in c.rows))
    ),
    "rumors": lambda r: Item(
        "rumor", "", r.hex, _prose(r.wording, r.notes, *r.extra.values()), r.id
    ),
    "tables": lambda t: Item(
        "table", t.table.name, None, _prose(*(_prose(r.result, r.notes) for r in t.rows))
    ),
}


def _listed(items: Sequence[Item]) -> _SearchIndex:
    texts = [plain(f"{item.name} {item.text}") for item in items]
    return _SearchIndex([plain(item.name) for item in items], texts, items.__getitem__)


# Sheets never change, so each is indexed once. An edit makes a new one.
@lru_cache(2 * len(_ITEMS))
def _records(rows: Rows[Any], sheet: str) -> _SearchIndex:
    return _listed([*map(_ITEMS[sheet], rows)])


@lru_cache(1)
def _as_read(base: HexColumns) -> tuple[list[str], list[str]]:
    columns = (values for name, values in base.columns.items() if name != "hex")
    texts = [plain(" ".join(row)) for row in zip(*columns, strict=True)]
    return list(map(plain, base.columns["name"])), texts


@lru_cache(1)
def _hexes(hexes: Hexes) -> tuple[_SearchIndex, _SearchIndex]:
    """Those that have been edited, and the rest."""
    names, texts = _as_read(hexes.base)
    cells, texts = list(hexes.base.row_of), list(texts)
    for cell in hexes.edits:
        if cell in hexes.base.row_of:
            texts[hexes.base.row_of[cell]] = ""
    edited = sorted(filter(None, hexes.edits.values()), key=lambda edit: label_order(edit.label))

    def item(row: int) -> Item:
        return _hex_item(cast("Hex", hexes.base.get(cells[row])))

    return _listed([*map(_hex_item, edited)]), _SearchIndex(names, texts, item)


def _indexes(world: World, more: Sequence[Item]) -> Iterator[_SearchIndex]:
    *places, tables = (_records(getattr(world.own, sheet), sheet) for sheet in _ITEMS)
    yield from (*places, *_hexes(world.own.hexes), _listed(more), tables)


def search(
    world: World, text: str, more: Sequence[Item] = (), limit: int | None = None
) -> tuple[list[Item], int]:
    """The best items that hold every word, each cut to the part that does, and how many there are.

    A hex number finds that hex first. Names come before phrases, and those before scattered words.
    """
    words = plain(text).split()
    if not words:
        return [], 0
    phrase, rarest_first = " ".join(words), sorted(words, key=len, reverse=True)
    ranks: list[list[tuple[_SearchIndex, list[int]]]] = [[], [], [], []]
    for index in _indexes(world, more):
        names, texts, longest = index.names, index.texts, rarest_first[0]
        rows = [row for row, held in enumerate(texts) if longest in held]
        for word in rarest_first[1:]:
            rows = [row for row in rows if word in texts[row]]
        ranked: list[list[int]] = [[], [], [], []]
        for row in rows:
            name = names[row]
            rank = int(name != phrase) if phrase in name else 2 if phrase in texts[row] else 3
            ranked[rank].append(row)
        for group, members in zip(ranks, ranked, strict=True):
            group.append((index, members))
    found = _numbered(world, text)
    total = len(found) + sum(len(rows) for group in ranks for _, rows in group)
    for index, rows in (pair for group in ranks for pair in group):
        found += map(index.item, rows if limit is None else rows[: max(limit - len(found), 0)])
    cut = (item._replace(text=_excerpt(item.text, phrase, words)) for item in found)
    return [_located(world, item) for item in cut], total


def _located(world: World, item: Item) -> Item:
    """A region with no centre is found at one of its hexes, and a person at their place."""
    if item.kind == "person" and (person := world.own.people.get(item.id)):
        return item._replace(cell=cell_of(world, person))
    if item.kind == "region" and not item.cell and (cells := world.region_hexes(item.name)):
        return item._replace(cell=cells[len(cells) // 2])
    return item


def _numbered(world: World, text: str) -> list[Item]:
    try:
        return [_hex_item(world.hex(world.grid.parse(text)))]
    except PlaceError:
        return []


def _excerpt(text: str, phrase: str, words: list[str]) -> str:
    compared = plain(text)
    at = next((at for wanted in (phrase, *words) if (at := compared.find(wanted)) >= 0), 0)
    start = text.rfind(" ", 0, at - _AROUND) + 1 if at > _AROUND else 0
    end = text.find(" ", max(at + len(phrase), start + _AROUND) + _AROUND)
    return f"{'…' if start else ''}{text[start:end] + '…' if end >= 0 else text[start:]}"
