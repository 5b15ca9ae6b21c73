"""Says that sharing has failed, wherever in the console the GM is."""

from hexnb.sharing.live_sharing import live_sharing_for
from hexnb.ui.kit import Page
from hexnb.widgets.console_context import ConsoleContext


class SharingAlert(Page):
    """Empty while all is well. Making one also takes up sharing where it left off."""

    def __init__(self, context: ConsoleContext) -> None:
        super().__init__(dismiss=context.guard(self._dismiss))
        self._live = live_sharing_for(context.game.journal)
        self._dismissed: dict[str, str] = {}
        self._live.listen(self._draw)
        self._live.resume_server()
        self._draw()

    def _dismiss(self, job: str) -> None:
        self._dismissed[job] = str(self._live.problems.get(job))
        self._draw()

    def _draw(self) -> None:
        problems = {job: str(error) for job, error in self._live.problems.copy().items()}
        self._dismissed = dict(self._dismissed.items() & problems.items())
        shown = {job: why for job, why in problems.items() if job not in self._dismissed}
        self.fill("share_alert", problems=shown)
