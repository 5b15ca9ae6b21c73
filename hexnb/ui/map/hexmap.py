"""The map widget: it shows a scene, pans and zooms, and reports clicks and strokes."""

import math
import threading
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from types import MappingProxyType
from typing import Any, get_args

import ipyleaflet

from hexnb.drawing.geometry import RADIUS, Box, plane_of
from hexnb.drawing.heat import Heat
from hexnb.drawing.highlights import Highlight
from hexnb.drawing.legend import scale_bar
from hexnb.drawing.palette import DARK, LIGHT, mix
from hexnb.drawing.scene import OverPicture, Scene
from hexnb.grid import Cell, Point
from hexnb.ui import kit
from hexnb.ui.kit import Guard
from hexnb.ui.map.chunk_cache import MOST_PATCHES, USUAL_PATCHES
from hexnb.ui.map.controls import MapControls
from hexnb.ui.map.highlight_layers import HighlightLayers
from hexnb.ui.map.picture_layers import sharpest_zoom
from hexnb.ui.map.scene_layers import PANES, SceneLayers
from hexnb.ui.map.strokes import Pen
from hexnb.ui.map.view import MapView, cell_at, from_leaflet, to_leaflet
from hexnb.ui.map.viewport import Viewport
from hexnb.ui.styled import StyledBox

_FURTHEST_ZOOM, _NEAREST_ZOOM = -7, 1.5


class _MapBox(StyledBox):
    def __repr__(self) -> str:
        return "<hexnb map>"


class HexMap:
    """`widget` fills its parent. `guard` wraps each callback, to show what goes wrong in it."""

    def __init__(self, scene: Scene, *, guard: Guard = lambda handler: handler) -> None:
        self.scene = scene
        self._guard = guard
        self._lock = threading.RLock()  # The browser's messages may come on another thread.
        self._clicked: list[Callable[[Cell], object]] = []
        self._layers, self._highlights = SceneLayers(), HighlightLayers()
        self._to_follow: Cell | None = None
        self._fitted = Box(0, 0, 0, 0)
        self._closed = False
        self._over_picture: OverPicture = "marks"
        self._stroked: Callable[[list[Cell]], object] | None = None
        self._pen = Pen()
        self.leaflet = ipyleaflet.Map(
            layers=(),
            crs=ipyleaflet.projections.Simple,
            center=to_leaflet(self._start()),
            zoom=0,
            min_zoom=_FURTHEST_ZOOM,
            max_zoom=_NEAREST_ZOOM,
            zoom_snap=0.5,
            zoom_delta=0.5,
            scroll_wheel_zoom=True,
            double_click_zoom=False,
            attribution_control=False,
            panes={p: {"zIndex": 401 + n, "pointerEvents": "none"} for n, p in enumerate(PANES)},
        )
        self.controls = MapControls(map_id=self.leaflet.model_id)
        self.widget = _MapBox(
            [self.leaflet, self.controls],
            layout={"width": "100%", "height": "100%"},
            css="hx-map",
        )
        self._viewport = Viewport(scene.grid, self.view, LIGHT)
        self._draw()
        self.leaflet.observe(self._undo_drift, "center")
        self.leaflet.observe(self._view_changed, ["center", "zoom"])
        self.controls.observe(self._resized, "screen")
        self.controls.observe(self._view_changed, ["legend_open", "look"])
        self.leaflet.on_interaction(self._interaction)
        self.controls.on_msg(lambda _, message, __: self._heard(message))

    def _start(self) -> Point:
        scene = self.scene
        cell = scene.party.cell if scene.party else next(iter(scene.tiles), scene.grid.anchor)
        return plane_of(scene.grid).point(cell)

    @property
    def view(self) -> MapView:
        screen = self.controls.screen
        middle = from_leaflet(self.leaflet.center)
        return MapView(middle, self.leaflet.zoom, screen["width"], screen["height"])

    def show(self, scene: Scene) -> None:
        """Show another scene, sending only the pictures that differ."""
        with self._lock:
            self._take(scene)
            self._draw(USUAL_PATCHES)

    def show_quickly(self, scene: Scene, follow: Cell | None = None) -> None:
        """Show all that differs in another scene, and leave the slow work for `settle`.

        That is panning to keep the hex `follow` in view, or else drawing patched chunks afresh.
        """
        with self._lock:
            self._take(scene)
            self._to_follow = follow or self._to_follow
            self._draw()

    def settle(self) -> None:
        self._guard_failure(self._settle)

    def _settle(self) -> None:
        before = self.view
        if self._to_follow:
            self.keep_in_view(self._to_follow)
        if self.view == before and len(self._layers.patched) > USUAL_PATCHES:
            self._draw(USUAL_PATCHES)

    def _take(self, scene: Scene) -> None:
        if scene.grid != self.scene.grid:
            self._layers.forget_grid()
        self.scene = scene

    def show_heat(self, heat: Heat | None) -> None:
        """Colour the hexes by their values, with a legend. None puts that away."""
        with self._lock:
            self._layers.heat.heat = heat
            self._draw()

    def centre_on(self, cell: Cell) -> None:
        self._pan_to(plane_of(self.scene.grid).point(cell))

    def keep_in_view(self, cell: Cell) -> None:
        """Pan only if a hex is near the edge, and then not far. One past the edge is centred."""
        self._pan_to(self.view.middle_to_show(plane_of(self.scene.grid).point(cell)))

    def _pan_to(self, middle: Point) -> None:
        self._to_follow, self.controls.keeps_fit = None, False
        if middle != self.view.middle:
            self.leaflet.center = to_leaflet(middle)

    def find_party(self) -> None:
        if party := self.scene.party:
            with self.leaflet.hold_sync(), self.leaflet.hold_trait_notifications():
                self.centre_on(party.cell)
                if self.view.is_far:
                    self.leaflet.zoom = 0

    def on_click(self, callback: Callable[[Cell], object]) -> None:
        """Call this with each cell that is clicked, whether or not the scene has a hex there."""
        self._clicked.append(callback)

    def on_stroke(
        self,
        callback: Callable[[list[Cell]], object] | None,
        *,
        line: bool = False,
        radius: int = 0,
    ) -> None:
        """From now on a drag doesn't pan, and this is called with the cells that it crossed.

        They come in order, each adjoining the last, whether or not the scene has a hex there. A
        drag within one hex is a click. It is shown as a `line`, or as a brush of some `radius`.
        With None, a drag pans again.
        """
        with self._lock:
            self._stroked, self._pen.line, self._pen.radius = callback, line, radius
            self.controls.takes_strokes = callback is not None

    def stroke(self, cells: Sequence[Cell]) -> None:
        """Drag across some cells from Python."""
        if len(cells) == 1:
            self.click(cells[0])
        elif cells and self._stroked:
            self._guard(self._stroked)(list(cells))

    def over_picture(self, shown: OverPicture) -> None:
        """Draw at least this much over a picture: `marks`, `lines`, or each hex's `terrain`."""
        with self._lock:
            if shown != self._over_picture:
                self._over_picture = shown
                self._draw()

    def show_whole(self, cells: Collection[Cell] = ()) -> None:
        """Pan and zoom to show these hexes, or else all of the land and its picture.

        A page takes several sizes as it is laid out, so this is done again for each, until the
        map is touched or panned.
        """
        with self._lock:
            points = list(map(plane_of(self.scene.grid).point, cells))
            self._fitted = Box.around(points).grown(RADIUS) if points else self._extent()
            self._to_follow, self.controls.keeps_fit = None, True
            self._fit()

    def _fit(self) -> None:
        with self.leaflet.hold_sync(), self.leaflet.hold_trait_notifications():
            zoom = min(max(self.view.zoom_to_fit(self._fitted), _FURTHEST_ZOOM), 0)
            self.leaflet.zoom = zoom
            self.leaflet.min_zoom = min(self.leaflet.min_zoom, zoom)
            self.leaflet.center = to_leaflet(self._fitted.middle)

    def click(self, cell: Cell) -> None:
        def tell_all() -> None:
            for callback in self._clicked:
                callback(cell)

        with self._lock:
            self._layers.heat.picked = cell
            self.controls.heat = self._layers.heat.legend(self._drawn_scene())
        self._guard(tell_all)()

    def highlight(
        self,
        layer: str,
        *,
        cells: Collection[Cell] = (),
        route: Sequence[Cell] = (),
        labels: Mapping[Cell, str] = MappingProxyType({}),
        colour: str = "#1668c9",
        as_grid: bool = False,
        width: float = 1,
    ) -> None:
        """Outline some hexes, draw a line through others, or write a few letters on each.

        This takes the place of what the layer of that name held. With nothing, it clears it.
        A set or a mapping is not copied, and only the hexes in view are looked up in it.
        """
        cells = frozenset(cells) if isinstance(cells, list | tuple) else cells
        highlight = Highlight(cells, tuple(route), labels, mix(colour), as_grid, width)
        with self._lock:
            self._highlights.set(layer, highlight)
            if not self._closed:
                self._highlights.show(self._viewport)
                self._attach()

    def close(self) -> None:
        with self._lock:
            self._closed = True
            self._clicked.clear()
            self._stroked = None
            kit.close(self.widget)

    def _interaction(self, **event: Any) -> None:
        if event["type"] == "click":
            point = from_leaflet(event["coordinates"])
            if cell := cell_at(plane_of(self.scene.grid), point):
                self.click(cell)

    def _heard(self, message: Any) -> None:
        if message == "find":
            self._guard(self.find_party)()
            return
        with self._lock:
            finished = self._pen.follow(plane_of(self.scene.grid), **message)
            cells, route = self._pen.shown()
            self.highlight("stroke", cells=cells, route=route)
        self.stroke(finished)

    def _drawn_scene(self) -> Scene:
        """The scene, with as much over its picture as it, a tool or the switch asks for."""
        scene, look = self.scene, self.controls.look
        if not scene.picture:
            return scene
        if look == "art":
            return replace(scene, picture=None)
        asked = {scene.over_picture, self._over_picture, "lines" if look == "both" else "marks"}
        most = next(each for each in reversed(get_args(OverPicture)) if each in asked)
        return replace(scene, over_picture=most)

    def _resized(self, _: object) -> None:
        if self.controls.keeps_fit:
            self._guard_failure(self._fit)
        self._guard_failure(self._draw)

    def _undo_drift(self, _: object) -> None:
        """Leaflet moves its centre when it is resized. It also rounds it to a pixel."""
        pixels = math.dist(self.view.middle, self._fitted.middle) * self.view.pixels / RADIUS
        if self.controls.keeps_fit and pixels > 2:
            self._guard_failure(self._fit)

    def _view_changed(self, _: object) -> None:
        self._guard_failure(self._draw)

    def _guard_failure(self, work: Callable[[], None]) -> None:
        """A guard clears the last error, which a mere pan shouldn't, so it sees only failures."""
        try:
            with self._lock:
                work()
        except Exception as error:  # noqa: BLE001 - raised again, through the guard

            def fail(error: Exception = error) -> None:
                raise error

            self._guard(fail)()

    def _extent(self) -> Box:
        return self._layers.extent(self._drawn_scene(), self._viewport.theme)

    def _draw(self, most_patched: int = MOST_PATCHES) -> None:
        if self._closed:
            return
        scene, view, screen = self._drawn_scene(), self.view, self.controls.screen
        last, theme = self._viewport, DARK if screen["dark"] else LIGHT
        if (last.plane.grid, last.view, last.theme) != (scene.grid, view, theme):
            self._viewport = Viewport(scene.grid, view, theme)
        self._limit_zoom()
        self._layers.show(self._viewport, scene, screen.get("density", 1), most_patched)
        self._highlights.show(self._viewport)
        self._draw_controls(scene)
        self._attach()

    def _limit_zoom(self) -> None:
        """In as far as a picture has detail, and out to a step after the whole map fits."""
        view, picture = self.view, self.scene.picture
        self.leaflet.max_zoom = max(_NEAREST_ZOOM, sharpest_zoom(picture) if picture else 0)
        if view.is_far:
            furthest = min(view.zoom_to_fit(self._extent()) - 0.5, view.zoom)
            self.leaflet.min_zoom = max(furthest, _FURTHEST_ZOOM)

    def _draw_controls(self, scene: Scene) -> None:
        per_pixel = RADIUS / self.view.pixels
        length, words = scale_bar(scene, 130 * per_pixel)
        with self.controls.hold_sync():
            self.controls.scale = [round(length / per_pixel), words]
            self.controls.has_party = scene.party is not None
            self.controls.has_picture = self.scene.picture is not None
            self.controls.heat = self._layers.heat.legend(scene)
            if self.controls.legend_open:
                self.controls.legend = self._layers.legend(self._viewport, scene)

    def _attach(self) -> None:
        """Add new overlays at the end: ipyleaflet rebuilds every layer after one that differs."""
        layers = [*self._layers.layers, *self._highlights.layers]
        if len(layers) != len(shown := self.leaflet.layers):
            self.leaflet.layers = (*shown, *(layer for layer in layers if layer not in shown))
