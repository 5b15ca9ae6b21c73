"""A draft that shows itself as widgets."""

from pathlib import Path
from typing import Any

from IPython.display import display

from hexnb.analysis import RouteLike
from hexnb.experiments.draft_base import DraftSource
from hexnb.experiments.procedures import ProcedureLike
from hexnb.paths import as_path
from hexnb.widgets.cells import replace_previous
from hexnb.widgets.designer.autosave import SavedBench
from hexnb.widgets.designer.storage import cell_key
from hexnb.widgets.designer.view import BenchView


class Bench(SavedBench):
    """Edit tables, settings and rules on a scratch copy, and see what they do to a trip.

    `source` is a campaign, a world, a path to either or to a procedure, or None for the sample.
    `rules` is another procedure to try it under. `watch` is a world's or a procedure's file to
    offer for review whenever it is saved; one opened by its path is watched anyway. With `menu`,
    it starts on a list of the folder's campaigns and worlds. `route` and the rest are as for
    `set_trip`. As a cell's last line, it shows itself. What is changed or opened in its widgets
    is saved, and comes back when the cell is next run.
    """

    def __init__(
        self,
        source: DraftSource = None,
        route: RouteLike | None = None,
        *,
        rules: ProcedureLike | None = None,
        watch: str | Path | None = None,
        menu: bool = False,
        **trip: Any,
    ) -> None:
        self._view: BenchView | None = None
        super().__init__(source, rules=rules)
        if watch is not None:
            self.watching = as_path(watch).resolve()
        self.in_menu = menu
        self.set_trip(route, **trip)

    @property
    def view(self) -> BenchView:
        if self._view is None:
            self._view = BenchView(self)
        return self._view

    def close(self) -> None:
        """Close the widgets and stop watching. The changes stay, and it can be shown again."""
        with self.lock:
            if self._view:
                self._view.close()
                self._view = None

    def _ipython_display_(self) -> None:
        replace_previous(Bench, self.close)
        if self.resume(cell_key()):
            self.view.notice.say("Your changes from last time are kept.", "hx-good")
        bundle = self.view.widget._repr_mimebundle_()
        display(bundle | {"text/plain": repr(self)}, raw=True)  # type: ignore[no-untyped-call]
