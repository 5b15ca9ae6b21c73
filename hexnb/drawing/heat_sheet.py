"""A heat map on one sheet, with its legend, at about the size of a notebook's cell."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from hexnb.drawing import art
from hexnb.drawing.backdrop import draw_backdrop, svg_image
from hexnb.drawing.geometry import RADIUS, Box, plane_of
from hexnb.drawing.ground import Detail, draw_far_ways, draw_ground, draw_lines
from hexnb.drawing.heat import OVER_ART, OVER_PICTURE, Heat, draw_heat, draw_heat_numbers
from hexnb.drawing.heat_scale import LEVELS, NO_VALUE
from hexnb.drawing.lettering import fit
from hexnb.drawing.overview import Block, Overview
from hexnb.drawing.palette import LIGHT
from hexnb.drawing.pieces import draw_party, party_point
from hexnb.drawing.places import draw_far_places, draw_places, places_among
from hexnb.drawing.scene import Scene
from hexnb.drawing.whole_map import terrain_array
from hexnb.grid import CellSet
from hexnb.markup.data_urls import data_url

_WIDTH, _LEAST_WIDTH, _HEIGHT, _LEGEND_HEIGHT = 900, 440, 760, 78
_LARGEST_HEX, _SMALLEST_DRAWN, _SMALLEST_NUMBERED = 44, 8, 18
"""Radii in pixels. Smaller hexes than are drawn one by one go into a bitmap."""
_MARGIN_HEXES, _MOST_LANDMARKS = 3, 60
_GREY = '<filter id="hx-grey"><feColorMatrix type="saturate" values="0"/></filter>'


class HeatSheet:
    """It shows the hexes that the heat names, and a few around them."""

    def __init__(self, scene: Scene, heat: Heat) -> None:
        self._scene = scene = replace(scene, seen=None, crossed=CellSet())
        self._heat, self._plane, self._overview = heat, plane_of(scene.grid), Overview(scene.grid)
        self._overview.follow(scene, LIGHT)
        self._land = self._overview.extent
        if len(named := heat.positions * self._plane.pitch):
            around = Box(*named.min(axis=0).tolist(), *named.max(axis=0).tolist())
            self._land = around.grown(2 * RADIUS * _MARGIN_HEXES).within(self._land)
        fits = min(_WIDTH / self._land.width, _HEIGHT / self._land.height)
        self._zoom = min(fits, _LARGEST_HEX / RADIUS)
        self._pixels = self._zoom * RADIUS

    def svg(self, enlarged: float = 1) -> str:
        land, zoom = self._land, self._zoom
        width, height = max(round(land.width * zoom), _LEAST_WIDTH), round(land.height * zoom)
        view = " ".join(f"{n:.10g}" for n in (land.left, land.top, land.width, land.height))
        place = f'x="{(width - land.width * zoom) / 2:.1f}" width="{land.width * zoom:.1f}"'
        body = (
            f'<rect width="100%" height="100%" fill="{LIGHT.paper}"/>{_GREY}'
            f'<svg {place} height="{height}" viewBox="{view}">{self._map(enlarged)}</svg>'
            + art.group(f'transform="translate({width / 2} {height})"', self._legend())
        )
        box = Box(0, 0, width, height + _LEGEND_HEIGHT)
        size = f'width="{box.width * enlarged:.0f}" height="{box.height * enlarged:.0f}"'
        label = f'role="img" aria-label="{art.escaped(self._heat.heading or "Heat map")}"'
        return art.document(body, box, f"{size} {label}")

    def _map(self, enlarged: float) -> str:
        scene, heat, plane, land = self._scene, self._heat, self._plane, self._land
        pixels, overview, tips = self._pixels, self._overview, ""
        if pixels >= _SMALLEST_DRAWN:
            cells = self._cells()
            ground = draw_ground(scene, cells, (), LIGHT, Detail.at(pixels)._replace(numbers=False))
            colours, lines = draw_heat(plane, heat, cells), draw_lines(scene, cells, LIGHT)
            lines += draw_heat_numbers(plane, heat, cells) if pixels >= _SMALLEST_NUMBERED else ""
            tips = "".join(
                f'<path d="{plane.hexagons([plane.spot(cell)])}">'
                f"<title>{art.escaped(heat.reading(cell))}</title></path>"
                for cell in cells
            )
        else:
            inside = (cell for cell in overview.landmarks if land.holds(plane.point(cell)))
            cells = [cell for cell, _ in zip(inside, range(_MOST_LANDMARKS), strict=False)]
            ground = self._bitmap(overview.look, enlarged)
            colours = self._bitmap(lambda block: heat.look(block, overview.land(block)), enlarged)
            shows_ways = scene.shows_lines and pixels >= 4
            lines = draw_far_ways(plane, overview.ways, land, pixels) if shows_ways else ""
        if scene.picture:
            ground = draw_backdrop(scene.picture, land, self._zoom * enlarged, LIGHT.paper) + ground
        places = places_among(scene, ((cell, scene.tiles[cell]) for cell in cells), LIGHT)
        near, scale, party = Detail.at(pixels).numbers, max(28 / pixels, 1), scene.party
        return (
            art.group('filter="url(#hx-grey)"', ground)
            + art.group(f'opacity="{OVER_PICTURE if scene.picture else OVER_ART}"', colours)
            + lines
            + (draw_places(plane, places) if near else draw_far_places(plane, places, land, scale))
            + (draw_party(scene, party, party_point(scene, party), scale) if party else "")
            + art.group('fill="none" pointer-events="all"', tips)
        )

    def _cells(self) -> list[str]:
        positions, box = terrain_array(self._scene).positions, self._land.grown(2 * RADIUS)
        points = positions * self._plane.pitch
        near = np.unique(positions[((points >= box[:2]) & (points <= box[2:])).all(axis=1)], axis=0)
        cells = (self._scene.grid.cell(*position) for position in near.tolist())
        return [cell for cell in cells if cell in self._scene.tiles]

    def _bitmap(self, look: Callable[[Block], bytes], enlarged: float) -> str:
        overview, images = self._overview, []
        for block in overview.blocks(self._land, self._pixels * enlarged):
            url = data_url(overview.png(block, look(block)))
            images.append(svg_image(url, overview.box(block)))
        return "".join(images)

    def _legend(self) -> str:
        scale, left, length = self._heat.scale, -196, 297
        title = fit(self._heat.heading, 15, _LEAST_WIDTH - 40, 1)
        boxes = [
            f'<rect x="{left + n * length / LEVELS:g}" y="32" width="{length / LEVELS}" '
            f'height="14" fill="{colour}"/>'
            for n, colour in enumerate(scale.colours[:LEVELS])
        ]
        boxes.append(f'<rect x="150" y="32" width="28" height="14" fill="{NO_VALUE}"/>')
        marks = [(left + share * length, text) for share, text in scale.ticks()]
        return art.group(
            f'font-family="{art.SANS}" font-size="12" fill="{LIGHT.ink}"',
            art.text(title.lines[0], (0, 22), f'font-size="{title.size:.0f}" font-weight="bold"')
            + art.group('shape-rendering="crispEdges"', "".join(boxes))
            + art.stroke("".join(f"M{x:.1f} 46v4" for x, _ in marks), LIGHT.ink, 1)
            + "".join(art.text(text, (x, 63)) for x, text in [*marks, (164, "no value")]),
        )
