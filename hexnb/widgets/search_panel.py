"""The console's search."""

import re

from hexnb.widgets import fields, kit
from hexnb.widgets.desk import Desk, Panel

_SHOWN = 40
_HIGHLIGHT = "search"


class SearchPanel(Panel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        form = self.form("search", text=fields.line(hint="A hex number, a place or any words"))
        form.on_change(desk.guard(self.refresh))
        self.text = form["text"]
        self.results = kit.Page(go=desk.guard(self._go))
        self._searched: tuple[str, int] | None = None
        self.widget = kit.column(self.text, self.results)

    def _go(self, hex: str) -> None:
        self.desk.open_hex(self.desk.game.world.locate(hex))

    def refresh(self) -> None:
        game, text = self.desk.game, self.text.value.strip()
        if self._searched is None:
            self.text.focus()
        if self._searched == (text, game.revision):
            return
        self._searched = text, game.revision
        found = game.search(text, _SHOWN)
        words = re.compile(f"({'|'.join(map(re.escape, text.split()))})", re.IGNORECASE)
        self.results.fill(
            "editing/search",
            text=text,
            hits=found.fillna("").to_dict("records"),
            total=found.attrs["total"],
            split=words.split,
        )
        grid = game.world.grid
        self.desk.map.highlight(_HIGHLIGHT, cells=list(map(grid.parse, found.hex.dropna())))

    def leave(self) -> None:
        self._searched = None
        self.desk.map.highlight(_HIGHLIGHT)
