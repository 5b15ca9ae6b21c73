"""The players' map and panels in a notebook. It is given a `PlayerView`, and nothing else."""

from itertools import chain
from typing import Any

from hexnb.drawing.player_scene import player_scene
from hexnb.grid import Cell
from hexnb.players import PlayerView
from hexnb.ui import kit
from hexnb.ui.map import HexMap
from hexnb.ui.styled import Column
from hexnb.viewer.panels import hex_words, reports

_KEPT = 4
_screens: list["PlayerScreen"] = []


class _Page(kit.Page):
    template_folder = "viewer"


class _Frame(Column):
    def __repr__(self) -> str:
        return "<hexnb players' view>"


class PlayerScreen:
    def __init__(self, view: PlayerView) -> None:
        self.view, self._words = view, hex_words(view.known)
        self.notice = kit.Notice()
        guard = self.notice.guard
        links = {"select": guard(self.go_to), "route": guard(self.show_route)}
        self.status = _Page().fill("player_status", view=view)
        self.card = _Page(**links)
        self.panels = _Page(**links).fill("player_panels", known=view.known, reports=reports(view))
        self.map = HexMap(player_scene(view), guard=guard) if view.hex else None
        parts = [kit.column(self.card, self.panels, css="hp-side")]
        if self.map and view.hex:
            parts.insert(0, kit.column(self.map.widget, css="hp-map"))
            self.map.on_click(self.select)
            self.select(view.grid.parse(view.hex))
        self.widget = _Frame(
            [
                kit.styles("viewer/panels.css", "viewer/player_screen.css"),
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
        words = self._words.get(hex, "Not yet seen")
        self.card.fill("player_card", known=self.view.known, hex=hex, words=words)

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
