"""A scene's picture on the map: the pieces in view, a thumbnail under them, and fog over them."""

import math
from collections.abc import Hashable
from functools import lru_cache, partial

from ipyleaflet import ImageOverlay

from hexnb.drawing.backdrop import Backdrop, piece_boxes, piece_url
from hexnb.drawing.geometry import RADIUS, Box
from hexnb.drawing.picture_fog import draw_picture_fog
from hexnb.drawing.scene import Scene
from hexnb.ui.map.overlays import OverlayImage, OverlayPool, svg_url
from hexnb.ui.map.view import USUAL_PIXELS
from hexnb.ui.map.viewport import Viewport

PICTURE_PANES = ("thumbnail", "picture", "fog")
_THUMBNAIL_PIXELS = 600
_MOST_ENLARGED = 2.5
"""Beyond this, the browser's own enlarging looks no worse."""
_NEAREST_ZOOM = 3


def sharpest_zoom(backdrop: Backdrop) -> float:
    """The zoom that first shows all of a picture's detail."""
    zoom = math.log2(backdrop.resolution * RADIUS / USUAL_PIXELS)
    return min(math.ceil(2 * zoom) / 2, _NEAREST_ZOOM)


class PictureLayers:
    def __init__(self) -> None:
        self._pools = [OverlayPool(pane) for pane in PICTURE_PANES]
        self._url = lru_cache(100)(piece_url)
        self._shown: object = None

    @property
    def layers(self) -> list[ImageOverlay]:
        return [layer for pool in self._pools for layer in pool.layers]

    def show(self, viewport: Viewport, scene: Scene, density: float) -> None:
        """`density` is the screen's pixels to a CSS pixel."""
        thumbnail, pieces, fog = self._pools
        if not (backdrop := scene.picture):
            self._shown = None
            for pool in self._pools:
                pool.show({})
            return
        frame, theme = viewport.frame, viewport.theme
        body = draw_picture_fog(scene, frame, theme, viewport.scale)
        fog.show({"fog": OverlayImage(frame, body, partial(svg_url, body, frame))})
        if self._shown == (wanted := (viewport, backdrop, density)):
            return

        def piece(box: Box, scale: float) -> OverlayImage:
            source = backdrop, box, scale, theme.paper
            return OverlayImage(box, source, partial(self._url, *source))

        # The thumbnail is what shows during a pan, until the kernel has sent the new pieces.
        whole = backdrop.extent
        thumbnail.show({"all": piece(whole, _THUMBNAIL_PIXELS / max(whole.width, whole.height))})
        scale = min(viewport.view.pixels / RADIUS * density, _MOST_ENLARGED * backdrop.resolution)
        boxes = piece_boxes(backdrop, viewport.view.box, scale)
        in_view: dict[Hashable, OverlayImage] = {box: piece(box, scale) for box in boxes}
        pieces.show(in_view)
        self._shown = wanted
