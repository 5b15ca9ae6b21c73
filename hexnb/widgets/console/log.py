"""The journal, newest first."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from hexnb.campaign import Report
from hexnb.commands.play.fights import HP_ACTION
from hexnb.rules import Entry
from hexnb.widgets.console.panel import ConsolePanel
from hexnb.widgets.console.play_context import PlayContext

_PAGE = 40


def _reports(entries: Sequence[Entry]) -> Iterator[Report]:
    """A fight's run of hits is told under one heading."""
    for is_hit, alike in groupby(entries, lambda entry: entry.action == HP_ACTION):
        if is_hit:
            hits = list(alike)
            yield Report.of([replace(hits[0], title="Creatures' HP"), *hits[1:]])
        else:
            yield from (Report.of([entry]) for entry in alike)


class LogPanel(ConsolePanel):
    def __init__(self, context: PlayContext) -> None:
        super().__init__(context)
        self._length = _PAGE
        self._last_roll: Sequence[Entry] = ()
        self.widget = self.page(earlier=self._earlier)

    def _earlier(self) -> None:
        self._length *= 2
        self.refresh()

    def leave(self) -> None:
        self._length = _PAGE

    def catch_up(self) -> None:
        """A free roll makes no revision, so nothing else tells of one made in another notebook."""
        if self.game.journal.entries("rolls", last=1) != self._last_roll:
            self.refresh()

    def refresh(self) -> None:
        self._last_roll = self.game.journal.entries("rolls", last=1)
        entries = self.game.journal.entries(last=self._length, rolls=True)
        reports = list(_reports(entries))[::-1]
        self.fill(self.widget, "log", reports=reports, more=len(entries) == self._length)
