"""A draft that shows itself as widgets."""

from pathlib import Path
from typing import Any

import pandas as pd
from IPython.display import display

from hexnb.analysis import Policy, RouteLike
from hexnb.experiments import Draft, Prospects, sweep
from hexnb.experiments.draft import Source, is_campaign
from hexnb.experiments.trips import Outset, likely_goal, reusable
from hexnb.widgets.cells import replace_previous
from hexnb.widgets.designer.view import View


class Bench(Draft):
    """Edit tables and settings on a scratch copy, and see what they do to a trip.

    `source` is a campaign, a world, a path to either, or None for the sample. `watch` is a world
    file to offer for review whenever it is saved; a world opened by its path is watched anyway.
    `route` and the rest are as for `set_trip`. As a cell's last line, it shows itself.
    """

    def __init__(
        self,
        source: Source = None,
        route: RouteLike | None = None,
        *,
        rules: str | None = None,
        watch: str | Path | None = None,
        **trip: Any,
    ) -> None:
        self._view: View | None = None
        self.trip: dict[str, Any] = {}
        self.open(source, rules=rules, watch=watch)
        self.set_trip(**trip, **{} if route is None else {"route": route})

    def open(
        self, source: Source = None, *, rules: str | None = None, watch: str | Path | None = None
    ) -> None:
        view, self._view = self._view, None
        try:
            super().open(source, rules=rules)
            if watch is None and isinstance(source, str | Path) and not is_campaign(source):
                watch = source
            self.watching = None if watch is None else Path(watch).expanduser().resolve()
            self.trip = {"route": likely_goal(self.game)}
        finally:
            self._view = view
        self._opened()

    def _opened(self) -> None:
        if self._view:
            self._view.opened()

    def set_trip(self, route: RouteLike | None = None, **trip: Any) -> None:
        """Change the trip that is plotted: its route, `start`, or the policy of `forecast`."""
        trip = self.trip | trip | ({} if route is None else {"route": reusable(route)})
        Policy.of({name: value for name, value in trip.items() if name not in {"route", "start"}})
        self.trip = trip
        if self._view:
            self._view.consequences.refresh()

    def compare(self) -> Prospects:
        """The trip's odds before and after the changes, as plots and tidy frames."""
        sides = {"before": self.original, "after": self.game}
        return Prospects({n: Outset.of(game).forecast(**self.trip) for n, game in sides.items()})

    def sweep(self, grid: dict[str, Any], **options: Any) -> pd.DataFrame:
        """`hexnb.sweep` of the trip, on top of the changes."""
        return sweep(self.game, grid=grid, **self.trip | options)

    @property
    def view(self) -> View:
        if self._view is None:
            self._view = View(self)
        return self._view

    def close(self) -> None:
        """Close the widgets and stop watching. The changes stay, and it can be shown again."""
        if self._view:
            self._view.close()
            self._view = None

    def _ipython_display_(self) -> None:
        replace_previous(Bench, self.close)
        bundle = self.view.widget._repr_mimebundle_()
        display(bundle | {"text/plain": repr(self)}, raw=True)  # type: ignore[no-untyped-call]
