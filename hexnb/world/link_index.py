"""Finds the rows that use a name or a hex number, without reading them all each time."""

import itertools
import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from typing import Any

from hexnb.errors import PlaceError
from hexnb.grid import Grid
from hexnb.markup import WIKI_LINK
from hexnb.words import fold
from hexnb.world.aliases import ALIASES, aliases_of
from hexnb.world.hexes import Hex, HexColumns, Hexes
from hexnb.world.raw import HEX_COLUMNS
from hexnb.world.rows import Rows
from hexnb.world.texts import TEXT_FIELDS, text_of
from hexnb.world.world import World

_HEADING = re.compile(r"#(?<=\S#).*")


def link_key(grid: Grid, target: str) -> str:
    """One spelling for each link: a hex's label, or a folded name.

    Other editors link to a note or a heading, as in `[[0402 Old mill]]` or `[[Old mill#Cellar]]`.
    """
    name = _HEADING.sub("", target.strip().removeprefix("#"))
    if (first := name.partition(" ")[0]).isalpha():
        return fold(name)
    try:
        label = grid.spell(*grid.read(first))
    except PlaceError:
        return fold(name)
    return label if first in {name, label} else fold(name)


class _LinkIndex:
    """Some rows' text as one string, which is far quicker to search than many."""

    def __init__(
        self, grid: Grid, texts: Sequence[str], record: Callable[[int], Any], aliased: Iterable[Any]
    ) -> None:
        self._grid, self._record = grid, record
        self._text = "\n".join(texts)
        self._ends = list(itertools.accumulate(len(text) + 1 for text in texts))
        self._aliased = aliased

    @cached_property
    def _links(self) -> dict[str, list[int]]:
        """Where in the text each link stands."""
        as_written, by_key = defaultdict(list), defaultdict[str, list[int]](list)
        for link in WIKI_LINK.finditer(self._text):
            as_written[link["target"]].append(link.start())
        for target, places in as_written.items():
            by_key[link_key(self._grid, target)] += places
        return by_key

    @cached_property
    def _aliases(self) -> dict[str, list[Any]]:
        records = defaultdict(list)
        for record in self._aliased:
            for alias in aliases_of(record):
                records[fold(alias)].append(record)
        return records

    def linking(self, key: str) -> Iterable[Any]:
        return (self._record(bisect_right(self._ends, at)) for at in self._links.get(key, ()))

    def holding(self, words: str) -> Iterator[Any]:
        at = 0
        while (at := self._text.find(words, at)) >= 0:
            row = bisect_right(self._ends, at)
            yield self._record(row)
            at = self._ends[row]

    def aliased(self, key: str) -> Iterable[Any]:
        return self._aliases.get(key, ())


def _index_of(grid: Grid, sheet: str, records: Sequence[Any]) -> _LinkIndex:
    return _LinkIndex(
        grid, [text_of(sheet, each) for each in records], records.__getitem__, records
    )


@lru_cache(maxsize=2)
def _hexes_as_read(grid: Grid, base: HexColumns) -> _LinkIndex:
    cells = list(base.row_of)
    own = {name: column for name, column in base.columns.items() if name not in HEX_COLUMNS}
    texts = base.columns["key"]
    texts = list(map("\n".join, zip(texts, *own.values(), strict=True))) if own else texts
    aliases = next((column for name, column in own.items() if fold(name) == ALIASES), ())
    aliased = [base.get(cell) for cell in itertools.compress(cells, aliases)]
    return _LinkIndex(grid, texts, lambda row: base.get(cells[row]), aliased)


@lru_cache(maxsize=2 * len(TEXT_FIELDS))
def _rows_as_read(grid: Grid, sheet: str, rows: Rows[Any]) -> _LinkIndex:
    return _index_of(grid, sheet, list(rows))


@lru_cache(maxsize=2 * len(TEXT_FIELDS))
def _indexes(grid: Grid, sheet: str, rows: Hexes | Rows[Any]) -> tuple[_LinkIndex, _LinkIndex]:
    """Of the sheet as it was read, which may hold rows since changed or gone, and of its edits."""
    if isinstance(rows, Rows):
        return _rows_as_read(grid, sheet, rows.as_read), _index_of(grid, sheet, rows.edited)
    written = [edit for edit in rows.edits.values() if edit and (edit.key or edit.extra)]
    return _hexes_as_read(grid, rows.base), _index_of(grid, sheet, written)


def _standing(
    world: World, find: Callable[[_LinkIndex], Iterable[Any]], sheets: Iterable[str] = TEXT_FIELDS
) -> Iterator[tuple[str, Any]]:
    for sheet in sheets:
        rows = getattr(world.own, sheet)
        for index in _indexes(world.grid, sheet, rows):
            for record in find(index):
                if rows.get(record.cell if isinstance(record, Hex) else record.key) == record:
                    yield sheet, record


def rows_linking(world: World, target: str) -> Iterator[tuple[str, Any]]:
    """The records that have `[[target]]`, each with its sheet."""
    return _standing(world, lambda index: index.linking(link_key(world.grid, target)))


def rows_holding(world: World, words: str) -> Iterator[tuple[str, Any]]:
    return _standing(world, lambda index: index.holding(words))


def rows_aliased(world: World, name: str, sheets: Iterable[str]) -> Iterator[tuple[str, Any]]:
    return _standing(world, lambda index: index.aliased(fold(name)), sheets)
