"""Pictures laid on the map. They are sent only when they change, and their widgets are reused."""

from collections.abc import Callable, Hashable, Mapping
from typing import NamedTuple

from ipyleaflet import ImageOverlay

from hexnb.drawing.art import document
from hexnb.drawing.geometry import Box
from hexnb.ui.batching import Batchable
from hexnb.ui.map.view import to_leaflet

_NOTHING = "data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg'/%3E"


def svg_url(body: str, box: Box) -> str:
    if not body:
        return _NOTHING
    svg = document(body, box, 'preserveAspectRatio="none"')
    # Only % and # mean something in a data URL, and base64 would add a third to the size.
    # Quotes in users' text are entities by now, and single ones need no backslash in JSON.
    plain = svg.replace("%", "%25").replace("#", "%23").replace('"', "'")
    return f"data:image/svg+xml;charset=utf-8,{plain}"


class OverlayImage(NamedTuple):
    box: Box
    source: object
    """All that the picture depends on. While this stays equal, it isn't drawn again."""
    url: Callable[[], str]


class _Layer(Batchable, ImageOverlay):  # type: ignore[misc]
    pass


class Overlay:
    def __init__(self, pane: str, picture: OverlayImage | None = None) -> None:
        self._shown = picture[:2] if picture else None
        start = {"url": picture.url(), "bounds": _bounds(picture.box)} if picture else {}
        self.layer = _Layer(pane=pane, **{"url": _NOTHING} | start)

    def show(self, picture: OverlayImage | None) -> None:
        wanted = picture[:2] if picture else None
        if wanted != self._shown:
            url = picture.url() if picture else _NOTHING
            with self.layer.hold_sync():
                self.layer.url = url
                if picture and url != _NOTHING:
                    self.layer.bounds = _bounds(picture.box)
            self._shown = wanted


def _bounds(box: Box) -> list[list[float]]:
    return [to_leaflet((box.left, box.bottom)), to_leaflet((box.right, box.top))]


class OverlayPool:
    """As many overlays as were ever needed at once."""

    def __init__(self, pane: str) -> None:
        self._pane = pane
        self._used: dict[Hashable, Overlay] = {}
        self._spare: list[Overlay] = []
        self.layers: list[ImageOverlay] = []

    def show(self, pictures: Mapping[Hashable, OverlayImage | None]) -> None:
        self._spare += [self._used.pop(name) for name in list(self._used) if name not in pictures]
        for name, picture in pictures.items():
            if name not in self._used and self._spare:
                self._used[name] = self._spare.pop()
            elif name not in self._used:
                self._used[name] = Overlay(self._pane, picture)
                self.layers.append(self._used[name].layer)
            self._used[name].show(picture)
        for overlay in self._spare:
            overlay.show(None)
