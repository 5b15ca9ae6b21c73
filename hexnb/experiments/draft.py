"""Changes tried on a scratch copy, which reach the real campaign only when they are applied.

A draft is its history: a list of steps, each with some records before and after. The scratch
campaign is the source with those edits merged in. So undo, another ruleset, the GM's edits and a
restored draft all come down to merging again.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from threading import RLock
from typing import Any, TypeAlias

import pandas as pd

from hexnb.campaign import Campaign, Report
from hexnb.campaign.dials import Given
from hexnb.campaign.review import ChangeLine
from hexnb.errors import RuleError, StorageError, WorldError
from hexnb.experiments.applying import Winner, apply_edits, export_base
from hexnb.experiments.differences import change_lines
from hexnb.experiments.draft_history import DraftHistory, Edit, Step
from hexnb.experiments.rebasing import edits_between, rebase
from hexnb.experiments.rerunning import Rerun, rerun_like, unplayed_edits
from hexnb.experiments.scratch import Scratch
from hexnb.formats import read_world, write_world
from hexnb.generate import sample_world
from hexnb.rules import ruleset_named
from hexnb.world import Change, World
from hexnb.world.comparing import changes_between, new_origin
from hexnb.world.merge import as_changes, title_of

Source: TypeAlias = Campaign | World | str | Path | None


def is_campaign(path: str | Path) -> bool:
    return Path(path).suffix.lower() == ".hexnb"


def load(source: Source) -> Campaign | World:
    if isinstance(source, str | Path):
        return Campaign.open(source) if is_campaign(source) else read_world(source)
    if not isinstance(source, Campaign | World | None):
        raise WorldError(f"Give a campaign, a world or a path, not {type(source).__name__}.")
    return sample_world() if source is None else source


def _sheet(name: str) -> Any:
    return property(
        lambda draft: getattr(draft.game, name),
        lambda draft, given: draft.tune(**{name: given}),
        doc=f"The {name} in force, as a copy. Assign a frame, or a dict of changes.",
    )


class Draft:
    """A campaign, a world, a path to either, or else the sample, with changes laid over it."""

    scratch: Scratch
    history: DraftHistory
    exports: dict[str, list[Change]]
    """How each world that the draft has exported differs from the source's first, by origin."""

    def __init__(self, source: Source = None, *, rules: str | None = None) -> None:
        self.lock = RLock()  # A bench follows its files on other threads.
        self.listeners: list[Callable[[], None]] = []
        self._recording = True
        self.open(source, rules=rules)

    def open(self, source: Source = None, *, rules: str | None = None) -> None:
        """Start afresh. Under other rules than its own, a campaign lends only its world."""
        self._start(load(source), rules)
        self._changed()

    def _start(self, source: Campaign | World, rules: str | None) -> None:
        own = source.rules.name if isinstance(source, Campaign) else "four-watch"
        with self.lock:
            self._use(Scratch(source, ruleset_named(rules or own).name, {}, ()), source)
            self.history, self.exports, self._origins = DraftHistory(), {}, set[str]()

    def _use(self, scratch: Scratch, source: Campaign | World) -> None:
        self._source, self.scratch = source, scratch
        scratch.game.journal.listen(self, lambda: self._game_changed(scratch))

    @property
    def campaign(self) -> Campaign | None:
        """The real one, if the source is a campaign."""
        return self._source if isinstance(self._source, Campaign) else None

    @property
    def original(self) -> Campaign:
        """A copy of the source, without the changes."""
        return self.scratch.original

    @property
    def game(self) -> Campaign:
        """The scratch copy, which takes the changes."""
        return self.scratch.game

    # Keeping the scratch copy and the history in step

    def _changed(self) -> None:
        with self.lock:
            for listener in list(self.listeners):
                listener()

    def _game_changed(self, scratch: Scratch) -> None:
        """Any edit of `game` is a step, whichever of its methods made it."""
        with self.lock:
            if self._recording and scratch is self.scratch:
                self._record(Step())

    def _record(self, step: Step) -> None:
        if (edits := self._keeping_applied(self.scratch.new_edits())) or step.unfinished:
            title = step.title or self.game.journal.undoable("prep") or "Change"
            self.history = self.history.add(replace(step, title=title, edits=edits))
        self._changed()

    def _keeping_applied(self, edits: Iterable[Edit]) -> tuple[Edit, ...]:
        """A record put back as it was applied is still the draft's if the GM undoes that."""
        applied = {e.target: e for e in self.history.start.edits if self.scratch.is_applied(e)}
        return tuple(applied.get(e.target, e) if e.was == e.now else e for e in edits)

    @contextmanager
    def _not_recording(self) -> Iterator[None]:
        with self.lock:
            before, self._recording = self._recording, False
            try:
                yield
            finally:
                self._recording = before

    @contextmanager
    def _one_step(self, step: Step) -> Iterator[None]:
        """Whatever is done to `game` meanwhile becomes part of this step."""
        with self._not_recording():
            yield
            self._record(step)

    def _rebuild(self, history: DraftHistory, rules: str | None = None) -> None:
        with self.lock:
            edits = history.total.edits
            origins = self._origins | {edit.origin for edit in edits if edit.origin}
            scratch = Scratch(self._source, rules or self.game.rules.name, self.exports, origins)
            scratch.show(edits, imports=True)
            self._use(scratch, self._source)
            self.history = history
            self._changed()

    def _go_to(self, history: DraftHistory, step: Step) -> None:
        """Move to a history that differs from the present one by this step."""
        if any(edit.origin is not None for edit in step.edits):
            self._rebuild(history)
            return
        with self._not_recording():
            if step.edits:
                self.scratch.show(history.total.edits)
            self.history = history
            self._changed()

    def refresh(self) -> None:
        """Catch up with what has been played and edited in the campaign. The changes stay."""
        with self.lock:
            if self.campaign and self.campaign.revision != self.scratch.revision:
                self._rebuild(self.history)

    def _follow_edits(self) -> None:
        """Play alone is no reason to replace `game`, on which the caller may be playing too."""
        with suppress(StorageError):
            if self.campaign and changes_between(self.original.world, self.campaign.world):
                self.refresh()

    def switch_rules(self, rules: str) -> None:
        """Try the same changes under another ruleset."""
        self._rebuild(self.history, ruleset_named(rules).name)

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
            step = Step("Discard all changes", edits, dict.fromkeys(total.unfinished))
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
        played = self.campaign or self.original
        if played.rules is not self.game.rules:
            raise RuleError(
                f"The campaign was played under {played.rules.name}, so its decisions can't be "
                f"taken under {self.game.rules.name}. Switch the rules back to re-run it."
            )
        with self.lock:
            self._follow_edits()
            early = [(e.sheet, e.key) for e in self.history.total.edits if e.applied is not None]
            if early and changes_between(self.original.world, self.game.world):
                # What was applied and then played under is no part of a later experiment.
                early = sorted({*early} & {*unplayed_edits(played)})
            return rerun_like(played, self.game.world, early, **options)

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
            world = replace(self.game.world, origin=new_origin())
            written = write_world(world, path, overwrite)
            if self.campaign:
                with suppress(StorageError):  # Nor can a read-only campaign be updated.
                    self.campaign.journal.remember_export(world.origin, export_base(self.scratch))
            first = self.scratch.source.journal.first_world
            self.exports[world.origin] = changes_between(first, world)
            for game in (self.original, self.game):
                game.journal.remember_export(world.origin, world)
            self._changed()
        return written

    def __repr__(self) -> str:
        return f"<{type(self).__name__} “{self.game.world.config.name}”, {self.game.rules.name}>"
