"""Undo edit and Redo edit, above every tool that makes edits."""

from functools import partial
from typing import TYPE_CHECKING

from hexnb.ui import kit
from hexnb.widgets.console.panel import ConsolePanel

if TYPE_CHECKING:
    from hexnb.widgets.console.console import Console


class EditHistory(ConsolePanel):
    def __init__(self, console: "Console") -> None:
        super().__init__(console)
        self._undo = console.button("", self.step)
        self._redo = console.button("", partial(self.step, redo=True))
        self.widget = kit.row(self._undo, self._redo, css="hx-row hx-edit-history")

    def step(self, *, redo: bool = False) -> None:
        step = self.game.redo_edit if redo else self.game.undo_edit
        seen = self.console.now.revision
        self.context.ask_before_revealing(
            lambda reveal: self.context.say(step(seen=seen, reveal=reveal).heading)
        )

    def refresh(self) -> None:
        journal = self.game.journal
        for button, verb, title in (
            (self._undo, "↶ Undo edit", journal.undoable("prep")),
            (self._redo, "↷ Redo edit", journal.redoable("prep")),
        ):
            with button.hold_sync():
                button.description = button.tooltip = f"{verb}: {title}" if title else verb
                button.disabled = not title
