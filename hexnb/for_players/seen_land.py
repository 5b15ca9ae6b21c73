"""The land that the party has seen. Only the chunks that have changed are read again."""

from collections import defaultdict
from collections.abc import Hashable
from itertools import pairwise
from typing import TYPE_CHECKING, Any, NamedTuple

from PIL import ImageColor

from hexnb.grid import Cell, CellSet, chunk_of, label_order
from hexnb.markup import without_links
from hexnb.persistent import Map
from hexnb.players.known import KnownPicture, Land, Link, Look
from hexnb.rules.knowledge import public_kind, public_terrain
from hexnb.rules.state import Chart
from hexnb.world import Path, World
from hexnb.world.records import Barrier

if TYPE_CHECKING:
    from hexnb.for_players.seen_picture import PictureReader


class _Chunk(NamedTuple):
    land: dict[Cell, Land]
    terrains: set[str]
    """The GM's own words for them."""
    leaving: list[tuple[Cell, Link]]
    """Each barrier or step of a path from a seen hex here, with its other hex, perhaps unseen."""


class Seen(NamedTuple):
    cells: dict[Cell, Land]
    land: tuple[Land, ...]
    links: tuple[Link, ...]
    """Step by step, since where a path begins, and which way it is written, are unseen."""
    looks: tuple[tuple[str, Look], ...]
    picture: KnownPicture | None = None


class LandReader:
    def __init__(self) -> None:
        self._last: tuple[object, dict[Hashable, _Chunk]] = None, {}
        """The sheets that the last reading was made from, and its chunks."""
        self._picture: PictureReader | None = None

    def seen(self, world: World, chart: Chart) -> Seen:
        own = world.own
        sheets = own.hexes.base, own.paths, own.barriers, own.terrains, world.procedure
        edited = defaultdict(set)
        for cell, edit in own.hexes.edits.items():
            edited[chunk_of(cell)].add((cell, edit and (edit.terrain, edit.name)))
        old_sheets, old = self._last
        chunks: dict[Hashable, _Chunk] = {}
        for chunk, mask in chart.seen.masks.items():
            key = chunk, mask, chart.crossed.masks.get(chunk), frozenset(edited.get(chunk, ()))
            kept = old_sheets == sheets and old.get(key)
            chunks[key] = kept or _read(world, CellSet(Map({chunk: mask})), chart.crossed)
        self._last = sheets, chunks
        seen = _joined(world, list(chunks.values()))
        return seen._replace(picture=self._seen_picture(world, seen.cells))

    def _seen_picture(self, world: World, cells: dict[Cell, Land]) -> KnownPicture | None:
        if not (picture := world.players_picture):
            self._picture = None
            return None
        # Most campaigns have no picture, and start sooner without this.
        from hexnb.for_players.seen_picture import PictureReader

        if not (reader := self._picture) or reader.picture != picture:
            self._picture = None  # Its pixels go before the next are read.
            reader = self._picture = PictureReader(picture)
        return reader.seen(cells)


def _joined(world: World, chunks: list[_Chunk]) -> Seen:
    cells: dict[Cell, Land] = {}
    for each in chunks:
        cells |= each.land
    links = {
        (link.kind, *link.hexes, link.name, link.barrier): link
        for each in chunks
        for end, link in each.leaving
        if end in cells
    }
    land = sorted(cells.values(), key=lambda each: label_order(each.hex))
    terrains = {name for each in chunks for name in each.terrains}
    return Seen(
        cells, tuple(land), tuple(map(links.__getitem__, sorted(links))), _looks(world, terrains)
    )


def _looks(world: World, terrains: set[str]) -> tuple[tuple[str, Look], ...]:
    shown = {
        (t.name, f"#{bytes(ImageColor.getrgb(t.colour)[:3]).hex()}", t.glyph)
        for t in (public_terrain(world, name) for name in terrains)
    }
    return tuple({name: Look(colour, glyph) for name, colour, glyph in sorted(shown)}.items())


def _read(world: World, cells: CellSet, crossed: CellSet) -> _Chunk:
    hexes = list(filter(None, map(world.own.hexes.get, cells)))
    words = {name: public_terrain(world, name).name for name in {each.terrain for each in hexes}}
    land = {
        h.cell: Land(h.label, words[h.terrain], without_links(h.name), h.cell in crossed)
        for h in hexes
    }
    paths = {path.id: path for cell in land for path in world.own.paths.under(cell)}
    barriers = {each.key: each for cell in land for each in world.own.barriers.under(cell)}
    records: list[Path | Barrier] = [*paths.values(), *barriers.values()]
    leaving = []
    for record in records:
        kind: Any = public_kind(record)
        name = without_links(record.seen_as)
        for start, end in pairwise(record.hexes):
            if start in land:
                a, b = sorted((land[start].hex, world.grid.label(end)))
                leaving.append((end, Link(kind, (a, b), name, type(record) is Barrier)))
    return _Chunk(land, set(words), leaving)
