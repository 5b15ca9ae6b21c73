"""What the bench's widgets show and change: a draft, with its trip and its watched file."""

from collections.abc import Mapping, Sequence
from concurrent.futures import Executor
from pathlib import Path
from typing import Any

import pandas as pd

from hexnb.analysis import RouteLike
from hexnb.campaign import Campaign
from hexnb.errors import WorldError
from hexnb.experiments import Draft, OddsComparison, sweep
from hexnb.experiments.draft_base import DraftSource, is_campaign, load
from hexnb.experiments.draft_history import DraftStep, UnfinishedEdit
from hexnb.experiments.play_comparison import PlayComparison
from hexnb.experiments.procedures import ProcedureLike
from hexnb.experiments.trip_start import TripStart, default_destination, repeatable_route
from hexnb.paths import as_path
from hexnb.progress import Progress
from hexnb.widgets.designer.options import ViewName, ViewOptions
from hexnb.widgets.designer.playtest_comparison import PlaytestComparison
from hexnb.widgets.designer.playtest_request import PlaytestRequest
from hexnb.widgets.designer.side_by_side import side_by_side
from hexnb.world import Change, World
from hexnb.world.merge import Side
from hexnb.world.procedure_sheets import is_stock


def _resolved(path: object) -> Path | None:
    return as_path(path).resolve() if isinstance(path, str | Path) else None


def to_any_hex(trip: Mapping[str, Any]) -> dict[str, Any]:
    """A trip's keywords, less those that belong to its destination."""
    kept = {name: value for name, value in trip.items() if name not in {"route", "via"}}
    return kept | {"back": True} if isinstance(kept.get("back"), list) else kept


class BenchModel(Draft):
    file: Path | None
    """The source's file, if it has one."""
    watching: Path | None
    trip: dict[str, Any]
    options = ViewOptions()
    playtests_run = 0
    in_menu = False
    """Whether the list of campaigns and worlds is shown in place of the grid and the views."""
    picked_sheet: str | None = None
    """The key of the sheet that was last picked for the grid."""
    procedure_files: dict[str, Path]
    """Where each procedure that was read from a file is, by name."""

    def open(
        self,
        source: DraftSource = None,
        *,
        rules: ProcedureLike | None = None,
        watch: str | Path | None = None,
    ) -> None:
        loaded = load(source)
        with self.lock:
            self._start(loaded, rules)
            self.file = loaded.path if isinstance(loaded, Campaign) else _resolved(source)
            self.watching = _resolved(watch) or (None if self.campaign else self.file)
            self.procedure_files = {}
            self._note_file(rules)
            self.trip = {"route": default_destination(self.game), "back": True}
            if not any(member.kind == "pc" for member in self.game.state.out):
                self.trip["new_party"] = True
            self.options, self.in_menu = ViewOptions(), False
            self._opened(source)
            self._changed()

    def _opened(self, source: DraftSource) -> None:
        """Another source has been opened, and is about to be shown."""

    def _note_file(self, rules: ProcedureLike | None) -> None:
        file, procedure = _resolved(rules), self.game.world.procedure
        if file and file.exists() and not is_stock(procedure):
            self.procedure_files[procedure.name] = file

    def switch_rules(self, rules: ProcedureLike) -> None:
        with self.lock:
            known = rules in self.procedures
            super().switch_rules(rules)
            if not known:
                self._note_file(rules)
                self._changed()

    def watch(self, path: str | Path | None) -> None:
        """Offer a world's or a procedure's file for review, now and whenever it is saved."""
        if path is not None and is_campaign(path):
            raise WorldError(
                f"{path} is a campaign, so open it. Only a world or a procedure is watched."
            )
        if path is not None and not as_path(path).exists():
            raise WorldError(f"There is no {path} to watch. Check its name and folder.")
        self.watching = _resolved(path)
        self._changed()

    def expect_file(self, world: World) -> None:
        """Under another procedure, the scratch copy is told of the campaign's exports as needed."""
        if world.origin and world.origin not in self._origins:
            self._origins.add(world.origin)
            if self.original is not self.scratch.source:
                self._rebuild(self.history)

    def expect_procedure(self, world: World) -> None:
        """A procedure's differences are merged as if into an export of the source's first world."""
        if world.origin not in self.exports:
            self.exports[world.origin] = []
            self._rebuild(self.history)

    def take_file(self, world: World, prefer: Side | None = None) -> None:
        """Take in the watched file. What the bench has open is read afresh when its cell is run."""
        opened = self.file, self.procedure_files.get(self.game.rules.name)
        with self._one_step(
            DraftStep("Take the file's changes", manual=self.watching not in opened)
        ):
            self.game.update_world(world, prefer)

    def edit_sheet(
        self, title: str, changes: Sequence[Change], unfinished: Mapping[str, UnfinishedEdit | None]
    ) -> None:
        """Make one edit in the grid, as one step."""
        with self._one_step(DraftStep(title, unfinished=dict(unfinished), manual=True)):
            self.game.act("tune", changes=list(changes))

    def set_trip(self, route: RouteLike | None = None, **trip: Any) -> None:
        """Change the plotted trip: its route, `start`, `new_party`, or the policy of `forecast`."""
        TripStart.of(self.game).check_policy(trip)
        trip = self.trip | trip | ({} if route is None else {"route": repeatable_route(route)})
        self.trip = trip
        self._changed()

    def show(self, view: ViewName | None = None, **options: Any) -> None:
        """Open one of the bench's views, or change its options."""
        with self.lock:
            self.options = self.options.changed(options | ({"view": view} if view else {}))
            self.in_menu = False
            self._changed()

    def show_menu(self) -> None:
        """List the campaigns and worlds in the working folder, to open one by mouse."""
        self.in_menu = True
        self._changed()

    def compare(self) -> OddsComparison:
        """The trip's odds before and after the changes, as plots and tidy frames."""
        sides = {"before": self.original, "after": self.game}
        starts = {name: TripStart.of(game) for name, game in sides.items()}
        return OddsComparison.of_trip(starts, starts["after"].fitting(self.trip))

    def atlas(self, **options: Any) -> pd.DataFrame:
        """The trip's odds to every hex, under the headings `before`, `after` and `difference`."""
        sides = TripStart.of(self.original), TripStart.of(self.game)
        trip, options = (
            sides[1].fitting(to_any_hex(self.trip)),
            {"within": self.options.within} | options,
        )
        return side_by_side(*(side.atlas(**side.fitting(trip) | options) for side in sides))

    def compare_play(self, **options: Any) -> PlayComparison:
        """The campaign as played beside its re-run, with the view's options or these."""
        again = self.rerun(**self.options.model_dump(include={"seed", "outcome"}) | options)
        return PlayComparison({"played": self.campaign or self.original, "re-run": again})

    def sweep(self, grid: Mapping[str, Any] | None = None, **options: Any) -> pd.DataFrame:
        """`hexnb.sweep` of the trip, on top of the changes. The grid defaults to the view's."""
        trip = TripStart.of(self.game).fitting(self.trip)
        return sweep(self.game, grid=self.options.grid if grid is None else grid, **trip | options)

    def playtest_request(self, **options: Any) -> PlaytestRequest:
        shown = self.options.model_dump(include={"days", "n", "habits"})
        return PlaytestRequest(self.original.world, self.game.world, shown | options)

    def playtest(
        self, *, executor: Executor | None = None, progress: Progress = True, **options: Any
    ) -> PlaytestComparison:
        """`hexnb.playtest` before and after the changes, with the view's options or these."""
        comparison = self.playtest_request(**options).play(progress, executor=executor)
        self.playtests_run += 1
        self._changed()
        return comparison
