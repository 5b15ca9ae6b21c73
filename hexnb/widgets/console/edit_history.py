"""Undo edit and Redo edit, above every tool that makes edits."""

from functools import partial

from hexnb.ui import kit
from hexnb.widgets.console.panel import ConsolePanel
from hexnb.widgets.console.play_context import PlayContext


class UndoEditButtons(ConsolePanel):
    def __init__(self, context: PlayContext) -> None:
        super().__init__(context)
        self._undo = context.button("", self.step)
        self._redo = context.button("", partial(self.step, redo=True))
        self.widget = kit.row(self._undo, self._redo, css="hx-row hx-edit-history")

    def step(self, *, redo: bool = False) -> None:
        step = self.game.redo_edit if redo else self.game.undo_edit
        seen = self.context.now.revision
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
