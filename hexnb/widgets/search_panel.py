"""The console's search."""

from functools import partial

from hexnb.exports.excerpts import excerpt, marked
from hexnb.ui import kit
from hexnb.widgets import fields
from hexnb.widgets.console_context import ConsoleContext, Panel

_SHOWN = 40
_HIGHLIGHT = "search"


class SearchPanel(Panel):
    def __init__(self, context: ConsoleContext) -> None:
        super().__init__(context)
        form = self.form("search", text=fields.line(hint="A hex number, a place or any words"))
        form.on_change(context.guard(self.refresh))
        self.text = form["text"]
        self.results = kit.Page(
            go=context.guard(self._go),
            select=context.guard(self._go),
            open_record=context.guard(context.open_record),
            free_roll=context.guard(context.roll),
        )
        self._searched: tuple[str, int, int] | None = None
        self.widget = kit.column(self.text, self.results)

    def _go(self, hex: str) -> None:
        self.context.open_hex(self.context.game.world.locate(hex))

    def refresh(self) -> None:
        game, text = self.context.game, self.text.value.strip()
        if self._searched is None:
            self.text.focus()
        if self._searched == (wanted := (text, game.revision, len(game.journal.submissions()))):
            return
        self._searched = wanted
        found = game.search(text, _SHOWN)
        self.results.fill(
            "editing/search",
            text=text,
            hits=found.fillna("").to_dict("records"),
            total=found.attrs["total"],
            marked=partial(marked, words=text.split()),
            excerpt=partial(excerpt, game.world, words=text.split()),
        )
        grid = game.world.grid
        self.context.map.highlight(_HIGHLIGHT, cells=list(map(grid.parse, found.hex.dropna())))

    def leave(self) -> None:
        self._searched = None
        self.context.map.highlight(_HIGHLIGHT)
