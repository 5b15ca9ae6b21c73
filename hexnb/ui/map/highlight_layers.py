"""The map's named highlights: outlines, lines and short labels."""

from collections.abc import Hashable

from ipyleaflet import ImageOverlay

from hexnb.drawing.highlights import Highlight
from hexnb.grid import CellSet
from hexnb.ui.map.overlays import OverlayImage, OverlayPool
from hexnb.ui.map.viewport import Viewport


class HighlightLayers:
    def __init__(self) -> None:
        self.named: dict[str, Highlight] = {}
        self._viewport: Viewport | None = None
        self._drawn: dict[Hashable, OverlayImage | None] = {}
        self._outlines, self._labels = OverlayPool("highlights"), OverlayPool("labels")

    @property
    def layers(self) -> list[ImageOverlay]:
        return [*self._outlines.layers, *self._labels.layers]

    def set(self, name: str, highlight: Highlight) -> None:
        """An empty one removes the name."""
        self.named[name] = highlight
        self._drawn.pop(name, None)
        cells = highlight.cells.masks if isinstance(highlight.cells, CellSet) else highlight.cells
        if not (cells or highlight.route or highlight.labels):
            del self.named[name]

    def show(self, viewport: Viewport) -> None:
        if viewport is not self._viewport:
            self._viewport, self._drawn = viewport, {}
        for name, highlight in self.named.items():
            if name not in self._drawn:
                self._drawn[name] = viewport.highlight(highlight)
        # Outlines go under the places' names, and labels over them.
        over = {name for name, highlight in self.named.items() if highlight.labels}
        self._outlines.show({n: drawn for n, drawn in self._drawn.items() if n not in over})
        self._labels.show({n: drawn for n, drawn in self._drawn.items() if n in over})
