"""A draft that shows itself as widgets."""

from contextlib import nullcontext
from pathlib import Path
from typing import Any

import pandas as pd
from IPython.display import display

from hexnb.analysis import Policy, RouteLike
from hexnb.campaign import Campaign
from hexnb.errors import HexnbError, WorldError
from hexnb.experiments import Draft, Prospects, sweep
from hexnb.experiments.draft import Source, is_campaign
from hexnb.experiments.trips import Outset, likely_goal, reusable
from hexnb.widgets.cells import replace_previous
from hexnb.widgets.designer.handiwork import Handiwork, Unfinished
from hexnb.widgets.designer.view import View
from hexnb.world import World
from hexnb.world.comparing import LastImport
from hexnb.world.merge import Side, merge

_replaced: list["Bench"] = []
"""Passes a cell's last bench to the one that is taking its place."""


def _identity(source: Source) -> object:
    path = source.path if isinstance(source, Campaign) else source
    return Path(path).expanduser().resolve() if isinstance(path, str | Path) else source


class Bench(Draft):
    """Edit tables and settings on a scratch copy, and see what they do to a trip.

    `source` is a campaign, a world, a path to either, or None for the sample. `watch` is a world
    file to offer for review whenever it is saved; a world opened by its path is watched anyway.
    `route` and the rest are as for `set_trip`. As a cell's last line, it shows itself.
    When the cell is run again, the new bench takes over what was changed here with the mouse.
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
        self.handiwork = Handiwork()
        self.strays: list[Bench] = []
        """The cell's earlier benches, whose changes were to something else and are on offer."""
        self.open(source, rules=rules, watch=watch)
        self.set_trip(**trip, **{} if route is None else {"route": route})
        self._asked_for, self._asked_how = self._source, (rules, watch, self.trip)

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
            self._source = source
            self.handiwork.touched.clear()
            self.handiwork.unfinished.clear()
        finally:
            self._view = view
        self._opened()

    def watch(self, path: str | Path | None) -> None:
        """Offer this world file's changes for review, now and whenever it is saved."""
        if path is not None and is_campaign(path):
            raise WorldError(f"{path} is a campaign, so open it. Only a world file is watched.")
        if path is not None and not Path(path).expanduser().exists():
            raise WorldError(f"There is no {path} to watch. Check its name and folder.")
        self.watching = None if path is None else Path(path).expanduser().resolve()
        if self._view:
            self._view.watched()

    def take_file(self, world: World, prefer: Side | None = None) -> None:
        """Take in the watched file. The bench's own source is read afresh when its cell is run."""
        own = self.watching == _identity(self._source)
        with nullcontext() if own else self.handiwork.editing(self):
            self.game.update_world(world, prefer)

    def move(self, source: Source) -> None:
        """Open something else, and bring the changes along. If they don't fit, nothing happens."""
        worlds, unfinished = (self.original.world, self.game.world), dict(self.handiwork.unfinished)
        Draft(source).bring(*worlds)
        self.open(source)
        self._take_over(*worlds, unfinished)

    def _take_over(self, before: World, after: World, unfinished: dict[str, Unfinished]) -> None:
        with self.handiwork.editing(self):
            self.bring(before, after)
        self.handiwork.unfinished.update(unfinished)
        self._opened()

    def take_strays(self) -> None:
        while self.strays:
            stray = self.strays[0]
            self._take_over(stray.original.world, stray.game.world, stray.handiwork.unfinished)
            del self.strays[0]

    def _follow(self, last: "Bench") -> bool:
        """Go on from this cell's last bench. Changes made by code are left to the code."""
        self.strays, last.strays = [*self.strays, *last.strays], []
        if (changed := last.handiwork.world(last)) is None:
            return False
        mine, its = _identity(self._source), _identity(last._source)
        if mine not in (its, _identity(last._asked_for)):
            self.strays.append(last)
            return False
        try:
            if mine != its:
                self.open(last._source)
            if self._asked_how == last._asked_how:
                self.trip, self.watching = last.trip, last.watching
                if self.game.rules is not last.game.rules:
                    self.switch_rules(last.game.rules.name)
            if (
                self.campaign
                and merge(LastImport(last.original.world), self.original.world, changed).clashes
            ):
                # Staying with the older copy leaves the clash for `apply` to ask about.
                by_code = self.original.world, self.game.world
                self._begin(self.campaign, last.original)
                self.bring(*by_code)
            self._take_over(last.original.world, changed, last.handiwork.unfinished)
        except HexnbError:
            self.strays.append(last)
            return False
        return True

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

    def _give_way(self) -> None:
        self.close()
        _replaced.append(self)

    def _ipython_display_(self) -> None:
        replace_previous(Bench, self._give_way)
        last = _replaced.pop() if _replaced else self
        if last is not self and self._follow(last):
            self.view.notice.say("Your changes from before this cell was run are kept.", "hx-good")
        self.view.offer_strays()
        bundle = self.view.widget._repr_mimebundle_()
        display(bundle | {"text/plain": repr(self)}, raw=True)  # type: ignore[no-untyped-call]
