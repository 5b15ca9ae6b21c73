"""Shows the grid and its numbers on a picture, and takes the printed numbers of clicked hexes."""

from collections.abc import Callable
from operator import sub
from typing import Any

import ipywidgets as w

from hexnb.drawing.geometry import plane_of
from hexnb.errors import PlaceError
from hexnb.grid import Cell, Point
from hexnb.pictures.pixels import moved, to_picture
from hexnb.ui import kit
from hexnb.ui.map import HexMap
from hexnb.ui.map.view import from_leaflet
from hexnb.widgets import fields
from hexnb.widgets.form import Form
from hexnb.widgets.picture.close_ups import CloseUps, hexes_to_check
from hexnb.widgets.picture.steps import MARKS, PictureStep
from hexnb.world import World
from hexnb.world.map_picture import MapPicture

_PINS = "picture pins"
_NAMES = ("First", "Second", "Third")


class GridStep(PictureStep):
    """`fit` takes the clicked hexes' pixels by their printed numbers. `more` goes underneath.

    `close_ups` is not part of `widget`, so that it can go wherever there is room.
    """

    def __init__(
        self,
        map: HexMap,
        guard: kit.Guard,
        fit: Callable[[dict[str, Point]], None],
        *more: w.Widget,
    ) -> None:
        super().__init__(map)
        self._fit = fit
        self._picture: MapPicture | None = None
        self._pins: list[tuple[Cell, Point]] = []
        self._just_pinned = False
        self.doubt = ""
        """What hexnb isn't sure of, if anything."""
        self.laid = False
        """Whether the picture has no grid of its own to compare with."""
        self._to_check: list[Cell] = []
        self.close_ups = CloseUps()
        self._advice = kit.Page(correct=guard(self._correct))
        self._form = Form(**{name: fields.line(name, "Its number") for name in _NAMES})
        use = kit.button("Use these numbers", guard(self._use), primary=True)
        self._typing = kit.row(
            *self._form.fields.values(),
            use,
            kit.button("Clear", guard(self._clear)),
            css="hx-row hx-picture-numbers",
        )
        self._more = kit.column(*more)
        self.widget = kit.column(self._advice, self._typing, self._more)
        map.leaflet.on_interaction(self._place_exactly)

    def show(self, world: World) -> None:
        if world.picture != self._picture:
            self._pins.clear()
            self._form.discard()
        self._picture, grid = world.picture, world.grid
        cells = set(world.own.hexes)
        # Every third hex, none adjoining, so that the printed numbers between can still be read.
        labels = {cell: grid.label(cell) for cell in cells if sub(*grid.axial(cell)) % 3 == 1}
        self.map.highlight(MARKS, cells=cells, labels=labels, as_grid=True)
        self._to_check = [] if self.laid else hexes_to_check(world)
        self.map.over_picture("marks")
        self._show_pins()

    def _show_pins(self) -> None:
        pins = {cell: name for (cell, _), name in zip(self._pins, _NAMES, strict=False)}
        picture = self._picture
        shown = pins or {cell: picture.grid.label(cell) for cell in self._to_check if picture}
        self.map.highlight(_PINS, cells=set(shown), labels=shown, colour="#d9480f")
        self.close_ups.show(picture, shown)
        self._advice.fill("picture/grid", doubt=self.doubt, laid=not shown, pins=len(self._pins))
        kit.show(self._typing, bool(self._pins))
        kit.show(self._more, not self._pins)
        for n, name in enumerate(_NAMES):
            kit.show(self._form[name], n < len(self._pins))

    def _pin(self, picture: MapPicture, cell: Cell) -> None:
        self._pins.append((cell, picture.lattice.centre(*picture.grid.axial(cell))))

    def _correct(self) -> None:
        if self._picture and not self._pins:
            for cell in self._to_check:
                self._pin(self._picture, cell)
            self._show_pins()
            self._form.focus(_NAMES[0])

    def clicked(self, cell: Cell) -> None:
        if not (picture := self._picture):
            return
        # A click on a hex that has no number yet was a miss, so it is moved.
        while self._pins and (len(self._pins) == len(_NAMES) or not self._typed()[-1]):
            self._form.discard(_NAMES[len(self._pins) - 1])
            self._pins.pop()
        self._pin(picture, cell)
        self._just_pinned = True
        self._show_pins()
        self._form.focus(_NAMES[len(self._pins) - 1])

    def _place_exactly(self, **event: Any) -> None:
        """The map has just told of the hex. Where the grid is wrong, only the pixel will do."""
        if event["type"] == "click" and self._just_pinned and self._pins and self._picture:
            matrix = to_picture(plane_of(self._picture.grid), self._picture.lattice)
            x, y = moved(matrix, from_leaflet(event["coordinates"])).tolist()
            self._pins[-1], self._just_pinned = (self._pins[-1][0], (x, y)), False

    def _typed(self) -> list[str]:
        return [self._form[name].value.strip() for name in _NAMES[: len(self._pins)]]

    def _use(self) -> None:
        pairs = [
            (text, at) for text, (_, at) in zip(self._typed(), self._pins, strict=True) if text
        ]
        if not pairs:
            raise PlaceError("Type the number that is printed on the hex.")
        if len(dict(pairs)) < len(pairs):
            raise PlaceError("Two hexes have the same number. Correct one.")
        self._fit(dict(pairs))
        self._clear()

    def _clear(self) -> None:
        self._pins.clear()
        self._form.discard()
        self._show_pins()

    def leave(self) -> None:
        super().leave()
        self._pins.clear()
        self._form.discard()
        self.map.highlight(_PINS)
        self.close_ups.say("")
