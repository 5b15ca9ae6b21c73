"""Decides which pictures a view of a scene needs. Its work grows with the view, not the map."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import replace
from functools import cached_property, partial
from itertools import islice

from hexnb.drawing.geometry import RADIUS, Box, plane_of
from hexnb.drawing.ground import Detail, draw_far_ways, draw_ground
from hexnb.drawing.highlights import Highlight, draw_far_highlight, draw_highlight
from hexnb.drawing.overview import Block, Overview
from hexnb.drawing.palette import Theme
from hexnb.drawing.pieces import (
    Pinned,
    draw_party,
    draw_pins,
    draw_tracks,
    party_point,
    pinned_cells,
    pinned_within,
)
from hexnb.drawing.places import DrawnPlace, draw_far_places, draw_places, places_among
from hexnb.drawing.scene import Scene, Tile
from hexnb.grid import Cell, Grid
from hexnb.markup.data_urls import data_url
from hexnb.ui.map.overlays import OverlayImage, svg_url
from hexnb.ui.map.view import USUAL_PIXELS, MapView

_NAME_REACH = 1.25 * RADIUS
_MOST_LANDMARKS = 150
_MOST_OUTLINED_FROM_AFAR = 600
_LARGEST_GRID_FROM_AFAR = 3000


def tiles_at(scene: Scene, cells: Iterable[Cell]) -> dict[Cell, Tile]:
    return {cell: tile for cell in cells if (tile := scene.tiles.get(cell))}


class Viewport:
    """One view of a grid, which lasts through any number of scenes."""

    def __init__(self, grid: Grid, view: MapView, theme: Theme) -> None:
        self.plane, self.view, self.theme = plane_of(grid), view, theme
        self.detail = Detail.at(view.pixels)
        self.scale = 1 if self.detail.numbers else 0.85 * USUAL_PIXELS / view.pixels
        """How much to enlarge names and pieces, so that they can still be read."""
        self.chunks = [] if view.is_far else view.chunks(self.plane)
        # Snapped, so that a short pan leaves the pictures that span the view as they are.
        step = round(200 * RADIUS / view.pixels)
        self.frame = view.box.grown(step / 2).snapped(step).snapped(RADIUS)
        self._landmarks: Sequence[Cell] = ()
        self._notable: list[Cell] = []
        self._pinned: object = None
        self._in_view = Pinned([], [], [])
        self._pins_source: object = None
        self._pins_picture: OverlayImage | None = None

    @cached_property
    def cells(self) -> list[Cell]:
        """Those of its chunks' cells that could show in the frame."""
        near, plane = self.frame.grown(1.5 * RADIUS), self.plane
        cells = (cell for chunk in sorted(self.chunks) for cell in plane.chunk(chunk).cells)
        return [cell for cell in cells if near.holds(plane.point(cell))]

    @cached_property
    def chunk_cells(self) -> set[Cell]:
        """Every cell that its chunks' pictures depend on."""
        chunks = map(self.plane.chunk, self.chunks)
        return {cell for chunk in chunks for cell in (*chunk.cells, *chunk.rim)}

    def _picture(self, body: str, cells: Iterable[Cell], reach: float = 0) -> OverlayImage | None:
        """No larger than it takes to reach beyond these cells, since size costs a browser time."""
        if not body:
            return None
        around = Box.around(map(self.plane.point, cells)).grown(reach + 2 * RADIUS * self.scale)
        if not around.meets(self.frame):
            return None
        # Cropped only when it is far larger than the view, as a new crop must be sent again.
        huge = max(around.width, around.height) > 2 * max(self.frame.width, self.frame.height)
        box = (around.within(self.frame) if huge else around).snapped(RADIUS)
        return OverlayImage(box, body, partial(svg_url, body, box))

    def far_ground(self, overview: Overview) -> dict[Hashable, OverlayImage]:
        def url(block: Block, look: bytes) -> str:
            return data_url(overview.png(block, look))

        looks = {b: overview.look(b) for b in overview.blocks(self.view.box, self.view.pixels)}
        return {
            b: OverlayImage(overview.box(b), look, partial(url, b, look))
            for b, look in looks.items()
        }

    def far_ways(self, overview: Overview) -> OverlayImage | None:
        frame, pixels, ways = self.frame, self.view.pixels, overview.ways

        def url() -> str:
            return svg_url(draw_far_ways(self.plane, ways, frame, pixels), frame)

        return OverlayImage(frame, (ways, pixels), url) if pixels >= 4 else None

    def far_cells(self, overview: Overview) -> list[Cell]:
        """The most notable places in view."""
        if overview.landmarks is not self._landmarks:
            self._landmarks = overview.landmarks
            inside = (c for c in overview.landmarks if self.frame.holds(self.plane.point(c)))
            self._notable = list(islice(inside, _MOST_LANDMARKS))
        return self._notable

    def near_places(self, scene: Scene) -> dict[Hashable, OverlayImage]:
        """A picture for each chunk, so that a find or a pan sends only a few names."""

        def url(places: list[DrawnPlace], box: Box) -> str:
            return svg_url(draw_places(self.plane, places), box)

        pictures: dict[Hashable, OverlayImage] = {}
        for name in self.chunks:
            tiles = tiles_at(scene, self.plane.chunk(name).cells)
            if places := places_among(scene, tiles.items(), self.theme):
                middles = Box.around(self.plane.point(place.cell) for place in places)
                box = middles.grown(_NAME_REACH).snapped(RADIUS)
                pictures[name] = OverlayImage(box, (self.plane, places), partial(url, places, box))
        return pictures

    def far_places(self, scene: Scene, cells: Iterable[Cell]) -> dict[Hashable, OverlayImage]:
        """One picture, since enlarged names compete for room."""
        places = places_among(scene, tiles_at(scene, cells).items(), self.theme)

        def url() -> str:
            return svg_url(draw_far_places(self.plane, places, self.frame, self.scale), self.frame)

        return {"far": OverlayImage(self.frame, (self.plane, places, self.scale), url)}

    def tracks(self, scene: Scene, patched: Sequence[Cell]) -> OverlayImage | None:
        """With the hexes that are patched over their chunks, as both change with each watch."""
        rim = [other for cell in patched for other in scene.grid.neighbours(cell)]
        body = draw_ground(scene, patched, rim, self.theme, self.detail)
        if not (party := scene.party):
            return self._picture(body, patched)
        cells = [*patched, *party.trail, party.cell, party.believed or party.cell]
        return self._picture(body + draw_tracks(scene, self.scale), cells, party.sight * 175)

    def pins(self, scene: Scene) -> OverlayImage | None:
        """Drawn again only if those in view change, or the hexes that their words lie on."""
        if (pinned := (scene.pins, scene.sketches)) != self._pinned:
            self._pinned, self._in_view = pinned, pinned_within(scene, self.frame)
        pins, sketches, around = self._in_view
        source = pins, sketches, [(scene.tiles.get(cell), scene.fog(cell)) for cell in around]
        if source != self._pins_source:
            scene = replace(scene, pins=pins, sketches=sketches)
            body = draw_pins(scene, self.frame, self.theme, self.scale)
            self._pins_source, self._pins_picture = source, self._picture(body, pinned_cells(scene))
        return self._pins_picture

    def party(self, scene: Scene) -> OverlayImage | None:
        """Drawn at the origin and then put in place, so that most moves send no new picture."""
        if not scene.party:
            return None
        body, reach = draw_party(scene, scene.party, (0, 0), self.scale), 60 * self.scale
        box = Box.around([party_point(scene, scene.party)]).grown(reach)
        return OverlayImage(
            box, (body, reach), partial(svg_url, body, Box(0, 0, 0, 0).grown(reach))
        )

    def highlight(self, highlight: Highlight) -> OverlayImage | None:
        cells, labels = highlight.cells, highlight.labels if self.view.pixels >= 18 else {}
        highlight, frame = highlight._replace(labels=labels), self.frame
        if not self.view.is_far:
            shown = [cell for cell in self.cells if cell in cells or cell in labels]
        elif len(cells) <= (
            _LARGEST_GRID_FROM_AFAR if highlight.as_grid else _MOST_OUTLINED_FROM_AFAR
        ):
            shown = sorted(cells)
        else:
            body = draw_far_highlight(self.plane, highlight, frame, self.view.pixels)
            body += draw_highlight(self.plane, highlight, (), self.scale)
            return OverlayImage(frame, body, partial(svg_url, body, frame))
        body = draw_highlight(self.plane, highlight, shown, self.scale)
        return self._picture(body, [*shown, *highlight.route])
