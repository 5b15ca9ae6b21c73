"""Decides which pictures a view of a scene needs. Its work grows with the view, not the map."""

from collections.abc import Hashable, Iterable, Sequence
from functools import cached_property, partial
from itertools import islice

from hexnb.drawing.geometry import RADIUS, plane_of
from hexnb.drawing.ground import Detail, draw_far_ways, draw_ground
from hexnb.drawing.highlights import Highlight, draw_highlight
from hexnb.drawing.overview import Block, Overview
from hexnb.drawing.palette import Theme
from hexnb.drawing.pieces import draw_pieces, draw_tracks
from hexnb.drawing.places import draw_far_places, draw_places, is_place
from hexnb.drawing.scene import Scene, Tile
from hexnb.grid import Cell, Grid
from hexnb.widgets.map.overlays import Picture, png_url, svg_url
from hexnb.widgets.map.view import USUAL_PIXELS, View

_MOST_LANDMARKS = 150
_MOST_HIGHLIGHTED_FROM_AFAR = 1500


class Lens:
    """One view of a grid, which lasts through any number of scenes."""

    def __init__(self, grid: Grid, view: View, theme: Theme) -> None:
        self.plane, self.view, self.theme = plane_of(grid), view, theme
        self.detail = Detail.at(view.pixels)
        self.scale = 1 if self.detail.numbers else 0.85 * USUAL_PIXELS / view.pixels
        """How much to enlarge names and pieces, so that they can still be read."""
        self.chunks = [] if view.is_far else view.chunks(self.plane)
        # Snapped, so that a short pan leaves the pictures that span the view as they are.
        step = round(200 * RADIUS / view.pixels)
        self.frame = view.box.grown(step / 2).snapped(step)
        self._landmarks: Sequence[Cell] = ()
        self._notable: list[Cell] = []

    @cached_property
    def cells(self) -> list[Cell]:
        return [cell for chunk in sorted(self.chunks) for cell in self.plane.chunk(chunk).cells]

    def _picture(self, body: str) -> Picture:
        return Picture(self.frame, body, partial(svg_url, body, self.frame))

    def ground(self, scene: Scene) -> dict[Hashable, Picture]:
        pictures: dict[Hashable, Picture] = {}
        for name in self.chunks:
            chunk = self.plane.chunk(name)
            if any(tiles := list(map(scene.tiles.get, chunk.cells))):
                tiles += map(scene.tiles.get, chunk.rim)
                seen = None if scene.seen is None else scene.seen.masks.get(name, 0)
                source = tiles, seen, scene.crossed.masks.get(name), self.theme, self.detail
                draw = partial(self._chunk_url, scene, name)
                pictures[name] = Picture(chunk.box, (scene.grid, source), draw)
        return pictures

    def _chunk_url(self, scene: Scene, name: Cell) -> str:
        cells, rim, box = self.plane.chunk(name)
        return svg_url(draw_ground(scene, cells, rim, self.theme, self.detail), box)

    def far_ground(self, overview: Overview) -> dict[Hashable, Picture]:
        def url(block: Block, look: bytes) -> str:
            return png_url(overview.png(block, look))

        looks = {b: overview.look(b) for b in overview.blocks(self.view.box, self.view.pixels)}
        return {
            b: Picture(overview.box(b), look, partial(url, b, look)) for b, look in looks.items()
        }

    def far_ways(self, overview: Overview) -> Picture | None:
        frame, pixels, ways = self.frame, self.view.pixels, overview.ways

        def url() -> str:
            return svg_url(draw_far_ways(self.plane, ways, frame, pixels), frame)

        return Picture(frame, (ways, pixels), url) if pixels >= 4 else None

    def far_cells(self, overview: Overview) -> list[Cell]:
        """The most notable places in view."""
        if overview.landmarks is not self._landmarks:
            self._landmarks = overview.landmarks
            inside = (c for c in overview.landmarks if self.frame.holds(self.plane.point(c)))
            self._notable = list(islice(inside, _MOST_LANDMARKS))
        return self._notable

    def places(self, tiles: Iterable[tuple[Cell, Tile]]) -> Picture:
        places = [(cell, tile) for cell, tile in tiles if is_place(tile)]

        def url() -> str:
            if self.detail.numbers:
                return svg_url(draw_places(self.plane, places), self.frame)
            return svg_url(draw_far_places(self.plane, places, self.scale), self.frame)

        return Picture(self.frame, (self.plane, places, self.scale), url)

    def tracks(self, scene: Scene) -> Picture:
        return self._picture(draw_tracks(scene, self.scale))

    def pieces(self, scene: Scene) -> Picture:
        return self._picture(draw_pieces(scene, self.frame, self.scale))

    def highlight(self, highlight: Highlight) -> Picture:
        shown = self.cells
        if self.view.is_far:
            few = len(highlight.cells) <= _MOST_HIGHLIGHTED_FROM_AFAR
            shown = sorted(highlight.cells) if few else []
        if self.view.pixels < 18:
            highlight = highlight._replace(labels={})
        return self._picture(draw_highlight(self.plane, highlight, shown, self.scale))
