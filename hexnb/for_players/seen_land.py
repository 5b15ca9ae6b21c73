"""The land that the party has seen. Only the chunks that have changed are read again."""

from bisect import bisect_left, insort
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping
from itertools import chain, pairwise
from operator import attrgetter
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from PIL import ImageColor

from hexnb.grid import Cell, CellSet, chunk_of, disk, label_order
from hexnb.markup import without_links
from hexnb.persistent import Map
from hexnb.players.chunks import KnownChunk
from hexnb.players.known import KnownPicture, Land, Link, Look
from hexnb.rules.knowledge import public_kind, public_terrain
from hexnb.rules.state import Chart
from hexnb.world import Path, World
from hexnb.world.records import Barrier

if TYPE_CHECKING:
    from hexnb.for_players.seen_picture import PictureReader

T = TypeVar("T")


class _Chunk(NamedTuple):
    land: dict[Cell, Land]
    terrains: set[str]
    """The GM's own words for them."""
    leaving: list[tuple[Cell, Link]]
    """Each barrier or step of a path with a seen hex here, and its other hex, perhaps unseen."""


class SeenCells(Mapping[Cell, Land]):
    """The chunks' land as one mapping."""

    def __init__(self, chunks: Mapping[Cell, KnownChunk | _Chunk]) -> None:
        self._chunks = chunks

    def __getitem__(self, cell: Cell) -> Land:
        return self._chunks[chunk_of(cell)].land[cell]

    def __iter__(self) -> Iterator[Cell]:
        return chain.from_iterable(chunk.land for chunk in self._chunks.values())

    def __len__(self) -> int:
        return sum(len(chunk.land) for chunk in self._chunks.values())


class Seen(NamedTuple):
    chunks: Mapping[Cell, KnownChunk]
    land: tuple[Land, ...] = ()
    links: tuple[Link, ...] = ()
    """Step by step, since where a path begins, and which way it is written, are unseen."""
    looks: tuple[tuple[str, Look], ...] = ()
    picture: KnownPicture | None = None


class LandReader:
    def __init__(self) -> None:
        self._sheets: object = None
        self._sources: dict[Cell, Hashable] = {}
        """What each chunk was last read from, besides the sheets."""
        self._read: dict[Cell, _Chunk] = {}
        self._seen = Seen({})
        self._picture: PictureReader | None = None

    def seen(self, world: World, chart: Chart) -> Seen:
        own = world.own
        sheets = own.hexes.base, own.paths, own.barriers, own.terrains, world.procedure
        sources = _sources(world, chart)
        old = self._sources if self._sheets == sheets else {}
        changed = {
            name for name in {*sources, *self._read} if old.get(name, 0) != sources.get(name)
        }
        if changed:
            self._sheets = None  # So that an interrupt here leaves nothing half read in use.
            self._seen = self._updated(world, chart, changed)
            self._sheets, self._sources = sheets, sources
        return self._seen._replace(picture=self._seen_picture(world, SeenCells(self._seen.chunks)))

    def _updated(self, world: World, chart: Chart, changed: set[Cell]) -> Seen:
        for name in changed:
            mask = chart.seen.masks.get(name, 0)
            self._read[name] = _read(world, CellSet(Map({name: mask})), chart.crossed)
        self._read = {n: each for n, each in self._read.items() if n in chart.seen.masks}
        cells, old = SeenCells(self._read), self._seen
        chunks = dict(old.chunks)
        # A link needs both its hexes, and the other may be in the next chunk.
        for name in {near for each in changed for near in disk(each, 1)}:
            read = self._read.get(name)
            if read and read.land:
                links = tuple(sorted({link for end, link in read.leaving if end in cells}))
                if (chunk := KnownChunk(read.land, links)) != chunks.get(name):
                    chunks[name] = chunk
            else:
                chunks.pop(name, None)
        gone = [each for name, each in old.chunks.items() if each is not chunks.get(name)]
        new = [each for name, each in chunks.items() if each is not old.chunks.get(name)]
        lands = ({x for each in part for x in each.land.values()} for part in (gone, new))
        all_links = ({x for each in part for x in each.links} for part in (gone, new))
        return Seen(
            chunks,
            _replaced(old.land, lambda land: label_order(land.hex), *lands),
            _replaced(old.links, attrgetter("kind", "hexes", "name", "barrier"), *all_links),
            _looks(world, set().union(*(each.terrains for each in self._read.values()))),
        )

    def _seen_picture(self, world: World, cells: Mapping[Cell, Land]) -> KnownPicture | None:
        if not (picture := world.players_picture):
            self._picture = None
            return None
        # Most campaigns have no picture, and start sooner without this.
        from hexnb.for_players.seen_picture import PictureReader

        if not (reader := self._picture) or reader.picture != picture:
            self._picture = None  # Its pixels go before the next are read.
            reader = self._picture = PictureReader(picture)
        return reader.seen(cells)


def _replaced(
    ordered: tuple[T, ...], key: Callable[[T], Any], old: set[T], new: set[T]
) -> tuple[T, ...]:
    """A sorted list with `old` taken out and `new` put in. A watch changes only a few."""
    if len(old ^ new) > len(ordered) // 100:
        return tuple(sorted(set(ordered) - old | new, key=key))
    items = list(ordered)
    for each in old - new:
        del items[bisect_left(items, key(each), key=key)]
    for each in new - old:
        insort(items, each, key=key)
    return tuple(items)


def _sources(world: World, chart: Chart) -> dict[Cell, Hashable]:
    edited = defaultdict(set)
    for cell, edit in world.own.hexes.edits.items():
        edited[chunk_of(cell)].add((cell, edit and (edit.terrain, edit.name)))
    crossed = chart.crossed.masks
    return {
        name: (mask, crossed.get(name), frozenset(edited.get(name, ())))
        for name, mask in chart.seen.masks.items()
    }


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
        for start, end in chain(pairwise(record.hexes), pairwise(record.hexes[::-1])):
            if start in land:
                a, b = sorted((land[start].hex, world.grid.label(end)))
                leaving.append((end, Link(kind, (a, b), name, type(record) is Barrier)))
    return _Chunk(land, set(words), leaving)
