"""Decides which pictures a view of a scene needs. Its work grows with the view, not the map."""

from collections.abc import Hashable, Sequence
from functools import cached_property, partial

from hexnb.drawing.geometry import RADIUS, plane_of
from hexnb.drawing.ground import Detail, draw_ground
from hexnb.drawing.highlights import Highlight, draw_highlight
from hexnb.drawing.overview import Block, Overview
from hexnb.drawing.palette import Theme
from hexnb.drawing.pieces import draw_pieces, draw_tracks
from hexnb.drawing.places import draw_far_places, draw_places, is_place
from hexnb.drawing.scene import Scene, Tile
from hexnb.drawing.survey import landmarks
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

    def tiles(self, scene: Scene) -> list[tuple[Cell, Tile]]:
        cells = self._landmarks(scene) if self.view.is_far else self.cells
        return [(cell, tile) for cell in cells if (tile := scene.tiles.get(cell))]

    def _landmarks(self, scene: Scene) -> Sequence[Cell]:
        inside = [cell for cell in landmarks(scene) if self.frame.holds(self.plane.point(cell))]
        return inside[:_MOST_LANDMARKS]

    def places(self, scene: Scene) -> Picture:
        places = [(cell, tile) for cell, tile in self.tiles(scene) if is_place(tile)]

        def url() -> str:
            if self.detail.numbers:
                return svg_url(draw_places(self.plane, places), self.frame)
            return svg_url(draw_far_places(self.plane, places, self.scale), self.frame)

        return Picture(self.frame, (scene.grid, places, self.scale), url)

    def tracks(self, scene: Scene) -> Picture:
        return self._picture(draw_tracks(scene, self.scale))

    def pieces(self, scene: Scene) -> Picture:
        return self._picture(draw_pieces(scene, self.frame, self.scale))

    def highlight(self, highlight: Highlight) -> Picture:
        shown = self.cells
        if self.view.is_far:
            few = len(highlight.cells) <= _MOST_HIGHLIGHTED_FROM_AFAR
            shown = sorted(highlight.cells) if few else []
        if not self.detail.numbers and self.view.pixels < 18:
            highlight = highlight._replace(labels={})
        return self._picture(draw_highlight(self.plane, highlight, shown, self.scale))
