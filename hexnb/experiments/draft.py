"""Changes tried on a scratch copy, which reach the real campaign only when they are applied."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd

from hexnb.campaign import Campaign, Report
from hexnb.campaign.review import ChangeLine
from hexnb.campaign.tunable_rows import Given
from hexnb.errors import RuleError, WorldError
from hexnb.experiments.applying import Winner, apply_edits, export_base
from hexnb.experiments.differences import change_lines
from hexnb.experiments.draft_base import DraftBase
from hexnb.experiments.draft_history import DraftHistory, DraftStep, Edit
from hexnb.experiments.rebasing import edits_between, rebase
from hexnb.experiments.rerunning import Rerun, rerun_like, unplayed_edits
from hexnb.formats.writing import write_world
from hexnb.world import World
from hexnb.world.comparing import changes_between, new_origin
from hexnb.world.merge import as_changes, title_of


def _sheet(name: str) -> Any:
    return property(
        lambda draft: getattr(draft.game, name),
        lambda draft, given: draft.tune(**{name: given}),
        doc=f"The {name} in force, as a copy. Assign a frame, or a dict of changes.",
    )


class Draft(DraftBase):
    """A campaign, a world, a path to either, or else the sample, with changes laid over it."""

    # Reading and changing

    settings = _sheet("settings")
    terrains = _sheet("terrains")
    regions = _sheet("regions")

    def table(self, name: str, modifier: int = 0) -> pd.DataFrame:
        """A table as it stands in the draft, with each row's chance."""
        return self.game.chances(name, modifier)

    def set_table(self, name: str, frame: pd.DataFrame | None) -> Report:
        """Replace or add a table. None removes it, or brings back the stock one."""
        return self.tune(tables={name: frame})

    def tune(self, *, tables: Mapping[str, Any] | None = None, **sheets: Given) -> Report:
        """As `Campaign.tune`, on the scratch copy."""
        with self.lock:
            return self.game.tune(tables=tables, **sheets)

    @property
    def procedure(self) -> pd.DataFrame:
        """The `rules` sheet in force in the draft."""
        return self.game.procedure

    def add_rule(self, *, id: str | None = None, **columns: object) -> Report:
        """As `Campaign.add_rule`, on the scratch copy."""
        with self.lock:
            return self.game.add_rule(id=id, **columns)

    def update_rule(self, rule: str, **columns: object) -> Report:
        """As `Campaign.update_rule`, on the scratch copy."""
        with self.lock:
            return self.game.update_rule(rule, **columns)

    def remove_rule(self, rule: str) -> Report:
        """As `Campaign.remove_rule`, on the scratch copy."""
        with self.lock:
            return self.game.remove_rule(rule)

    @property
    def undoable(self) -> str | None:
        return self.history.done[-1].title if self.history.done else None

    def undo(self) -> Report:
        with self.lock:
            if not self.history.done:
                raise RuleError("There is no change to undo.")
            step = self.history.done[-1]
            self._go_to(self.history.undo(), step)
        return Report(f"Undone: {step.title}")

    def redo(self) -> Report:
        with self.lock:
            if not self.history.undone:
                raise RuleError("There is no change to redo.")
            step = self.history.undone[0]
            self._go_to(self.history.redo(), step)
        return Report(f"Redone: {step.title}")

    def discard(self) -> Report:
        """Take back every change, in one step that can itself be undone."""
        with self.lock:
            total = self.history.total
            unapplied = (e for e in total.edits if not self.scratch.is_applied(e))
            edits = self._keeping_applied(e.cancelled() for e in unapplied)
            if not (edits or total.unfinished):
                return Report.of([])
            step = DraftStep("Discard all changes", edits, dict.fromkeys(total.unfinished))
            self._go_to(self.history.add(step), step)
        return Report("Discarded all changes.")

    def bring(self, before: World, after: World) -> Report:
        """Make the changes that lie between two other worlds, all or none, as one step."""
        with self.lock:
            return self._bring(edits_between(before, after))

    def _bring(self, edits: Sequence[Edit]) -> Report:
        merged = rebase(edits, self.game, "file")
        if misfit := next((clash for clash in merged.clashes if clash.firm), None):
            title = title_of(misfit.sheet, misfit.key, misfit.file or misfit.console)
            raise WorldError(f"{title} doesn't fit this world, so no change was brought over.")
        return self.game.act("tune", changes=as_changes(merged.changes))

    def change_lines(self) -> list[ChangeLine]:
        return change_lines(self.original.world, self.game.world, self.game.state)

    @property
    def changes(self) -> pd.DataFrame:
        """How the draft differs from its source."""
        self._follow_edits()
        return pd.DataFrame(self.change_lines(), columns=ChangeLine._fields, dtype="str")

    # What to do with them

    def rerun(self, **options: Any) -> Rerun:
        """The campaign so far, as it would have gone with these changes. See `hexnb.rerun`."""
        with self.lock:
            self._follow_edits()
            rerun = self.prepare_rerun(self.campaign or self.original)
        return rerun(**options)

    def prepare_rerun(self, played: Campaign) -> Callable[..., Rerun]:
        """A re-run under the changes as they are now, which can be made later without the lock."""
        early = [(e.sheet, e.key) for e in self.history.total.edits if e.applied is not None]
        if early and changes_between(self.original.world, self.game.world):
            # What was applied and then played under is no part of a later experiment.
            early = sorted({*early} & {*unplayed_edits(played)})
        return partial(rerun_like, played, self.game.world, early)

    def apply(self, prefer: Winner | None = None, *, reveal: bool = True) -> Report:
        """Make the changes in the real campaign, as one edit, and go on from there.

        What has been played or edited there meanwhile is kept. If it has changed the same thing,
        nothing is done until `prefer` says whether the "draft" or the "campaign" stands. If the GM
        undoes the edit, the changes are the draft's again. `reveal` is as for `Campaign.act`.
        """
        if (real := self.campaign) is None:
            raise RuleError("This is a draft of a world, not of a campaign. Export it instead.")
        with self.lock:
            self.refresh()
            total = self.history.total
            report, edits = apply_edits(
                real, self.scratch, total.edits, self.exports, prefer, reveal
            )
            self._rebuild(DraftHistory(replace(total, edits=edits)))
        return report

    def export(self, path: str | Path, overwrite: bool = False) -> Path:
        """Write the whole changed world, as `hexnb.write_world` does.

        The file says where it came from. So the draft takes from it only what is changed later,
        and the campaign's `update_world` takes the draft's changes too.
        """
        with self.lock:
            real = self.campaign
            origin = real.journal.name_export(export_base(self.scratch)) if real else new_origin()
            world = replace(self.game.world, origin=origin)
            written = write_world(world, path, overwrite)
            first = self.scratch.source.journal.first_world
            self.exports[world.origin] = changes_between(first, world)
            for game in (self.original, self.game):
                game.journal.remember_export(world.origin, world)
            self._changed()
        return written

    def __repr__(self) -> str:
        return f"<{type(self).__name__} “{self.game.world.config.name}”, {self.game.rules.name}>"
