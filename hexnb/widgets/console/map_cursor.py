"""The hex that the arrow keys point at. Moving it changes nothing, and Enter clicks it."""

from hexnb.grid import Cell
from hexnb.widgets.console.play_context import PlayContext

_COLOUR = "#e0189c"


class MapCursor:
    def __init__(self, context: PlayContext) -> None:
        self._context = context
        self.cell: Cell | None = None
        self._last: dict[Cell, Cell] = {}
        """Where it last clicked, by the selected hex: picking a destination selects nothing."""

    def move(self, columns: int, rows: int) -> None:
        context = self._context
        grid = context.now.prep.world.grid
        start = self.cell or self._last.get(context.selected, context.selected)
        column, row = grid.position(start)
        self.cell = grid.cell(column + columns, row + rows)
        context.map.highlight("cursor", cells=[self.cell], colour=_COLOUR)
        context.map.keep_in_view(self.cell)

    def click(self) -> None:
        if cell := self.cell:
            self.hide()
            self._context.map.click(cell)
            self._last = {self._context.selected: cell}

    def return_to_party(self) -> None:
        """The next arrow starts from the party, and not from the selected hex."""
        self.hide()
        self._last = {self._context.selected: self._context.now.state.cell}

    def hide(self) -> None:
        self._last = {}
        if self.cell:
            self.cell = None
            self._context.map.highlight("cursor")
