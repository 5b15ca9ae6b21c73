"""Keeps a draft's scratch campaign in step with its history and its source.

A draft is its history: a list of steps, each with some records before and after. The scratch
campaign is the source with those edits merged in. So undo, another procedure, the GM's edits and a
restored draft all come down to merging again.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from threading import RLock
from typing import TypeAlias

from hexnb.campaign import Campaign
from hexnb.campaign.procedures import procedure_from
from hexnb.errors import HexnbError, StorageError, WorldError
from hexnb.experiments.draft_history import DraftHistory, DraftStep, Edit
from hexnb.experiments.procedures import ProcedureLike, fitted_under
from hexnb.experiments.scratch import Scratch
from hexnb.formats.procedures import holds_a_procedure
from hexnb.formats.reading import read_world
from hexnb.generate import sample_world
from hexnb.world import Change, Procedure, World
from hexnb.world.comparing import changes_between

DraftSource: TypeAlias = Campaign | World | str | Path | None


def is_campaign(path: str | Path) -> bool:
    return Path(path).suffix.lower() == ".hexnb"


def _read(path: str | Path) -> World:
    """A procedure's file gives the sample world, under that procedure."""
    try:
        return read_world(path)
    except WorldError:
        if not holds_a_procedure(path):
            raise
    return fitted_under(sample_world(), procedure_from(Path(path)))


def load(source: DraftSource) -> Campaign | World:
    if isinstance(source, str | Path):
        return Campaign.open(source) if is_campaign(source) else _read(source)
    if not isinstance(source, Campaign | World | None):
        raise WorldError(f"Give a campaign, a world or a path, not {type(source).__name__}.")
    return sample_world() if source is None else source


@contextmanager
def looking_at(source: DraftSource) -> Iterator[Campaign | World]:
    """Like `load`, but a campaign that it opens is closed afterwards."""
    loaded = load(source)
    try:
        yield loaded
    finally:
        if isinstance(loaded, Campaign) and loaded is not source:
            loaded.close()


class DraftBase:
    scratch: Scratch
    history: DraftHistory
    exports: dict[str, list[Change]]
    """How each world that the draft has exported differs from the source's first, by origin."""
    procedures: dict[str, Procedure]
    """The source's own procedure, and any other that has been tried, by name."""

    def __init__(self, source: DraftSource = None, *, rules: ProcedureLike | None = None) -> None:
        self.lock = RLock()  # A bench follows its files on other threads.
        self.listeners: list[Callable[[], None]] = []
        self._recording = True
        self.open(source, rules=rules)

    def open(self, source: DraftSource = None, *, rules: ProcedureLike | None = None) -> None:
        """Start afresh. Under other rules than its own, a campaign lends only its world."""
        self._start(load(source), rules)
        self._changed()

    def _start(self, source: Campaign | World, rules: ProcedureLike | None) -> None:
        own = (source.world if isinstance(source, Campaign) else source).procedure
        procedure = own if rules in (None, own.name) else procedure_from(rules or own)
        with self.lock:
            self._use(Scratch(source, procedure, {}, ()), source)
            self.procedures = {own.name: own, procedure.name: procedure}
            self.history, self.exports, self._origins = DraftHistory(), {}, set[str]()

    def _use(self, scratch: Scratch, source: Campaign | World) -> None:
        self._source, self.scratch = source, scratch
        scratch.game.journal.listen(self, lambda _: self._game_changed(scratch))

    @property
    def source(self) -> Campaign | World:
        return self._source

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

    def _changed(self) -> None:
        with self.lock:
            for listener in list(self.listeners):
                listener()

    def _game_changed(self, scratch: Scratch) -> None:
        """Any edit of `game` is a step, whichever of its methods made it."""
        with self.lock:
            if self._recording and scratch is self.scratch:
                self._record(DraftStep())

    def _record(self, step: DraftStep) -> None:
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
    def _one_step(self, step: DraftStep) -> Iterator[None]:
        """Whatever is done to `game` meanwhile becomes part of this step."""
        with self._not_recording():
            yield
            self._record(step)

    def _rebuild(self, history: DraftHistory, procedure: Procedure | None = None) -> None:
        with self.lock:
            edits = history.total.edits
            origins = self._origins | {edit.origin for edit in edits if edit.origin}
            scratch = Scratch(
                self._source, procedure or self.game.world.procedure, self.exports, origins
            )
            scratch.show(edits, imports=True)
            self._use(scratch, self._source)
            self.history = history
            self._changed()

    def _go_to(self, history: DraftHistory, step: DraftStep) -> None:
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

    def switch_rules(self, rules: ProcedureLike) -> None:
        """Try the same changes under another procedure. Rules that don't fit it are set aside."""
        known = self.procedures.get(rules) if isinstance(rules, str) else None
        procedure = known or procedure_from(rules)
        with self.lock:
            before, self.procedures = self.procedures, self.procedures | {procedure.name: procedure}
            try:
                self._rebuild(self.history, procedure)
            except HexnbError:
                self.procedures = before
                raise
