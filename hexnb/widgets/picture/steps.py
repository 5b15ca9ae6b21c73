"""A row of tabs, of which the open one takes the map's clicks."""

from collections.abc import Mapping

import ipywidgets as w

from hexnb.grid import Cell
from hexnb.ui import kit
from hexnb.ui.map import HexMap
from hexnb.world import World

MARKS = "picture step"
"""The layer of highlights that the open step draws in."""


class PictureStep:
    widget: w.Widget

    def __init__(self, map: HexMap) -> None:
        self.map = map

    def show(self, world: World) -> None:
        """Called on opening, and after each change."""

    def clicked(self, cell: Cell) -> None: ...

    def leave(self) -> None:
        self.map.highlight(MARKS)
        self.map.on_stroke(None)


class Steps:
    def __init__(
        self, steps: Mapping[str, PictureStep], guard: kit.Guard, *beside: w.Widget
    ) -> None:
        self._steps, self.name = steps, next(iter(steps))
        self._world: World | None = None
        self.tabs = kit.Page("hx-picture-tabs", pick=guard(self._pick))
        self.widget = kit.column(
            kit.styles("widgets/picture/picture.css"),
            kit.row(self.tabs, *beside),
            *(step.widget for step in steps.values()),
            css="hx-column hx-picture",
        )

    def _pick(self, value: str) -> None:
        self.leave()
        self.name = value
        if self._world:
            self.show(self._world)

    def show(self, world: World) -> None:
        self._world = world
        tabs = [(name, name, "") for name in self._steps]
        self.tabs.fill("editing/chips", choices=tabs, picked=self.name)
        for name, step in self._steps.items():
            kit.show(step.widget, name == self.name)
        self._steps[self.name].show(world)

    def clicked(self, cell: Cell) -> None:
        self._steps[self.name].clicked(cell)

    def leave(self) -> None:
        self._steps[self.name].leave()
