"""The players' map. It is made from a `PlayerView` alone."""

from collections import defaultdict
from dataclasses import replace
from functools import cache
from itertools import chain

from hexnb.drawing.scene import Edge, Ground, Mark, Party, Pin, Scene, Stretch, Tile
from hexnb.drawing.seen_picture import SeenPicture
from hexnb.grid import Cell, CellSet, disk
from hexnb.players import PlayerView
from hexnb.players.known import Expedition, Place

_UNSEEN = Ground("unseen", "#e9e4d6")
"""Under a place that is known of, in land that isn't."""


def prominence(place: Place) -> int:
    """Sorts first the name that best labels a hex: `Ashby`, then `The Mill`, then `A well`."""
    return {"the": 1, "a": 2, "an": 2}.get(place.name.partition(" ")[0].lower(), 0)


def player_scene(view: PlayerView) -> Scene:
    """Empty if the map isn't shared."""
    known, chart = view.known, view.known.map
    if not chart:
        return Scene(view.grid, {}, title=known.name)
    cell = cache(view.grid.parse)
    marks: dict[str, list[Mark]] = defaultdict(list)
    for place in sorted(known.places, key=prominence):
        if place.hex:
            # A feature's tier is the GM's, so what stands out is where the party has been.
            marks[place.hex].append(Mark(place.name, "major" if place.visited else "minor"))
    ways: dict[tuple[str, str], dict[Cell, None]] = defaultdict(dict)
    paths: dict[str, tuple[Stretch, ...]] = defaultdict(tuple)
    barriers: dict[str, tuple[Edge, ...]] = defaultdict(tuple)
    for link in chart.links:
        for here, there in (link.hexes, link.hexes[::-1]):
            if link.barrier:
                barriers[here] += (Edge(link.kind, cell(there)),)
            elif link.kind in {"road", "river"}:
                ways[link.kind, here][cell(there)] = None
            else:
                paths[here] += (Stretch(link.kind, cell(there)),)
    grounds = {name: Ground(name, look.colour, look.glyph) for name, look in chart.looks}
    tiles = {cell(hex): Tile(_UNSEEN, marks=tuple(here)) for hex, here in marks.items()}
    for land in chart.land:
        roads, rivers = (tuple(ways.get((kind, land.hex), ())) for kind in ("road", "river"))
        here_marks = tuple(marks.get(land.hex, ()))
        tiles[cell(land.hex)] = Tile(grounds[land.terrain], land.name, here_marks, roads, rivers)
    for hex in paths.keys() | barriers.keys():
        tiles[cell(hex)] = tiles[cell(hex)]._replace(paths=paths[hex], barriers=barriers[hex])
    pins = [Pin(cell(note.hex), "note", note.text) for note in chart.notes]
    pins += [Pin(cell(rumor.pin), "rumor", rumor.text) for rumor in known.rumors if rumor.pin]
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
        pictured = {land.hex for land in chart.land}.difference(chart.picture.beyond)
        picture = SeenPicture(view.grid, chart.picture.pieces, map(cell, pictured))
    return Scene(
        view.grid,
        tiles,
        crossed=CellSet().adding(cell(land.hex) for land in chart.land if land.crossed),
        party=party,
        pins=pins,
        title=known.name,
        hex_miles=chart.hex_miles,
        for_players=True,
        picture=picture,
    )


def route_scene(view: PlayerView, trip: Expedition) -> Scene:
    """The land around an expedition's route, which is drawn as the party's trail."""
    scene = player_scene(view)
    route = [view.grid.parse(hex) for hex in chain(*trip.route)]
    near = {other for each in set(route) for other in disk(each, 2)}
    return replace(
        scene,
        tiles={cell: tile for cell, tile in scene.tiles.items() if cell in near},
        party=Party(route[-1], trail=route) if route else None,
        pins=(),
        title=trip.title,
    )
