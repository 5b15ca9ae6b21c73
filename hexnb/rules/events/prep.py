"""The prep history: world edits, notes, pins and reports."""

from dataclasses import replace

from hexnb.grid import Cell
from hexnb.rules.events.base import PrepEvent
from hexnb.rules.state import Prep, StrayNote
from hexnb.rules.state.belief import Repaint
from hexnb.world import Change, replay


class WorldEdited(PrepEvent):
    changes: tuple[Change, ...]

    def apply(self, prep: Prep) -> Prep:
        return replace(prep, world=replay(prep.world, self.changes))


class WorldImported(PrepEvent):
    """How the file differs from the import before. The next merge starts from there."""

    changes: tuple[Change, ...]
    origin: str = ""
    """The export that the file began as, if it did."""


class EditShown(PrepEvent):
    """An edit has shown players something new. `wordings` are added to `Prep.shown`."""

    lines: tuple[str, ...]
    wordings: tuple[tuple[str, str, str], ...]
    repaints: tuple[Repaint, ...] = ()

    def apply(self, prep: Prep) -> Prep:
        days = {new.day for new in self.repaints}
        recent = (old for old in prep.repaints if all(map(old.is_marked_on, days)))
        repaints = *recent, *self.repaints
        return replace(prep, shown=prep.shown.update(self.wordings), repaints=repaints)


class NoteAdded(PrepEvent):
    """The GM's own note. Its words are the fact's text."""


class PinChanged(PrepEvent):
    cell: Cell
    text: str
    replaces: tuple[StrayNote, ...] = ()
    stray: StrayNote | None = None
    """With this, the note is on a believed hex, and any that was there before stays under it."""

    def apply(self, prep: Prep) -> Prep:
        strays = tuple(note for note in prep.stray_notes if note not in self.replaces)
        if self.stray:
            return replace(prep, stray_notes=(*strays, self.stray))
        pins = prep.pins.insert(self.cell, self.text) if self.text else prep.pins.discard(self.cell)
        return replace(prep, pins=pins, stray_notes=strays)


class ReportWritten(PrepEvent):
    expedition: int
    text: str

    def apply(self, prep: Prep) -> Prep:
        reports = prep.reports.discard(self.expedition)
        return replace(
            prep, reports=reports.insert(self.expedition, self.text) if self.text else reports
        )
