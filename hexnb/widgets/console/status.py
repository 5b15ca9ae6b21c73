"""The strip that is always in view: the clock, weather, supplies and HP, with Undo and Redo."""

from typing import TYPE_CHECKING

from hexnb.rules import State
from hexnb.rules.preview import nights_left, status_note
from hexnb.widgets import kit
from hexnb.widgets.console.panel import ConsolePanel
from hexnb.widgets.console.questions import Answer

if TYPE_CHECKING:
    from hexnb.widgets.console.console import Console


class Status(ConsolePanel):
    def __init__(self, console: "Console") -> None:
        super().__init__(console)
        self._revision, self._just_played = console.now.revision, False
        self._page = self.page("hx-status-text")
        self._undo = console.button("↶ Undo", self._undo_or_ask)
        self._redo = console.button("↷ Redo", lambda: self._step(redo=True))
        self.widget = kit.row(self._page, self._undo, self._redo, css="hx-status")

    def _undo_or_ask(self) -> None:
        """Straight after an edit, Undo may well mean that edit and not the play before it."""
        journal = self.game.journal
        if self._just_played or journal.entries(last=1)[0].history == "play":
            self._step(redo=False)
            return
        answers = [
            Answer(f"The edit\n{journal.undoable('prep')}", self.console.tabs.history.step, True),
            Answer(
                f"The play before it\n{journal.undoable('play')}", lambda: self._step(redo=False)
            ),
        ]
        self.console.questions.ask("Your last change was an edit. Which do you undo?", answers)

    def _step(self, *, redo: bool) -> None:
        report = (self.game.redo if redo else self.game.undo)(seen=self.console.seen_play())
        self.context.say(report.heading)

    def follow(self, before: State, after: State) -> None:
        if self.console.now.revision != self._revision:
            self._revision, self._just_played = self.console.now.revision, before != after
        self.refresh()

    def refresh(self) -> None:
        rules, world, state = self.game.rules, self.world, self.state
        self.fill(
            self._page,
            "status",
            watches=rules.watches,
            date=world.config.date(state.day),
            nights=nights_left(world, state),
            rest=status_note(world, state),
        )
        journal = self.game.journal
        for button, verb, title in (
            (self._undo, "undo", journal.undoable("play")),
            (self._redo, "redo", journal.redoable("play")),
        ):
            with button.hold_sync():
                button.disabled = title is None
                button.tooltip = f"{verb.capitalize()}: {title}" if title else f"Nothing to {verb}"
