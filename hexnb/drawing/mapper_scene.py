"""The Mapper's work as parts of a scene, for the players' map and the GM's alike."""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache

from hexnb.drawing.geometry import Box, plane_of
from hexnb.drawing.player_tiles import parse_label
from hexnb.drawing.scene import Ground, Pin, PlayerSketch, Scene, Tile
from hexnb.grid import Grid
from hexnb.players.mapper_work import OWN_COLOURS, Drawing, Note, OwnMap
from hexnb.words import join

_OWN_TILES = {name: Tile(Ground(name, colour, name)) for name, colour in OWN_COLOURS.items()}


def _signed(note: Note) -> str:
    """The author goes first, where it outlasts the shortening of a long note."""
    return f"{note.author}: {note.text}" if note.author else note.text


def note_pins(grid: Grid, notes: Iterable[Note]) -> list[Pin]:
    return list(_note_pins(grid, tuple(notes)))


@lru_cache(4)
def _note_pins(grid: Grid, notes: tuple[Note, ...]) -> list[Pin]:
    return [Pin(parse_label(grid, note.hex), "note", _signed(note)) for note in notes]


def sketches(grid: Grid, drawings: Iterable[Drawing]) -> list[PlayerSketch]:
    return list(_sketches(grid, tuple(drawings)))


@lru_cache(4)
def _sketches(grid: Grid, drawings: tuple[Drawing, ...]) -> list[PlayerSketch]:
    return [_sketch(grid, drawing) for drawing in drawings]


@lru_cache(3000)
def _sketch(grid: Grid, drawing: Drawing) -> PlayerSketch:
    middles = {hex: plane_of(grid).point(parse_label(grid, hex)) for hex in drawing.hexes}
    points = tuple((middles[hex][0] + x, middles[hex][1] + y) for hex, x, y in drawing.points)
    cells = tuple(parse_label(grid, hex) for hex in middles)
    return PlayerSketch(drawing.style, points, drawing.author, cells, Box.around(points))


def with_mapper_work(scene: Scene, notes: Iterable[Note], drawings: Iterable[Drawing]) -> Scene:
    pins = [*scene.pins, *note_pins(scene.grid, notes)]
    return replace(scene, pins=pins, sketches=sketches(scene.grid, drawings))


@lru_cache(2)
def own_map_scene(own: OwnMap, name: str) -> Scene:
    """It has no party, since nothing ties it to where the party is. `name` is the campaign's."""
    painters = join(sorted({each.author for each in own.painted}))
    tiles = {parse_label(own.grid, each.hex): _OWN_TILES[each.terrain] for each in own.painted}
    title = f"{name}, as mapped by {painters}" if painters else name
    scene = Scene(own.grid, tiles, title=title, hex_miles=0, for_players=True)
    return with_mapper_work(scene, own.notes, own.drawings)
