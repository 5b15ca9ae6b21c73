"""A whole map on one sheet, as SVG or PNG. The same scene always gives the same bytes."""

import math
from dataclasses import replace

from hexnb.drawing import art
from hexnb.drawing.backdrop import draw_backdrop
from hexnb.drawing.geometry import RADIUS, Box, plane_of
from hexnb.drawing.ground import Detail, draw_ground
from hexnb.drawing.legend import entries, scale_bar
from hexnb.drawing.lettering import fit
from hexnb.drawing.palette import DARK, LIGHT, Theme
from hexnb.drawing.picture_fog import draw_picture_fog
from hexnb.drawing.pieces import draw_party, draw_pins, draw_tracks, party_point, pinned_cells
from hexnb.drawing.places import draw_far_places, draw_places, places_among
from hexnb.drawing.scene import Scene
from hexnb.errors import HexnbError
from hexnb.grid import CellSet
from hexnb.progress import begin, track

MAX_PIXELS = 40_000_000
_MOST_PICTURE_PIXELS = 16_000_000
"""Of a map on a picture, which compresses far less well than hexnb's art."""
_PRINT_PIXELS = 140
_LEAST_PICTURE_PIXELS = 70
"""Enlarging a picture adds only bytes, but the names that are drawn on it must be legible."""
_SCREEN_SCALE = 0.4
_ENTRY_WIDTH, _ENTRY_HEIGHT = 510, 92


def to_svg(
    scene: Scene,
    *,
    title: bool = True,
    legend: bool = True,
    scale: bool = True,
    fog: bool = True,
    dark: bool = False,
) -> str:
    """The whole map, uncropped. Over each hex lies an unpainted shape with `data-hex="0507"`.

    With `fog=False`, unseen and crossed hexes are drawn like any other.
    """
    sheet = _MapSheet(scene, title, legend, scale, fog, dark)
    return sheet.svg(_SCREEN_SCALE, sheet.picture() + sheet.map() + sheet.targets())


def to_png(
    scene: Scene,
    *,
    hex_pixels: int | None = None,
    title: bool = True,
    legend: bool = True,
    scale: bool = True,
    fog: bool = True,
    dark: bool = False,
) -> bytes:
    """As `to_svg`, with `hex_pixels` from one hex's centre to the next.

    That is 140 unless given, or on a picture its own, from 70 to 140. It is less if the PNG would
    pass 40 million pixels, or 16 on a picture. What would be too small to make out is left off.
    """
    # Only now, as the players' viewer has neither resvg nor fontTools.
    from hexnb.drawing.raster import stamped_png, svg_to_png

    sheet = _MapSheet(scene, title, legend, scale, fog, dark)
    across = RADIUS * math.sqrt(3)
    most = max(int(across * math.sqrt(MAX_PIXELS / sheet.box.width / sheet.box.height)), 1)
    if hex_pixels is not None and not 1 <= hex_pixels <= most:
        raise HexnbError(
            f"hex_pixels can be 1 to {most} for this map, since a PNG has at most "
            f"{MAX_PIXELS:,} pixels. For more detail, export it as SVG."
        )
    usual = most
    if scene.picture:
        own = max(round(scene.picture.resolution * across), _LEAST_PICTURE_PIXELS)
        usual = min(own, int(most * math.sqrt(_MOST_PICTURE_PIXELS / MAX_PIXELS)))
    zoom = (hex_pixels or min(max(usual, 1), _PRINT_PIXELS)) / across
    land = sheet.map(zoom * RADIUS)
    if not scene.picture:
        size, paper = sheet.size(zoom), sheet.theme.paper
        if png := stamped_png(land + sheet.margins, sheet.box, size, paper):
            return png
    # The picture is already at the PNG's scale, and smoothing it again is half of the work.
    svg = sheet.svg(zoom, art.group('image-rendering="optimizeSpeed"', sheet.picture(zoom)) + land)
    begin("Painting the map")
    return svg_to_png(svg)


class _MapSheet:
    def __init__(
        self, scene: Scene, title: bool, legend: bool, scale: bool, fog: bool, dark: bool
    ) -> None:
        in_order = track("Reading the hexes", sorted(scene.tiles))
        self.tiles = {cell: scene.tiles[cell] for cell in in_order}
        begin("Drawing the map")
        scene = replace(scene, tiles=self.tiles)
        self.scene = scene if fog else replace(scene, seen=None, crossed=CellSet())
        self.theme: Theme = DARK if dark else LIGHT
        self.plane = plane_of(scene.grid)
        party = [scene.party.cell, *scene.party.trail] if scene.party else []
        cells = sorted({*self.tiles, *party, *pinned_cells(scene)})
        self.spots = [self.plane.spot(cell) for cell in cells]
        points = [(spot.x, spot.y) for spot in self.spots] or [(0, 0)]
        self.land = self.box = Box.around(points).grown(RADIUS + 30)
        if scene.picture and not scene.for_players and (title or legend or scale):
            # With the picture's own title and key, unless the map is a small part of it.
            whole = scene.picture.extent.within(self.land.grown(self.land.width + self.land.height))
            corners = [self.land[:2], self.land[2:], whole[:2], whole[2:]]
            self.land = self.box = Box.around(corners).snapped(1)
        self.margins = self._margins(title and bool(scene.title), legend, scale)

    def _margins(self, title: bool, legend: bool, scale: bool) -> str:
        """Draws what goes above and below the land, and makes room for it."""
        if not (title or legend or scale):
            return ""
        # Lettering keeps pace with a large map, which is looked at from further off.
        size = max(1, self.land.width / 3200)
        width = max(self.land.width / size, 2 * _ENTRY_WIDTH + 80)
        above, below, depth = "", "", 0.0
        if title:
            words = fit(self.scene.title, 96, width - 120, 1)
            above = art.text(words.lines[0], (width / 2, -30), f'font-size="{words.size:.0f}"')
        if scale:
            length, miles = scale_bar(self.scene, 450 * size)
            half, hex_miles = length / size / 2, self.scene.hex_miles
            bar = f"M{width / 2 - half:.0f} 14v16h{2 * half:.0f}v-16"
            below += art.stroke(bar, self.theme.ink, 4)
            below += art.text(
                miles + f" · {hex_miles:g} to a hex" * (hex_miles > 0), (width / 2, 76)
            )
            depth += 110
        if legend:
            keys = list(entries(self.scene, self.tiles.values(), self.theme))
            columns = int((width - 80) // _ENTRY_WIDTH)
            rows, left = math.ceil(len(keys) / columns), (width - columns * _ENTRY_WIDTH) / 2
            for n, (name, picture) in enumerate(keys):
                x, y = (
                    left + n // rows * _ENTRY_WIDTH + 50,
                    depth + (n % rows + 0.5) * _ENTRY_HEIGHT,
                )
                words = fit(name, 38, _ENTRY_WIDTH - 100, 2)
                below += art.group(f'transform="translate({x:.0f} {y:.0f})scale(.85)"', picture)
                corner = x + 60, y - words.box((0, 0)).height / 2
                below += art.group('text-anchor="start"', words.draw(corner))
            depth += rows * _ENTRY_HEIGHT + 40
        left = self.land.middle[0] - width * size / 2
        top, bottom = self.land.top - title * 150 * size, self.land.bottom + depth * size
        self.box = Box(left, top, left + width * size, bottom).snapped(1)
        placed = (
            art.group(f'transform="translate({left:.0f} {y})scale({size:.4f})"', part)
            for y, part in ((self.land.top, above), (self.land.bottom, below))
        )
        pen = f'font-family="{art.SERIF}" font-size="38" fill="{self.theme.ink}"'
        return art.group(pen, "".join(placed))

    def picture(self, zoom: float | None = None) -> str:
        """At `zoom` pixels to a unit, or else at its own resolution, within a limit."""
        if not (picture := self.scene.picture):
            return ""
        most = math.sqrt(_MOST_PICTURE_PIXELS / self.land.width / self.land.height)
        scale = zoom or min(max(picture.resolution, _SCREEN_SCALE), most)
        fog = draw_picture_fog(self.scene, self.land, self.theme)
        left, top, width, height = *self.land[:2], self.land.width, self.land.height
        box = f'x="{left}" y="{top}" width="{width}" height="{height}"'
        cropped = art.group('clip-path="url(#hx-land)"', fog)
        clip = f'<clipPath id="hx-land"><rect {box}/></clipPath>'
        return draw_backdrop(picture, self.land, scale, self.theme.paper) + clip + cropped

    def map(self, pixels: float = RADIUS) -> str:
        """For hexes of this radius in pixels."""
        scene, party, detail = self.scene, self.scene.party, Detail.at(pixels)
        places = places_among(scene, self.tiles.items(), self.theme)
        scale = 1 if detail.numbers else 36 / pixels
        return (
            draw_ground(scene, list(self.tiles), (), self.theme, detail)
            + draw_tracks(scene, scale)
            + (
                draw_places(self.plane, places)
                if detail.numbers
                else draw_far_places(self.plane, places, self.land, scale)
            )
            + draw_pins(scene, self.land, self.theme, scale)
            + (draw_party(scene, party, party_point(scene, party), scale) if party else "")
        )

    def targets(self) -> str:
        shape = self.plane.hexagon()
        shapes = (f'<path data-hex="{s.label}" d="M{s.x} {s.y}{shape}"/>' for s in self.spots)
        return art.group('fill="none" pointer-events="all"', "".join(shapes))

    def size(self, zoom: float) -> tuple[int, int]:
        return max(int(self.box.width * zoom), 1), max(int(self.box.height * zoom), 1)

    def svg(self, zoom: float, body: str) -> str:
        box = self.box
        paper = (
            f'<rect x="{box.left}" y="{box.top}" width="{box.width}" height="{box.height}" '
            f'fill="{self.theme.paper}"/>'
        )
        size = 'width="{}" height="{}"'.format(*self.size(zoom))
        label = f'role="img" aria-label="{art.escaped(self.scene.title or "Map")}"'
        return art.document(paper + body + self.margins, box, f"{size} {label}")
