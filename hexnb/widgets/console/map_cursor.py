"""The hex that the arrow keys point at. Moving it changes nothing, and Enter clicks it."""

from typing import TYPE_CHECKING

from hexnb.grid import Cell

if TYPE_CHECKING:
    from hexnb.widgets.console.console import Console

_COLOUR = "#e0189c"


class MapCursor:
    def __init__(self, console: "Console") -> None:
        self._console = console
        self.cell: Cell | None = None
        self._last: dict[Cell, Cell] = {}
        """Where it last clicked, by the selected hex: picking a destination selects nothing."""

    def move(self, columns: int, rows: int) -> None:
        console = self._console
        grid = console.now.prep.world.grid
        start = self.cell or self._last.get(console.selected, console.selected)
        column, row = grid.position(start)
        self.cell = grid.cell(column + columns, row + rows)
        console.map.highlight("cursor", cells=[self.cell], colour=_COLOUR)
        console.map.keep_in_view(self.cell)

    def click(self) -> None:
        if cell := self.cell:
            self.hide()
            self._console.map.click(cell)
            self._last = {self._console.selected: cell}

    def return_to_party(self) -> None:
        """The next arrow starts from the party, and not from the selected hex."""
        self.hide()
        self._last = {self._console.selected: self._console.now.state.cell}

    def hide(self) -> None:
        self._last = {}
        if self.cell:
            self.cell = None
            self._console.map.highlight("cursor")
