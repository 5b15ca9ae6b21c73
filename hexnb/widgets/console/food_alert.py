"""Warns the GM when the way home is about to outrun the food."""

from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

from hexnb.errors import RuleError
from hexnb.grid import Cell
from hexnb.progress import ProgressCallback
from hexnb.rules import State
from hexnb.rules.events import PartyPlaced
from hexnb.ui import kit
from hexnb.widgets.console.panel import ConsolePanel
from hexnb.widgets.console.play_context import PlayContext
from hexnb.words import percent
from hexnb.world import World

if TYPE_CHECKING:
    from hexnb.analysis.way_home import FoodWarning

DELAY_SECONDS = 0.4
"""The odds wait until a click has been drawn, and are dropped if another comes first."""


class FoodAlert(ConsolePanel):
    def __init__(self, context: PlayContext) -> None:
        super().__init__(context)
        self.widget = self.page("hx-food-alert", show=self._show_way, dismiss=self._dismiss)
        self.work = context.background_work(clear=partial(self._show, None))
        kit.close(self.work.status)  # No bar is shown, so it needn't be sent after each click.
        self._asked: object = None
        self._warning: FoodWarning | None = None
        self._dismissed: FoodWarning | None = None

    def refresh(self) -> None:
        if self._asked != (asked := (self.context.now.revision, self.context.chosen)):
            self._asked = asked
            work = partial(self._work_out, self.world, self.state, self.context.chosen)
            self.work.start("The way home", work, self._show, DELAY_SECONDS)

    @cached_property
    def _start(self) -> Cell:
        return self.game.journal.facts(PartyPlaced)[0].event.cell

    def _work_out(
        self, world: World, state: State, chosen: dict[str, Any], progress: ProgressCallback
    ) -> "FoodWarning | None":
        from hexnb.analysis.checkpoints import checking
        from hexnb.analysis.way_home import food_warning

        try:
            with checking(partial(progress, 0, 0)):
                return food_warning(world, state, self._start, chosen)
        except RuleError:
            return None  # There is no trip, as when no one is out. The Hex tab says why.

    def _show(self, warning: "FoodWarning | None") -> None:
        """One that was dismissed comes back if it turns urgent, or once the danger has passed."""
        if not warning or (self._dismissed and warning.urgent and not self._dismissed.urgent):
            self._dismissed = None
        self._warning = warning
        if warning and not self._dismissed:
            self.fill(self.widget, "food_alert", warning=warning, percent=percent)
        else:
            self.widget.say("")

    def _dismiss(self) -> None:
        self._dismissed = self._warning
        self._show(self._warning)

    def _show_way(self) -> None:
        if self._warning:
            self.context.show_way(self._warning.home)
