"""A scene as overlays: its picture, land, heat map, places and pieces."""

from collections.abc import Sequence
from dataclasses import replace

from ipyleaflet import ImageOverlay

from hexnb.drawing.geometry import Box
from hexnb.drawing.legend import entries
from hexnb.drawing.overview import Overview
from hexnb.drawing.palette import Theme
from hexnb.drawing.scene import Scene
from hexnb.grid import Cell
from hexnb.ui.map.chunk_cache import ChunkCache
from hexnb.ui.map.heat_layers import HEAT_PANES, HeatLayers
from hexnb.ui.map.overlays import Overlay, OverlayPool, svg_url
from hexnb.ui.map.picture_layers import PICTURE_PANES, PictureLayers
from hexnb.ui.map.viewport import Viewport, tiles_at

_ON_TOP = ("ways", "tracks", "highlights", "places", "labels", "pins", "party")
PANES = (*PICTURE_PANES, "ground", *HEAT_PANES, *_ON_TOP)
"""From the bottom up."""
_SWATCH = Box(-52, -52, 52, 52)


class SceneLayers:
    def __init__(self) -> None:
        self.heat = HeatLayers()
        self.patched: Sequence[Cell] = ()
        """The hexes that are drawn over their chunks, which show them out of date."""
        self._picture, self._chunks = PictureLayers(), ChunkCache()
        self._ground, self._places = OverlayPool("ground"), OverlayPool("places")
        self._single = {pane: Overlay(pane) for pane in ("ways", "tracks", "pins", "party")}
        self._overview: Overview | None = None

    @property
    def layers(self) -> list[ImageOverlay]:
        single = [overlay.layer for overlay in self._single.values()]
        pooled = [*self._places.layers, *self._picture.layers, *self.heat.layers]
        return [*self._ground.layers, *single, *pooled]

    def forget_grid(self) -> None:
        self._overview = self.heat.heat = None

    def show(self, viewport: Viewport, scene: Scene, density: float, most_patched: int) -> None:
        """`density` is the screen's pixels to a CSS pixel."""
        self._picture.show(viewport, scene, density)
        # The land and the names read the same tiles, which a GM's scene works out when asked.
        in_view = replace(scene, tiles=tiles_at(scene, viewport.chunk_cells))
        ground, self.patched = self._chunks.pictures(viewport, in_view, most_patched)
        far = self._overview_of(scene, viewport.theme) if viewport.view.is_far else None
        cells = viewport.far_cells(far) if far else viewport.cells
        self._single["party"].show(viewport.party(scene))
        self._ground.show(viewport.far_ground(far) if far else ground)
        self.heat.show(viewport, scene, tiles_at(scene, cells) if self.heat.heat else {}, far)
        # Patched hexes are drawn with the tracks, and would cover a heat map.
        self._single["tracks"].show(viewport.tracks(scene, () if self.heat.heat else self.patched))
        self._single["ways"].show(viewport.far_ways(far) if far and scene.shows_lines else None)
        near = viewport.detail.numbers and not far
        self._places.show(
            viewport.near_places(in_view) if near else viewport.far_places(scene, cells)
        )
        self._single["pins"].show(viewport.pins(scene))

    def legend(self, viewport: Viewport, scene: Scene) -> list[list[str]]:
        """The words and the picture's URL for each kind of thing in view."""
        far = self._overview_of(scene, viewport.theme) if viewport.view.is_far else None
        tiles = tiles_at(scene, viewport.far_cells(far) if far else viewport.cells)
        keys = entries(scene, tiles.values(), viewport.theme, far.grounds if far else ())
        return [[name, svg_url(key, _SWATCH)] for name, key in keys]

    def extent(self, scene: Scene, theme: Theme) -> Box:
        """All of the land and its picture."""
        boxes = [self._overview_of(scene, theme).extent]
        boxes += [scene.picture.extent] if scene.picture else []
        return Box.around(corner for box in boxes for corner in (box[:2], box[2:]))

    def _overview_of(self, scene: Scene, theme: Theme) -> Overview:
        self._overview = self._overview or Overview(scene.grid)
        self._overview.follow(scene, theme)
        return self._overview
