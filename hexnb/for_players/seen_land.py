"""The land that the party has seen. Only the chunks that have changed are read again."""

from bisect import bisect_left, insort
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import chain, pairwise
from operator import attrgetter
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from PIL import ImageColor

from hexnb.grid import Cell, CellSet, chunk_cells, chunk_of, disk, label_order
from hexnb.grid.offset import Offset
from hexnb.persistent import Map
from hexnb.players.chunks import KnownChunk
from hexnb.players.known import KnownPicture, Land, Link, Look
from hexnb.rules.knowledge import public_kind, public_terrain
from hexnb.rules.state import Belief, Chart, SeenLayer
from hexnb.world import Hex, Path, World
from hexnb.world.records import Barrier

if TYPE_CHECKING:
    from hexnb.for_players.seen_picture import PictureReader

T = TypeVar("T")


class _EdgeToFog(NamedTuple):
    """A barrier or a step of a path, from a seen hex to one that may be unseen."""

    start: Cell
    end: Cell
    layer: str
    link: Link


class _ReadChunk(NamedTuple):
    land: dict[Cell, Land]
    terrains: set[str]
    """The GM's own words for them."""
    leaving: list[_EdgeToFog]


class SeenCells(Mapping[Cell, Land]):
    """The chunks' land as one mapping."""

    def __init__(self, chunks: Mapping[Cell, KnownChunk | _ReadChunk]) -> None:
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
        self._read: dict[Cell, _ReadChunk] = {}
        self._seen = Seen({})
        self._picture: PictureReader | None = None

    def seen(self, world: World, chart: Chart, belief: Belief | None) -> Seen:
        own = world.own
        sheets = own.hexes.base, own.paths, own.barriers, own.terrains, world.procedure
        sources = _sources(world, chart, belief)
        old = self._sources if self._sheets == sheets else {}
        changed = {name for name, _ in old.items() ^ sources.items()}
        changed |= self._read.keys() - sources.keys()
        if changed:
            self._sheets = None  # So that an interrupt here leaves nothing half read in use.
            self._seen = self._updated(world, chart, belief, changed)
            self._sheets, self._sources = sheets, sources
        picture = self._seen_picture(world, SeenCells(self._seen.chunks), belief)
        return self._seen._replace(picture=picture)

    def _updated(
        self, world: World, chart: Chart, belief: Belief | None, changed: set[Cell]
    ) -> Seen:
        for name in changed:
            self._read[name] = _read(world, chart, belief.layers if belief else (), name)
        self._read = {n: each for n, each in self._read.items() if n in chart.seen.masks}
        cells, old = SeenCells(self._read), self._seen
        chunks = dict(old.chunks)
        # A link needs both its hexes, and the other may be in the next chunk.
        for name in {near for each in changed for near in disk(each, 1)}:
            read = self._read.get(name)
            if read and read.land:
                links = tuple(
                    sorted({step.link for step in read.leaving if _is_shown(step, cells, belief)})
                )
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

    def _seen_picture(
        self, world: World, cells: Mapping[Cell, Land], belief: Belief | None
    ) -> KnownPicture | None:
        if not (picture := world.players_picture):
            self._picture = None
            return None
        # Most campaigns have no picture, and start sooner without this.
        from hexnb.for_players.seen_picture import PictureReader

        if not (reader := self._picture) or reader.picture != picture:
            self._picture = None  # Its pixels go before the next are read.
            reader = self._picture = PictureReader(picture)
        return reader.seen(cells, belief)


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


def _sources(world: World, chart: Chart, belief: Belief | None) -> dict[Cell, Hashable]:
    edited = defaultdict(set)
    for cell, edit in world.own.hexes.edits.items():
        edited[chunk_of(cell)].add((cell, edit and (edit.terrain, edit.name)))
    edits = {name: frozenset(each) for name, each in edited.items()}
    crossed = dict(chart.crossed.masks.items())
    sources: dict[Cell, Hashable] = {
        name: (mask, crossed.get(name), edits.get(name)) for name, mask in chart.seen.masks.items()
    }
    for layer in belief.layers[1:] if belief else ():
        for name, mask in layer.seen.masks.items():
            first = belief and belief.layers[0].seen.masks.get(name)
            true_edits = tuple(map(edits.get, _true_chunks(layer.offset, name)))
            sources[name] = sources[name], first, layer.id, mask, true_edits
    return sources


@lru_cache(4096)
def _true_chunks(offset: Offset, chunk: Cell) -> list[Cell]:
    return sorted({chunk_of(offset.true_of(cell)) for cell in chunk_cells(chunk)})


def _looks(world: World, terrains: set[str]) -> tuple[tuple[str, Look], ...]:
    shown = {
        (t.name, f"#{bytes(ImageColor.getrgb(t.colour)[:3]).hex()}", t.glyph)
        for t in (public_terrain(world, name) for name in terrains)
    }
    return tuple({name: Look(colour, glyph) for name, colour, glyph in sorted(shown)}.items())


def _read(world: World, chart: Chart, layers: Sequence[SeenLayer], name: Cell) -> _ReadChunk:
    cells, read = list(_within(chart.seen, name)), _ReadChunk({}, set(), [])
    hexes: dict[Cell, Hex | None] = dict.fromkeys(cells)
    for layer in (*layers,) or (None,):
        if layer:
            true = {cell: layer.offset.true_of(cell) for cell in _within(layer.seen, name)}
        else:
            true = dict(zip(cells, cells, strict=True))
        hexes |= {cell: world.own.hexes.get(source) for cell, source in true.items()}
        # The first layer is the map from before the veer, so it is read as when not astray.
        moved = layer if layer and layer is not layers[0] else None
        read.leaving.extend(_leaving(world, true, moved))
    read.terrains.update(hex.terrain for hex in hexes.values() if hex)
    words = {terrain: public_terrain(world, terrain).name for terrain in read.terrains}
    for cell, hex in hexes.items():
        if hex:
            label = hex.label if hex.cell == cell else world.grid.label(cell)
            crossed = cell in chart.crossed
            read.land[cell] = Land(label, words[hex.terrain], hex.name, crossed)
    return read


def _within(cells: CellSet, chunk: Cell) -> CellSet:
    mask = cells.masks.get(chunk)
    return CellSet(Map({chunk: mask})) if mask else CellSet()


def _leaving(
    world: World, true: Mapping[Cell, Cell], layer: SeenLayer | None
) -> Iterator[_EdgeToFog]:
    """`true` has some hexes of the players' map, each with the hex whose land is drawn there."""
    drawn, own = {source: cell for cell, source in true.items()}, world.own
    paths = {path.id: path for cell in drawn for path in own.paths.under(cell)}
    barriers = {each.key: each for cell in drawn for each in own.barriers.under(cell)}
    records: list[Path | Barrier] = [*paths.values(), *barriers.values()]
    for record in records:
        kind: Any = public_kind(record)
        for source, beyond in chain(pairwise(record.hexes), pairwise(record.hexes[::-1])):
            if start := drawn.get(source):
                end = layer.offset.believed_of(beyond) if layer else beyond
                a, b = sorted(map(world.grid.label, (start, end)))
                link = Link(kind, (a, b), record.seen_as, type(record) is Barrier)
                yield _EdgeToFog(start, end, layer.id if layer else "", link)


def _is_shown(step: _EdgeToFog, cells: SeenCells, belief: Belief | None) -> bool:
    """An edge is drawn as it was last seen with both its hexes."""
    if not (step.start in cells and step.end in cells):
        return False
    layer = belief and belief.layer_at(step.start, step.end)
    return not belief or bool(layer and layer.id == step.layer)
