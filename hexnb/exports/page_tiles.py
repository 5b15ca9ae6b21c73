"""The land on the players' page, as tiles. Only those that have changed are drawn again.

A tile is one line of SVG, the same in the offline page and over the socket. Level 0 is a chunk in
full. Any other level is a block of the coarse overview, that many hexes across.
"""

import json
from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from functools import lru_cache

import h3
import numpy as np

from hexnb.drawing import art
from hexnb.drawing.backdrop import svg_image
from hexnb.drawing.chunks import chunk_tiles, draw_chunk, pictured_mask
from hexnb.drawing.geometry import RADIUS, Box, plane_of
from hexnb.drawing.ground import Detail, draw_far_ways
from hexnb.drawing.overview import Block, Overview
from hexnb.drawing.palette import LIGHT
from hexnb.drawing.picture_fog import draw_picture_fog
from hexnb.drawing.pieces import draw_pins
from hexnb.drawing.places import draw_far_places, draw_places, places_among
from hexnb.drawing.player_scene import player_scene
from hexnb.drawing.player_tiles import ChunkTiles, PlayerTiles
from hexnb.drawing.scene import Pin, PlayerSketch
from hexnb.drawing.seen_picture import square
from hexnb.grid import Cell, CellSet, Grid, chunk_of
from hexnb.markup.data_urls import data_url
from hexnb.persistent import Map
from hexnb.players import PlayerView
from hexnb.players.known import PicturePiece
from hexnb.players.mapper_work import OWN_MIDDLE
from hexnb.progress import track
from hexnb.viewer.panels import land_words

LEVELS = (32, 64, 128, 256)

_FEW_CHUNKS = 16
"""A page gets so small a map whole, and can then pan anywhere while it is out of touch."""
_MOST_CHUNKS_WITHOUT_OVERVIEW = 60
_MOST_IN_VIEW = 250
_CHUNK_REACH = 9 * RADIUS
_BLOCK_RADIUS_PIXELS = 256 / 1.5
"""A hex's radius in a block's picture, times the block's level."""
_NAME_PIXELS = 30


class PageTiles:
    """One grid's tiles as they were last drawn. It is for one thread at a time."""

    def __init__(self, grid: Grid) -> None:
        self.grid, self._plane = grid, plane_of(grid)
        self._land: PlayerTiles | None = None
        self._overview: Overview | None = None
        self._drawn: dict[Hashable, tuple[object, dict[str, str]]] = {}
        self._inputs: dict[Cell, object] = {}
        self._pins: dict[Cell, list[Pin | PlayerSketch]] = {}

    def show(self, view: PlayerView) -> None:
        self._picture = view.known.map.picture if view.known.map else None
        self._land = PlayerTiles(view, self._land)
        self._chunks, self.scene = self._land.chunks, player_scene(view, self._land)
        pinned, self._pins = self._pins.keys(), defaultdict(list)
        for pin in self.scene.pins:
            self._pins[chunk_of(pin.cell)].append(pin)
        for mark in (each for each in self.scene.sketches if len(each.points) == 1):
            self._pins[chunk_of(mark.cells[0])].append(mark)
        if self._land.reshaped:
            corners = [at for c in self._chunks.values() for at in (c.bounds[:2], c.bounds[2:])]
            self._bounds = [Box.around(corners)] if corners else []
        if self._land.reshaped or pinned != self._pins.keys():
            self._names = sorted(self._chunks.keys() | self._pins.keys())
            self._middles = np.array(list(map(self._plane.chunk_middle, self._names)))
        self._blocks: dict[Block, dict[str, str]] = {}
        self.levels = LEVELS if len(self._names) > _MOST_CHUNKS_WITHOUT_OVERVIEW else ()

    def extent(self) -> Box:
        """Around all that is on the map."""
        scene, (across, down) = self.scene, self._plane.pitch
        loose = [pin.cell for pin in scene.pins] + ([scene.party.cell] if scene.party else [])
        boxes = list(self._bounds)
        boxes += [Box.around(map(self.grid.position, loose))] if loose else []
        for box in (sketch.box for sketch in scene.sketches):
            boxes.append(
                Box(box.left / across, box.top / down, box.right / across, box.bottom / down)
            )
        # A blank map opens on its middle.
        boxes = boxes or [Box.around([self.grid.read(OWN_MIDDLE)]).grown(3)]
        left, top, right, bottom = zip(*boxes, strict=True)
        box = Box(min(left) * across, min(top) * down, max(right) * across, max(bottom) * down)
        return Box(*map(round, box.grown(1.8 * RADIUS)))

    def tiles(self, level: int, within: Box | None = None) -> dict[str, str]:
        """By name. Without a box, those of the whole map."""
        if level and level not in self.levels:
            return {}
        if level:
            return self._far(level, within or self.extent())
        names = self._names
        if within and len(names) > _FEW_CHUNKS:
            names = self._near(within.grown(_CHUNK_REACH))
        pieces = self._picture.pieces if self._picture else ()
        tiles: dict[str, str] = {}
        for piece in pieces:
            if not within or within.meets(square(piece.column, piece.row)):
                tiles |= _picture_tile(piece)
        for name in track("Drawing the players' map", names):
            tiles |= self._chunk(name)
        return tiles

    def _near(self, box: Box) -> list[Cell]:
        (inside,) = np.nonzero(((self._middles >= box[:2]) & (self._middles <= box[2:])).all(1))
        nearest = np.argsort(np.hypot(*(self._middles[inside] - box.middle).T))[:_MOST_IN_VIEW]
        return [self._names[n] for n in inside[nearest]]

    def _kept(
        self, key: Hashable, source: object, draw: Callable[[], dict[str, str]]
    ) -> dict[str, str]:
        if key not in self._drawn or self._drawn[key][0] != source:
            self._drawn[key] = source, draw()
        return self._drawn[key][1]

    def _chunk(self, name: Cell) -> dict[str, str]:
        own, pins = self._chunks.get(name), self._pins.get(name, [])
        beyond = self._picture and self._picture.beyond
        # Comparing these is quick. Only when they differ are the hexes themselves compared.
        inputs = own, pins, beyond, list(map(self._chunks.get, _neighbours(name)))
        if inputs == self._inputs.get(name):
            return self._drawn[name][1]
        around = chunk_tiles(self.scene, name), pictured_mask(self.scene, name)
        tiles = self._kept(name, (own, pins, around), lambda: self._draw_chunk(name, own, pins))
        self._inputs[name] = inputs
        return tiles

    def _draw_chunk(
        self, name: Cell, own: ChunkTiles | None, pinned: list[Pin | PlayerSketch]
    ) -> dict[str, str]:
        pins = [each for each in pinned if isinstance(each, Pin)]
        marks = [each for each in pinned if isinstance(each, PlayerSketch)]
        crossed = CellSet(own.crossed if own else Map())
        scene = replace(self.scene, crossed=crossed, pins=pins, sketches=marks)
        box = self._plane.chunk(name).box
        reach = box.grown(2 * RADIUS)
        tiles = _tile(name, "pins", 0, reach, draw_pins(scene, reach, LIGHT))
        if own:
            ground = draw_chunk(scene, name, LIGHT, Detail()) + draw_picture_fog(scene, box, LIGHT)
            words = land_words(own.known.land.values(), own.known.links)
            text = json.dumps(words, ensure_ascii=False, separators=(",", ":"), sort_keys=True)
            # In single quotes, JSON's many double ones can stay as they are.
            hexes = " data-hexes='{}'".format(art.escaped(text).replace("&#34;", '"'))
            places = draw_places(self._plane, places_among(scene, own.tiles.items(), LIGHT))
            tiles |= _tile(name, "ground", 0, box, ground or " ", hexes)
            tiles |= _tile(name, "marks", 0, reach, places)
        return tiles

    def _far(self, level: int, within: Box) -> dict[str, str]:
        overview = self._overview = self._overview or Overview(self.grid)
        if not self._blocks:
            overview.follow(replace(self.scene, picture=None), LIGHT)
        blocks = list(overview.blocks(within, _BLOCK_RADIUS_PIXELS / level))
        if missing := [block for block in blocks if block not in self._blocks]:
            filed: dict[Block, list[ChunkTiles]] = defaultdict(list)
            for chunk in filter(None, map(self._chunks.get, self._names)):
                column, row = (int(n // level * level) for n in chunk.bounds[:2])
                filed[Block(column, row, level)].append(chunk)
            for block in missing:
                self._blocks[block] = self._block(overview, block, filed[block])
        return {name: line for block in blocks for name, line in self._blocks[block].items()}

    def _block(
        self, overview: Overview, block: Block, chunks: Sequence[ChunkTiles]
    ) -> dict[str, str]:
        name, look, box = "{}_{}_{}".format(*block), overview.look(block), overview.box(block)

        def ground() -> dict[str, str]:
            if not any(look):
                return {}
            url = data_url(overview.png(block, look))
            return _tile(name, "ground", block.side, box, svg_image(url, box))

        def marks() -> dict[str, str]:
            pixels, reach = _BLOCK_RADIUS_PIXELS / block.side, box.grown(4 * _CHUNK_REACH)
            ways = [way for chunk in chunks for way in chunk.ways if block.side == LEVELS[0]]
            tiles = ((cell, chunk.tiles[cell]) for chunk in chunks for _, cell in chunk.landmarks)
            places = places_among(replace(self.scene, picture=None), tiles, LIGHT)
            body = draw_far_ways(self._plane, ways, reach, pixels)
            body += draw_far_places(self._plane, places, reach, _NAME_PIXELS / pixels)
            return _tile(name, "marks", block.side, reach, body)

        return self._kept(block, look, ground) | self._kept((block, "marks"), chunks, marks)


@lru_cache(25_000)
def _neighbours(chunk: Cell) -> list[Cell]:
    return sorted(h3.grid_ring(chunk, 1))


@lru_cache(2000)
def _picture_tile(piece: PicturePiece) -> dict[str, str]:
    box = square(piece.column, piece.row)
    image = svg_image(f"data:image/webp;base64,{piece.webp}", box)
    return _tile(f"{piece.column}_{piece.row}", "picture", 0, box, image)


def _tile(
    place: str, layer: str, level: int, box: Box, body: str, more: str = ""
) -> dict[str, str]:
    """tiles.js reads the first four attributes without parsing the line, and so in this order."""
    name, edges = f"{layer}-{place}", " ".join(str(round(edge)) for edge in box)
    head = f'data-tile="{name}" data-layer="{layer}" data-level="{level}" data-box="{edges}"'
    return {name: f"<g {head}{more}>{body}</g>"} if body else {}
