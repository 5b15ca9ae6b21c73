"""Writes a hex's key, or a note on it. It keeps to its own hex while the GM looks at others."""

from collections.abc import Callable
from functools import partial

from hexnb.ui import kit
from hexnb.widgets import fields
from hexnb.widgets.console.panel import ConsolePanel
from hexnb.widgets.console.play_context import PlayContext


class HexEditor(ConsolePanel):
    def __init__(self, context: PlayContext) -> None:
        super().__init__(context)
        # Edit's Key tool has the same drafts, so a key begun in one is there in the other.
        self._form = self.form("hex", key=fields.lines(rows=4), note=fields.lines(rows=4))
        self._writing = self._hex = ""
        self._caption = kit.Page()
        self.widget = kit.column(
            self._caption,
            *self._form.fields.values(),
            kit.row(
                context.button("Save", self._save, primary=True),
                context.button("Discard", self._discard),
            ),
            css="hx-column hx-form",
        )

    def unsaved(self, hex: str) -> list[str]:
        return list(self._form.draft(hex))

    def open(self, what: str, hex: str) -> None:
        self._writing, self._hex = what, hex
        self.context.refresh_panel()
        self._form.focus(what)

    def roll_key(self, hex: str) -> None:
        """A key being typed is saved first, so that the roll is added to it and not overwritten."""
        roll = partial(self.context.act, "stock_hex", **self.game.rolled_key(hex))
        if "key" in self.unsaved(hex):
            self.open("key", hex)
            self._save(roll)
        else:
            roll()

    def _save(self, then: Callable[[], object] = lambda: None) -> None:
        what, hex, saved = self._writing, self._hex, self._form.on_saved(self._writing)

        def finish() -> None:
            saved()
            self._close()
            then()

        if what not in self._form.changed:
            finish()
        elif what == "key":
            self.context.act("key_hex", hex=hex, key=self._form[what].value, then=finish)
        else:
            self.context.act("note", hex=hex, text=self._form[what].value, then=finish)

    def _discard(self) -> None:
        self._form.discard(self._writing)
        self._close()

    def _close(self) -> None:
        self._writing = ""
        self.context.refresh_panel()

    def refresh(self) -> None:
        what, hex = self._writing, self._hex
        found = self.world.own.hexes.get(self.world.locate(hex)) if what else None
        kit.show(self.widget, found is not None)
        if found:
            self._form.show(hex, {"key": found.key})
            about = "Key of" if what == "key" else "A note of your own on"
            self._caption.say(f"{about} {hex}", "hx-faint")
            for name, field in self._form.fields.items():
                kit.show(field, name == what)
