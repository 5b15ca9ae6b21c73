"""The land on the players' page, in patches. Only those that have changed are drawn again.

A patch is one line of the page, named by a hash of itself. So the table's server can leave out
those that a browser already has, and the browser can put aside those that are out of sight.
"""

import hashlib
import json
import re
import threading
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from functools import cache, lru_cache
from itertools import product
from typing import Any, NamedTuple, TypeAlias

from hexnb.drawing import art
from hexnb.drawing.backdrop import svg_image
from hexnb.drawing.geometry import RADIUS, Box, plane_of
from hexnb.drawing.ground import Detail, draw_ground
from hexnb.drawing.palette import LIGHT
from hexnb.drawing.picture_fog import draw_picture_fog
from hexnb.drawing.places import draw_places, places_among
from hexnb.drawing.player_scene import player_scene
from hexnb.drawing.scene import Scene, Tile
from hexnb.drawing.seen_picture import square
from hexnb.grid import CellSet, Grid
from hexnb.players import PlayerView
from hexnb.players.known import (
    Known,
    KnownMap,
    Land,
    Link,
    Look,
    Meeting,
    Note,
    PicturePiece,
    Place,
    Rumor,
)
from hexnb.viewer.panels import hex_words

PATCH = re.compile(rb'<(?:g data-patch|img data-picture)="(\w+)"')
"""How a patch's line begins. A handout's is left out in the same way."""

_SIDE = 12
_SYMBOL = re.compile(r'<use href="[^"]+"')

Pair: TypeAlias = tuple[int, int]
Filed: TypeAlias = dict[Pair, tuple[list[str], list[Any]]]
"""For each patch, hexes side by side with what is known of them."""


class LandPicture(NamedTuple):
    ground: bytes
    places: bytes
    box: Box
    """Around the centres of its hexes."""
    symbols: frozenset[str]
    samples: frozenset[Tile]
    """A tile of each kind that the map's key would list."""
    crossed: CellSet


class LandPictures:
    """One grid's patches as they were last drawn, and what each was drawn from."""

    def __init__(self, grid: Grid) -> None:
        self._grid, self._plane = grid, plane_of(grid)
        self._patch_of = cache(self._locate)
        self._drawing = threading.Lock()
        self._last: tuple[dict[str, Look], Filed, dict[Pair, LandPicture]] = {}, {}, {}

    def _locate(self, label: str) -> Pair:
        column, row = self._grid.read(label)
        return column // _SIDE, row // _SIDE

    def draw(self, known: Known, chart: KnownMap) -> tuple[list[LandPicture], Scene]:
        """Every patch, and a scene with enough land to draw the party and the pins over."""
        filed, looks = self._file(known, chart), dict(chart.looks)
        with self._drawing:
            old_looks, old, patches = self._last
            if any(old_looks.get(name, look) != look for name, look in looks.items()):
                old, patches = {}, {}
            # A coast depends on the hexes next to it, which may be in another patch.
            stale = _around(key for key in {*old, *filed} if old.get(key) != filed.get(key))
            patches = {
                key: self._patch(known, filed, key) if key in stale else patches[key]
                for key in sorted(filed)
            }
            self._last = looks, filed, patches
        pinned = [note.hex for note in chart.notes] + [r.pin for r in known.rumors if r.pin]
        marked = {chart.party, *pinned, *(hex for leg in chart.trail for hex in leg)}
        near = self._excerpt(known, filed, _around(map(self._grid.read, marked)))
        scene = player_scene(PlayerView(replace(near, rumors=known.rumors)))
        return list(patches.values()), scene

    def _file(self, known: Known, chart: KnownMap) -> Filed:
        filed: Filed = defaultdict(lambda: ([], []))
        patch_of = self._patch_of

        def put(labels: Iterable[str | None], records: Iterable[object]) -> None:
            for label, record in zip(labels, records, strict=True):
                if label:
                    hexes, known_of = filed[patch_of(label)]
                    hexes.append(label)
                    known_of.append(record)

        for records in (chart.land, known.places, chart.notes, known.encounters):
            put([record.hex for record in records], records)
        for end in (0, 1):
            put([link.hexes[end] for link in chart.links], chart.links)
        put([rumor.pin for rumor in known.rumors], known.rumors)
        if chart.picture:
            beyond, labels = set(chart.picture.beyond), [land.hex for land in chart.land]
            put(labels, [label not in beyond for label in labels])
        # What is said of the party's hex depends on who is out, and whether they are astray.
        put([chart.party, chart.origin], [(known.astray, known.party), "origin"])
        return dict(filed)

    def _excerpt(self, known: Known, filed: Filed, positions: set[Pair]) -> Known:
        """What is known of the hexes in some columns and rows, and of the party."""
        assert known.map
        wanted = {self._grid.spell(*position) for position in positions}
        found: dict[type, list[Any]] = defaultdict(list)
        for key in sorted({(c // _SIDE, r // _SIDE) for c, r in positions} & filed.keys()):
            for label, record in zip(*filed[key], strict=True):
                if label in wanted:
                    found[type(record)].append(record)
        land, notes = tuple(found[Land]), tuple(found[Note])
        links = tuple(sorted({link for link in found[Link] if wanted.issuperset(link.hexes)}))
        trail = tuple(leg for leg in known.map.trail if wanted.issuperset(leg))
        return replace(
            known,
            map=replace(known.map, land=land, notes=notes, links=links, trail=trail),
            places=tuple(found[Place]),
            rumors=tuple(found[Rumor]),
            encounters=tuple(found[Meeting]),
            people=(),
            handouts=(),
        )

    def _patch(self, known: Known, filed: Filed, key: Pair) -> LandPicture:
        plane, spans = self._plane, (range(n * _SIDE - 1, (n + 1) * _SIDE + 1) for n in key)
        excerpt = self._excerpt(known, filed, {(c, r) for c, r in product(*spans)})
        scene, words = player_scene(PlayerView(excerpt)), hex_words(excerpt)
        cells = {label: self._grid.parse(label) for label in sorted(set(filed[key][0]))}
        tiles = {cell: scene.tiles[cell] for cell in cells.values() if cell in scene.tiles}
        ground = draw_ground(scene, list(tiles), scene.tiles.keys() - tiles, LIGHT, Detail())
        places = draw_places(plane, places_among(scene, tiles.items(), LIGHT))
        hexes = {label: [*plane.point(cell), words[label]] for label, cell in cells.items()}
        told = json.dumps(hexes, ensure_ascii=False, separators=(",", ":"))
        box = Box.around(map(plane.point, cells.values()))
        crossed = CellSet().adding(cell for cell in tiles if cell in scene.crossed)
        ground += draw_picture_fog(replace(scene, crossed=crossed), box, LIGHT)
        return LandPicture(
            _line(box, ground, f" data-hexes='{_quoted(told)}'"),
            _line(box, places) if places else b"",
            box,
            frozenset(_SYMBOL.findall(ground + places)),
            frozenset(map(_sample, tiles.values())),
            crossed,
        )


atlas_of = lru_cache(2)(LandPictures)


def picture_lines(chart: KnownMap) -> list[bytes]:
    """Each piece of the players' picture is a patch too."""
    return list(map(_picture_line, chart.picture.pieces)) if chart.picture else []


@lru_cache(2000)
def _picture_line(piece: PicturePiece) -> bytes:
    box = square(piece.column, piece.row)
    return _line(box, svg_image(f"data:image/webp;base64,{piece.webp}", box))


def _around(middles: Iterable[Pair]) -> set[Pair]:
    return {(a + da, b + db) for a, b in middles for da in (-1, 0, 1) for db in (-1, 0, 1)}


def _quoted(text: str) -> str:
    """For an attribute in single quotes, where JSON's many double ones can stay as they are."""
    return art.escaped(text).replace("&#34;", '"')


def _line(box: Box, body: str, more: str = "") -> bytes:
    reach = " ".join(map(str, box.grown(2 * RADIUS)))
    rest = f' data-box="{reach}"{more}>{body}</g>\n'.encode()
    return b'<g data-patch="%s"%s' % (hashlib.sha256(rest).hexdigest()[:20].encode(), rest)


def _sample(tile: Tile) -> Tile:
    marks = tuple(mark._replace(name="") for mark in tile.marks)
    sample = Tile(tile.ground, "", marks, ("",) * bool(tile.roads), ("",) * bool(tile.rivers))
    if tile.paths or tile.barriers:
        paths = tuple(path._replace(to="") for path in tile.paths)
        return sample._replace(
            paths=paths, barriers=tuple(b._replace(to="") for b in tile.barriers)
        )
    return sample
