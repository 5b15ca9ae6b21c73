"""Puts the console's question about a real die on players' phones too, if the roll is theirs."""

from contextlib import suppress

from hexnb.dice import Ask
from hexnb.errors import StorageError
from hexnb.journal import Journal
from hexnb.sharing.player_rolls import AskedRoll, PlayerRoll, ask_players, cancel_any_roll
from hexnb.widgets.console.attempt import Attempt


class PhoneDice:
    """A file that can't be written just now leaves the roll to the GM."""

    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self._asked: AskedRoll | None = None
        self._question: object = None
        self._attempt: Attempt | None = None
        with suppress(StorageError):
            cancel_any_roll(journal)  # One may be left from before a restart.

    def ask(self, attempt: Attempt, ask: Ask) -> str:
        """Returns who can roll it, or a blank. Asking the same again changes nothing on phones."""
        self._attempt = attempt
        question = attempt.action, attempt.rolls, ask.name, ask.dice, ask.rule, ask.member
        if question != self._question:
            self.cancel()
            self._question = question
            with suppress(StorageError):
                self._asked = ask_players(self._journal, ask)
        elif self._asked:
            self._asked.ask = ask  # An edit may have changed which seeded die it is.
        return (self._asked.player or "Any player") if self._asked else ""

    def cancel(self) -> None:
        asked, self._asked, self._question = self._asked, None, None
        if asked:
            with suppress(StorageError):
                asked.cancel()

    def answer_as_gm(self, total: int | None) -> None:
        """If phones were asked for this roll, they are shown its face."""
        asked = self._asked
        self.cancel()
        if asked:
            with suppress(StorageError):
                asked.show_face(total)

    def take_answer(self) -> tuple[Attempt, Ask, PlayerRoll] | None:
        """Each answer is given once."""
        asked = self._asked
        if not (asked and self._attempt):
            return None
        if not (answer := asked.read_answer()):
            with suppress(StorageError):
                asked.keep_asking()
            return None
        self._asked = self._question = None
        with suppress(StorageError):
            asked.show_face(answer.total, answer.player)
        return self._attempt, asked.ask, answer
