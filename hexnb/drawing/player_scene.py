"""The players' map. It is made from a `PlayerView` alone."""

from dataclasses import replace
from functools import partial
from itertools import chain

from hexnb.drawing.mapper_scene import note_pins, own_map_scene, sketches
from hexnb.drawing.player_tiles import PlayerTiles, parse_label
from hexnb.drawing.scene import Party, Pin, Scene
from hexnb.drawing.seen_picture import SeenPicture
from hexnb.grid import disk
from hexnb.players import PlayerView
from hexnb.players.expedition import Expedition


def player_scene(view: PlayerView, tiles: PlayerTiles | None = None) -> Scene:
    """If the map isn't shared, the Mapper's own. `tiles` are this view's, if already made."""
    known, chart = view.known, view.known.map
    if not chart:
        return own_map_scene(known.own_map, known.name)
    cell, tiles = partial(parse_label, view.grid), tiles or PlayerTiles(view)
    pins = note_pins(view.grid, chart.notes)
    pins += [Pin(cell(rumor.pin), "rumor", rumor.text) for rumor in known.rumors if rumor.pin]
    pins += [Pin(cell(each.hex), "differs", each.text) for each in chart.differences]
    party = Party(
        cell(chart.party),
        cell(chart.origin) if chart.origin else None,
        chart.progress,
        chart.cost,
        trail=[cell(hex) for hex in chain(*chart.trail)],
        last_known=known.astray,
    )
    picture = None
    if chart.picture:
        seen = set().union(*(chunk.land for chunk in view.chunks.values()))
        pictured = seen.difference(map(cell, chart.picture.beyond))
        picture = SeenPicture(view.grid, chart.picture.pieces, pictured)
    return Scene(
        view.grid,
        tiles,
        crossed=tiles.crossed,
        party=party,
        pins=pins,
        title=known.name,
        hex_miles=chart.hex_miles,
        for_players=True,
        picture=picture,
        sketches=sketches(view.grid, chart.drawings),
    )


def route_scene(view: PlayerView, trip: Expedition) -> Scene:
    """The land around an expedition's route, which is drawn as the party's trail."""
    scene = player_scene(view)
    route = [view.grid.parse(hex) for hex in chain(*trip.route)]
    near = {other for each in set(route) for other in disk(each, 2)}
    return replace(
        scene,
        tiles={cell: scene.tiles[cell] for cell in sorted(near) if cell in scene.tiles},
        party=Party(route[-1], trail=route) if route else None,
        pins=(),
        sketches=(),
        title=trip.title,
    )
