"""Keeps a bench's work for the next run of its cell, in this kernel or a later one."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from hexnb.errors import HexnbError, StorageError
from hexnb.experiments import Draft
from hexnb.experiments.draft_base import DraftSource, looking_at
from hexnb.experiments.draft_history import DraftHistory, DraftStep, Edit
from hexnb.experiments.procedures import ProcedureLike
from hexnb.experiments.rebasing import edits_between
from hexnb.paths import as_path
from hexnb.widgets.designer import storage
from hexnb.widgets.designer.model import BenchModel
from hexnb.widgets.designer.options import ViewOptions
from hexnb.widgets.designer.storage import DraftFolder, SavedCell, SavedDraft
from hexnb.world import Change, World, rows_of

_SAVED_STEPS = 100
_SAVED_EXPORTS = 20
_SAMPLE = ""


def _since_export(edits: Iterable[Edit], exported: Sequence[Change]) -> tuple[Edit, ...]:
    """What is left of a draft once its own export is the source."""
    rows = {(change.sheet, change.key): change.rows for change in exported}
    rebased = (e._replace(was=rows.get((e.sheet, e.key), e.was)) for e in edits if e.origin is None)
    return tuple(e for e in rebased if e.was != e.now)


def _is_plain(value: object) -> bool:
    return all(isinstance(v, str | int | None) for v in (value if type(value) is list else [value]))


class SavedBench(BenchModel):
    """Nothing is read or written until `resume`, so a bench that is never shown leaves no file."""

    def __init__(self, source: DraftSource = None, *, rules: ProcedureLike | None = None) -> None:
        self._cell: str | None = None
        self._saved: object = None
        self._saved_cell = SavedCell()
        self._saving, self._empty = False, True
        self.other_drafts: dict[Path, SavedDraft] = {}
        """Drafts on offer: another bench's of this source, and this cell's of other sources."""
        self.problems: list[str] = []
        """What could not be restored."""
        self.unsaved = ""
        """Why the draft is not on the disk, if it isn't."""
        super().__init__(source, rules=rules)

    def _opened(self, source: DraftSource) -> None:
        self._folder, self._saved = DraftFolder.of(self._source, self.file), None
        # Only a file or the sample can be opened again by name.
        self._name = str(self.file) if self.file else _SAMPLE if source is None else None
        if self._saving:
            with self._paused():
                self.other_drafts, self.problems = {}, []
                self._restore_draft()

    def has_open(self, file: str | None) -> bool:
        """Whether the source is this file, or with None, the sample."""
        return self._name == (str(as_path(file).resolve()) if file else _SAMPLE)

    def _choices(self) -> dict[str, Any]:
        source = [self._folder.source] if self._name is None else self._name
        watch = self.watching and str(self.watching)
        trip = {name: v for name, v in self.trip.items() if _is_plain(v)}
        rules = str(self.procedure_files.get(self.game.rules.name, self.game.rules.name))
        options = self.options.model_dump(exclude_defaults=True)
        sheet = None if self._empty else self.picked_sheet  # Looking at sheets writes no file.
        shown = {"options": options, "menu": self.in_menu, "sheet": sheet}
        return {"source": source, "rules": rules, "watch": watch, "trip": trip} | shown

    # Restoring

    @contextmanager
    def _paused(self) -> Iterator[None]:
        self._saving = False
        try:
            yield
        finally:
            self._saving = True

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except HexnbError as error:
            self.problems.append(str(error))

    def resume(self, cell: str) -> bool:
        """Go on from this cell's last bench, and save from now on. True if changes were kept."""
        if self._cell is not None:
            return False
        self._cell, self._cell_file, self._asked = cell, storage.cell_file(cell), self._choices()
        with self.lock:
            with self._paused():
                with self._reporting():
                    self._saved_cell = storage.read(self._cell_file, SavedCell) or SavedCell()
                with self._reporting():
                    self._restore_choices(self._saved_cell.asked, self._saved_cell.chosen)
                kept = self._restore_draft()
                self._offer(self._saved_cell.drafts)
            self._changed()
        return kept

    def _restore_choices(self, asked: Mapping[str, Any], chosen: Mapping[str, Any]) -> None:
        """What was chosen in the widgets holds until the cell's code asks for something else."""
        if self._asked["source"] not in (asked.get("source"), chosen.get("source")):
            return
        kept = {name: v for name, v in chosen.items() if self._asked.get(name) == asked.get(name)}
        wanted = self._asked | kept
        if isinstance(source := wanted["source"], str) and source != self._name:
            self.open(source or None)
        if wanted["rules"] != self._choices()["rules"]:
            self.switch_rules(wanted["rules"])
        self.watching = Path(wanted["watch"]) if isinstance(wanted["watch"], str) else None
        if isinstance(trip := wanted["trip"], dict):
            # A choice may be one that the draft adds, and the draft is restored after this.
            self.trip |= {name: value for name, value in trip.items() if _is_plain(value)}
        self.in_menu = bool(wanted["menu"])
        self.picked_sheet = wanted["sheet"] if isinstance(wanted["sheet"], str) else None
        if isinstance(options := wanted["options"], dict):
            self.options = ViewOptions().changed(options)

    def _restore_draft(self) -> bool:
        self._draft_file = self._folder.new_file(str(self._cell))
        kept = False
        for file in self._folder.files(str(self._cell))[:1]:
            with self._reporting():
                if saved := storage.read(file, SavedDraft):
                    kept = self._continue(saved)
                    self._save_draft()
                    if not self.unsaved or not file.exists():
                        storage.remove(file)
        self._offer(self._folder.files())
        return kept

    def _continue(self, saved: SavedDraft) -> bool:
        history, exports = saved.history, dict(saved.exports)
        if isinstance(self._source, World) and self._source.origin in exports:
            edits = _since_export(history.total.edits, exports.pop(self._source.origin))
            history = DraftHistory(replace(history.total, edits=edits))
        self.exports = exports | self.exports
        self._rebuild(self.history.followed_by(history))
        return self._has_news(history.total, self.original.world)

    def _has_news(self, total: DraftStep, world: World) -> bool:
        pending = self.scratch.pending(total.edits)
        with suppress(HexnbError):  # A hex of another map may have no meaning on this one.
            pending = [e for e in pending if e.now != rows_of(world, e.sheet, e.key)]
        return bool(pending or total.unfinished)

    def _offer(self, files: Iterable[Path]) -> None:
        for file in files:
            with self._reporting():
                if file != self._draft_file and (saved := storage.read(file, SavedDraft)):
                    total = saved.history.total
                    own = replace(total, edits=tuple(e for e in total.edits if e.applied is None))
                    if self._has_news(own, self.game.world):
                        self.other_drafts[file] = saved

    # Saving

    def _changed(self) -> None:
        with self.lock:
            self.save()
            super()._changed()

    def save(self) -> None:
        """Write whatever has changed, and the draft too if another bench has taken its file."""
        if not self._saving:
            return
        self._save_draft()
        drafts = [*self.other_drafts, *filter(storage.exists, [self._draft_file])]
        chosen = self._choices()
        cell = SavedCell(asked=self._asked, chosen=chosen, drafts=drafts)
        if chosen == self._asked and not drafts:
            cell = SavedCell()
        if cell != self._saved_cell:
            self._saved_cell = cell
            with suppress(StorageError):  # It is kept in memory, and holds no typed work.
                storage.write(self._cell_file, cell)

    def _save_draft(self) -> None:
        state = self.history, len(self.exports)
        if state == self._saved and (self._empty or storage.exists(self._draft_file)):
            return
        history = self.history.manual_part(_SAVED_STEPS)
        exports = dict(list(self.exports.items())[-_SAVED_EXPORTS:])
        self._saved, self.unsaved = state, ""
        self._empty = history == DraftHistory() and not exports
        if self._empty:
            storage.remove(self._draft_file)
            return
        title = self.game.world.config.name
        try:
            storage.write(
                self._draft_file, SavedDraft(title=title, history=history, exports=exports)
            )
        except StorageError as error:
            self.unsaved = f"Your changes will end with this kernel. {error}"

    # Moving changes between drafts

    def _bring_step(self, total: DraftStep) -> None:
        with self._one_step(DraftStep("Bring changes here", (), total.unfinished, manual=True)):
            self._bring(total.edits)

    def changes_to_bring(self, source: DraftSource) -> DraftStep:
        """The changes that another source lacks. An export of this draft has those made before."""
        total = self.history.total
        edits = tuple(edits_between(self.original.world, self.game.world))
        if self.exports:
            with looking_at(source) as loaded:
                if isinstance(loaded, World):
                    edits = _since_export(edits, self.exports.get(loaded.origin, ()))
        return replace(total, edits=edits)

    def move(self, source: DraftSource) -> None:
        """Open something else, and bring the changes along. If they don't fit, nothing happens."""
        with self.lock:
            with looking_at(source) as loaded:
                total = self.changes_to_bring(loaded)
                Draft(loaded)._bring(total.edits)
            self.drop_and_open(source)
            self._bring_step(total)

    def drop_and_open(self, source: DraftSource) -> None:
        """Open something else, and forget this draft."""
        with self.lock, looking_at(source):  # What can't be opened costs no changes.
            if self._saving:
                storage.remove(self._draft_file)
            self.open(source)

    def take_other_draft(self, file: Path) -> None:
        total = self.other_drafts[file].history.total
        edits = tuple(e for e in total.edits if e.origin is None and e.applied is None)
        self._bring_step(replace(total, edits=edits))
        self.dismiss_other_draft(file, delete=True)

    def dismiss_other_draft(self, file: Path, *, delete: bool) -> None:
        del self.other_drafts[file]
        if delete:
            storage.remove(file)
        self._changed()
