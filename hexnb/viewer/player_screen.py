"""The players' map and panels in a notebook. It is given a `PlayerView`, and nothing else."""

from dataclasses import replace
from itertools import chain
from typing import Any

from hexnb.drawing.mapper_scene import note_pins
from hexnb.drawing.player_scene import player_scene
from hexnb.grid import Cell
from hexnb.players import PlayerView
from hexnb.players.mapper_work import OWN_MIDDLE
from hexnb.ui import kit
from hexnb.ui.map import HexMap
from hexnb.ui.styled import StyledColumn
from hexnb.viewer.file_writer import FileWriter
from hexnb.viewer.panels import Panels

_KEPT = 4
_screens: list["PlayerScreen"] = []


class _ViewerPage(kit.Page):
    template_folder = "viewer"


class _ScreenColumn(StyledColumn):
    def __repr__(self) -> str:
        return "<hexnb players' view>"


class PlayerScreen:
    def __init__(self, view: PlayerView) -> None:
        self.view, self._panels = view, Panels(view)
        self.notice = kit.Notice()
        guard = self.notice.guard
        links = {"select": guard(self.go_to), "route": guard(self.show_route)}
        self.status = _ViewerPage().fill("player_status", view=view)
        self.card = _ViewerPage(**links)
        self.panels = _ViewerPage(**links)
        self.panels.html = str(self._panels.whole())
        self.writer = FileWriter(view)
        self._scene = player_scene(view)
        drawn_on = view.known.own_map.labels()
        start = view.hex or (OWN_MIDDLE if OWN_MIDDLE in drawn_on else min(drawn_on, default=""))
        self.map = HexMap(self._scene, guard=guard) if start else None
        lists = kit.column(self.panels, self.writer, css="hp-lists")
        parts = [kit.column(self.card, lists, css="hp-side")]
        if self.map:
            parts.insert(0, kit.column(self.map.widget, css="hp-map"))
            self.map.on_click(self.select)
            self.map.centre_on(view.grid.parse(start))
            self.select(view.grid.parse(start))
            self.writer.observe(guard(lambda _: self._show_waiting_notes()), "notes")
        self.widget = _ScreenColumn(
            [
                kit.styles(
                    "viewer/panels.css", "viewer/between_games.css", "viewer/player_screen.css"
                ),
                self.status,
                self.notice,
                kit.row(*parts, css="hp-body"),
            ],
            css="hx hp-screen",
        )

    def select(self, cell: Cell) -> None:
        assert self.map
        hex = self.view.grid.label(cell)
        self.map.highlight("selected", cells=[cell])
        self.map.highlight("route")
        self.card.html, self.writer.hex = str(self._panels.part(f"card:{hex}")), hex

    def _show_waiting_notes(self) -> None:
        assert self.map
        waiting = note_pins(self.view.grid, self.writer.waiting_notes())
        self.map.show(replace(self._scene, pins=[*self._scene.pins, *waiting]))

    def go_to(self, hex: str) -> None:
        if self.map:
            cell = self.view.grid.parse(hex)
            self.map.keep_in_view(cell)
            self.select(cell)

    def show_route(self, number: str) -> None:
        legs = self.view.expedition(int(number)).route
        if self.map and (route := [self.view.grid.parse(hex) for hex in chain(*legs)]):
            self.map.highlight("route", route=route)
            self.map.keep_in_view(route[len(route) // 2])

    def close(self) -> None:
        if self.map:
            self.map.close()
        kit.close(self.widget)


def screen_for(view: PlayerView) -> Any:
    """Widgets live until they are closed, so re-running a cell keeps only the last few screens."""
    screen = next((each for each in _screens if each.view == view), None) or PlayerScreen(view)
    _screens[:] = [*(each for each in _screens if each is not screen), screen]
    if len(_screens) > _KEPT:
        _screens.pop(0).close()
    return screen.widget
