"""A scene on an ipyleaflet map."""

import math
import threading
from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from dataclasses import replace
from types import MappingProxyType
from typing import Any, get_args

import ipyleaflet

from hexnb.drawing.geometry import RADIUS, Box, plane_of
from hexnb.drawing.heat import Heat
from hexnb.drawing.highlights import Highlight
from hexnb.drawing.legend import entries, scale_bar
from hexnb.drawing.overview import Overview
from hexnb.drawing.palette import DARK, LIGHT, Theme, mix
from hexnb.drawing.scene import Ground, OverPicture, Scene, Tile
from hexnb.grid import Cell, CellSet, Point
from hexnb.ui import kit, styled
from hexnb.ui.map.chunk_cache import ChunkCache
from hexnb.ui.map.controls import Controls
from hexnb.ui.map.heat_layers import HEAT_PANES, HeatLayers
from hexnb.ui.map.overlays import Overlay, Picture, Pool, svg_url
from hexnb.ui.map.picture_layers import PANES, PictureLayers, sharpest_zoom
from hexnb.ui.map.strokes import Pen
from hexnb.ui.map.view import USUAL_PIXELS, View, cell_at, from_leaflet, to_leaflet
from hexnb.ui.map.viewport import Viewport

Guard = Callable[[Callable[..., object]], Callable[..., object]]

_ON_TOP = ("highlights", "places", "labels", "pins", "party")
_PANES = (*PANES, "ground", *HEAT_PANES, "ways", "tracks", *_ON_TOP)
_FURTHEST_ZOOM, _NEAREST_ZOOM = -7, 1.5
_SWATCH = Box(-52, -52, 52, 52)


class _Frame(styled.Box):
    def __repr__(self) -> str:
        return "<hexnb map>"


class HexMap:
    """`widget` fills its parent. `guard` wraps each callback, to show what goes wrong in it."""

    def __init__(self, scene: Scene, *, guard: Guard = lambda handler: handler) -> None:
        self.scene = scene
        self._guard = guard
        self._lock = threading.RLock()  # The browser's messages may come on another thread.
        self._clicked: list[Callable[[Cell], object]] = []
        self._highlights: dict[str, Highlight] = {}
        self._marks: dict[Hashable, Picture | None] = {}
        self._viewport: Viewport | None = None
        self._overview: Overview | None = None
        self._closed = False
        self._over_picture: OverPicture = "marks"
        self._stroked: Callable[[list[Cell]], object] | None = None
        self._pen = Pen()

        self._ground, self._marked, self._labelled = map(Pool, ("ground", "highlights", "labels"))
        self._single = {
            pane: Overlay(pane) for pane in ("ways", "tracks", "places", "pins", "party")
        }
        self._chunks = ChunkCache()
        self._picture, self._heat = PictureLayers(), HeatLayers()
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
            panes={p: {"zIndex": 401 + n, "pointerEvents": "none"} for n, p in enumerate(_PANES)},
        )
        self.controls = Controls(map_id=self.leaflet.model_id)
        self.widget = _Frame(
            [self.leaflet, self.controls],
            layout={"width": "100%", "height": "100%"},
            css="hx-map",
        )
        self._draw()
        self.leaflet.observe(self._view_changed, ["center", "zoom"])
        self.controls.observe(self._view_changed, ["screen", "legend_open", "look"])
        self.leaflet.on_interaction(self._interaction)
        self.controls.on_msg(lambda _, message, __: self._heard(message))

    def _start(self) -> Point:
        scene = self.scene
        cell = scene.party.cell if scene.party else next(iter(scene.tiles), scene.grid.anchor)
        return plane_of(scene.grid).point(cell)

    @property
    def view(self) -> View:
        screen = self.controls.screen
        middle = from_leaflet(self.leaflet.center)
        return View(middle, self.leaflet.zoom, screen["width"], screen["height"])

    def show(self, scene: Scene) -> None:
        """Show another scene, sending only the pictures that differ."""
        with self._lock:
            if scene.grid != self.scene.grid:
                self._viewport = self._overview = self._heat.heat = None
            self.scene = scene
            self._draw()

    def show_heat(self, heat: Heat | None) -> None:
        """Colour the hexes by their values, with a legend. None puts that away."""
        with self._lock:
            self._heat.heat = heat
            self._draw()

    def centre_on(self, cell: Cell) -> None:
        self.leaflet.center = to_leaflet(plane_of(self.scene.grid).point(cell))

    def keep_in_view(self, cell: Cell) -> None:
        """Pan only if a hex is near the edge, and then not far. One past the edge is centred."""
        box, at = self.view.box, plane_of(self.scene.grid).point(cell)
        margin = min(max(1.8 * RADIUS, box.height / 12), box.width / 5, box.height / 5)
        if not box.holds(at):
            self.centre_on(cell)
        elif not box.grown(-margin).holds(at):
            dx, dy = box.grown(-2 * margin).nudge((0, 0), Box.around([at]))
            self.leaflet.center = to_leaflet((box.middle[0] - dx, box.middle[1] - dy))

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
        """Pan and zoom to show these hexes, or else all of the land and its picture."""
        with self._lock:
            points = list(map(plane_of(self.scene.grid).point, cells))
            box = Box.around(points).grown(RADIUS) if points else self._extent(self._drawn_scene())
            with self.leaflet.hold_sync(), self.leaflet.hold_trait_notifications():
                self.leaflet.zoom = zoom = min(max(self._zoom_to_fit(box), _FURTHEST_ZOOM), 0)
                self.leaflet.min_zoom = min(self.leaflet.min_zoom, zoom)
                self.leaflet.center = to_leaflet(box.middle)

    def click(self, cell: Cell) -> None:
        def tell_all() -> None:
            for callback in self._clicked:
                callback(cell)

        with self._lock:
            self._heat.picked = cell
            self.controls.heat = self._heat.legend(self._drawn_scene())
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
            self._highlights[layer] = highlight
            self._marks.pop(layer, None)
            if not (cells.masks if isinstance(cells, CellSet) else cells) and not (route or labels):
                del self._highlights[layer]
            self._draw_highlights()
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

    def _view_changed(self, _: object) -> None:
        # A guard clears the last error, which a mere pan shouldn't, so it sees only failures.
        try:
            with self._lock:
                self._draw()
        except Exception as error:  # noqa: BLE001 - raised again, through the guard

            def fail(error: Exception = error) -> None:
                raise error

            self._guard(fail)()

    def _draw(self) -> None:
        if self._closed:
            return
        scene, view = self._drawn_scene(), self.view
        theme = self._theme
        if not self._viewport or (self._viewport.view, self._viewport.theme) != (view, theme):
            self._viewport, self._marks = Viewport(scene.grid, view, theme), {}
        viewport = self._viewport
        self._picture.show(viewport, scene, self.controls.screen.get("density", 1))
        sharpest = sharpest_zoom(self.scene.picture) if self.scene.picture else 0
        self.leaflet.max_zoom = max(_NEAREST_ZOOM, sharpest)
        ground, patched = self._chunks.pictures(viewport, scene)
        cells, ways, overview = viewport.cells, None, None
        grounds: Sequence[Ground] = ()
        if view.is_far:
            overview = self._followed_overview(scene)
            self._limit_zoom(self._extent(scene))
            ground = viewport.far_ground(overview)
            if scene.shows_lines:
                ways = viewport.far_ways(overview)
            cells, grounds = viewport.far_cells(overview), overview.grounds
        tiles = {cell: tile for cell in cells if (tile := scene.tiles.get(cell))}
        self._single["party"].show(viewport.party(scene))
        self._ground.show(ground)
        self._heat.show(viewport, scene, tiles, overview)
        # Hexes patched over their chunks are drawn with the tracks, and would cover a heat map.
        self._single["tracks"].show(viewport.tracks(scene, () if self._heat.heat else patched))
        self._single["ways"].show(ways)
        self._single["places"].show(viewport.places(scene, tiles.items()))
        self._single["pins"].show(viewport.pins(scene))
        self._draw_highlights()
        self._draw_controls(viewport, scene, tiles.values(), grounds)
        self._attach()

    @property
    def _theme(self) -> Theme:
        return DARK if self.controls.screen["dark"] else LIGHT

    def _followed_overview(self, scene: Scene) -> Overview:
        self._overview = self._overview or Overview(scene.grid)
        self._overview.follow(scene, self._theme)
        return self._overview

    def _extent(self, scene: Scene) -> Box:
        boxes = [self._followed_overview(scene).extent]
        boxes += [scene.picture.extent] if scene.picture else []
        return Box.around(corner for box in boxes for corner in (box[:2], box[2:]))

    def _zoom_to_fit(self, box: Box) -> float:
        view = self.view
        pixels = RADIUS * min(view.width / box.width, view.height / box.height)
        return math.floor(2 * math.log2(pixels / USUAL_PIXELS)) / 2

    def _limit_zoom(self, land: Box) -> None:
        """Stop zooming out a step after the whole map fits."""
        zoom = min(self._zoom_to_fit(land) - 0.5, self.view.zoom)
        self.leaflet.min_zoom = max(zoom, _FURTHEST_ZOOM)

    def _draw_highlights(self) -> None:
        if self._viewport and not self._closed:
            for name, highlight in self._highlights.items():
                if name not in self._marks:
                    self._marks[name] = self._viewport.highlight(highlight)
            # Outlines go under the names, and labels over them.
            over = {name for name, highlight in self._highlights.items() if highlight.labels}
            self._marked.show({n: mark for n, mark in self._marks.items() if n not in over})
            self._labelled.show({n: mark for n, mark in self._marks.items() if n in over})

    def _draw_controls(
        self, viewport: Viewport, scene: Scene, tiles: Collection[Tile], grounds: Sequence[Ground]
    ) -> None:
        per_pixel = RADIUS / viewport.view.pixels
        length, words = scale_bar(scene, 130 * per_pixel)
        with self.controls.hold_sync():
            self.controls.scale = [round(length / per_pixel), words]
            self.controls.has_party = scene.party is not None
            self.controls.has_picture = self.scene.picture is not None
            self.controls.heat = self._heat.legend(scene)
            if self.controls.legend_open:
                keys = entries(scene, tiles, viewport.theme, grounds)
                self.controls.legend = [[name, svg_url(key, _SWATCH)] for name, key in keys]

    def _attach(self) -> None:
        """Add new overlays at the end: ipyleaflet rebuilds every layer after one that differs."""
        fixed = [overlay.layer for overlay in self._single.values()]
        layers = [*self._ground.layers, *fixed, *self._marked.layers, *self._labelled.layers]
        layers += [*self._picture.layers, *self._heat.layers]
        if len(layers) != len(shown := self.leaflet.layers):
            self.leaflet.layers = (*shown, *(layer for layer in layers if layer not in shown))
