"""The strip that is always in view: the clock, weather, supplies and HP, with Undo and Redo."""

from hexnb.rules import State
from hexnb.rules.reminders import due
from hexnb.rules.upkeep import status_note, supply_levels
from hexnb.widgets.console.panel import ConsolePanel
from hexnb.widgets.console.play_context import PlayContext
from hexnb.widgets.console.questions import AnswerButton, Questions


class StatusStrip(ConsolePanel):
    def __init__(self, context: PlayContext, questions: Questions) -> None:
        super().__init__(context)
        self._questions = questions
        self._revision, self._just_played = context.now.revision, False
        self.widget = self.page(
            "hx-status", undo=self._undo_or_ask, redo=lambda: self._step(redo=True)
        )

    def _undo_or_ask(self) -> None:
        """Straight after an edit, Undo may well mean that edit and not the play before it."""
        journal = self.game.journal
        if self._just_played or journal.entries(last=1)[0].history == "play":
            self._step(redo=False)
            return
        answers = [
            AnswerButton(f"The edit\n{journal.undoable('prep')}", self.context.undo_edit, True),
            AnswerButton(
                f"The play before it\n{journal.undoable('play')}", lambda: self._step(redo=False)
            ),
        ]
        self._questions.ask("Your last change was an edit. Which do you undo?", answers)

    def _step(self, *, redo: bool) -> None:
        report = (self.game.redo if redo else self.game.undo)(seen=self.context.seen_play())
        self.context.say(report.heading)

    def follow(self, before: State, after: State) -> None:
        if self.context.now.revision != self._revision:
            self._revision, self._just_played = self.context.now.revision, before != after
        self.refresh()

    def refresh(self) -> None:
        world, state, journal = self.world, self.state, self.game.journal
        with journal.reading():
            undoable, redoable = journal.undoable("play"), journal.redoable("play")
        self.fill(
            self.widget,
            "status",
            watches=world.ruleset.watches,
            date=world.ruleset.date(state.day),
            due=due(state).values(),
            stocks=supply_levels(world, state),
            note=status_note(world, state),
            undoable=undoable,
            redoable=redoable,
        )
