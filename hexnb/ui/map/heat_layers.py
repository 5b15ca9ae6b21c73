"""A heat map on the map widget. Its work grows with the view, not the map."""

from collections.abc import Hashable, Mapping
from functools import partial
from typing import Any

from ipyleaflet import ImageOverlay

from hexnb.drawing.ground import draw_lines
from hexnb.drawing.heat import OVER_ART, OVER_PICTURE, Heat, draw_heat, draw_heat_numbers
from hexnb.drawing.overview import Block, Overview
from hexnb.drawing.scene import Scene, Tile
from hexnb.grid import Cell
from hexnb.markup.data_urls import data_url
from hexnb.ui.map.overlays import OverlayImage, OverlayPool, svg_url
from hexnb.ui.map.viewport import Viewport

HEAT_PANES = ("heat", "readings")


class HeatLayers:
    def __init__(self) -> None:
        self.heat: Heat | None = None
        self.picked: Cell | None = None
        """The hex whose value the legend gives."""
        self._pools = [OverlayPool(pane) for pane in HEAT_PANES]

    @property
    def layers(self) -> list[ImageOverlay]:
        return [layer for pool in self._pools for layer in pool.layers]

    def show(
        self, viewport: Viewport, scene: Scene, tiles: Mapping[Cell, Tile], far: Overview | None
    ) -> None:
        """From `far` off it is drawn in that overview's blocks, and otherwise on these `tiles`."""
        colours: dict[Hashable, OverlayImage] = {}
        readings: dict[Hashable, OverlayImage] = {}
        if (heat := self.heat) and far:
            for block in far.blocks(viewport.view.box, viewport.view.pixels):
                drawn = heat, far.land(block).tobytes()
                colours[block] = OverlayImage(
                    far.box(block), drawn, partial(_block, far, block, heat)
                )
        elif heat:
            cells, plane, frame = list(tiles), viewport.plane, viewport.frame
            colours["near"] = OverlayImage(
                frame, (heat, cells), lambda: svg_url(draw_heat(plane, heat, cells), frame)
            )
            # The colours hide the roads and rivers, which often explain them.
            land = [tile._replace(marks=()) for tile in tiles.values()], scene.shows_lines
            source = heat, cells, land, viewport.detail, viewport.theme
            readings["near"] = OverlayImage(
                frame, source, partial(_readings, viewport, scene, heat, cells)
            )
        for pool, pictures in zip(self._pools, (colours, readings), strict=True):
            pool.show(pictures)

    def legend(self, scene: Scene) -> dict[str, Any]:
        if not (heat := self.heat):
            return {}
        *colours, no_value = heat.scale.colours
        return {
            "title": heat.heading,
            "colours": colours,
            "no_value": no_value,
            "ticks": [list(tick) for tick in heat.scale.ticks()],
            "reading": heat.reading(self.picked) if self.picked else "",
            "opacity": OVER_PICTURE if scene.picture else OVER_ART,
        }


def _block(overview: Overview, block: Block, heat: Heat) -> str:
    return data_url(overview.png(block, heat.look(block, overview.land(block))))


def _readings(viewport: Viewport, scene: Scene, heat: Heat, cells: list[Cell]) -> str:
    numbers = draw_heat_numbers(viewport.plane, heat, cells) if viewport.detail.numbers else ""
    return svg_url(draw_lines(scene, cells, viewport.theme) + numbers, viewport.frame)
