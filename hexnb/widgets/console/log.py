"""The journal, newest first."""

from typing import TYPE_CHECKING

from hexnb.campaign import Report
from hexnb.widgets.console.panel import ConsolePanel

if TYPE_CHECKING:
    from hexnb.widgets.console.console import Console

_PAGE = 40


class Log(ConsolePanel):
    def __init__(self, console: "Console") -> None:
        super().__init__(console)
        self._length = _PAGE
        self.widget = self.page(earlier=self._earlier)

    def _earlier(self) -> None:
        self._length *= 2
        self.refresh()

    def leave(self) -> None:
        self._length = _PAGE

    def refresh(self) -> None:
        entries = self.game.journal.entries(last=self._length, rolls=True)
        reports = [Report.of([entry]) for entry in reversed(entries)]
        self.fill(self.widget, "log", reports=reports, more=len(entries) == self._length)
