"""A draft's undo history. It is plain data, so it holds for any procedure and can be saved."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self

from hexnb.world.comparing import Row, Written


class Edit(NamedTuple):
    """One record before and after. If the two are equal, it cancels any earlier edit of it."""

    sheet: str
    key: str
    was: Written
    now: Written
    origin: str | None = None
    """If set, this is a change to the last import of that file, and not to the world."""
    applied: int | None = None
    """Once applied, its index among the campaign's edits. That shows whether it was undone."""

    @property
    def target(self) -> tuple[str | None, str, str]:
        return self.origin, self.sheet, self.key

    def cancelled(self) -> "Edit":
        return Edit(self.sheet, self.key, (), (), self.origin)


class SheetText(NamedTuple):
    """A sheet as the bench's grid holds it."""

    rows: list[Row]
    dice: str = ""


class UnfinishedEdit(NamedTuple):
    """A faulty sheet in the grid, and the sheet that was in force when it was typed."""

    typed: SheetText
    base: SheetText


@dataclass(frozen=True)
class DraftStep:
    """What one undo takes back."""

    title: str = ""
    edits: tuple[Edit, ...] = ()
    unfinished: dict[str, UnfinishedEdit | None] = field(default_factory=dict)
    """By sheet. None ends an unfinished edit."""
    manual: bool = False
    """Whether it was made in the bench's widgets, and so won't be repeated by running a cell."""


def combined(steps: Iterable[DraftStep]) -> DraftStep:
    """One step with the effect of all these."""
    edits, unfinished = {}, dict[str, UnfinishedEdit | None]()
    for step in steps:
        edits.update({edit.target: edit for edit in step.edits})
        unfinished.update(step.unfinished)
    return DraftStep(
        edits=tuple(edit for edit in edits.values() if edit.was != edit.now),
        unfinished={sheet: text for sheet, text in unfinished.items() if text},
        manual=True,
    )


@dataclass(frozen=True)
class DraftHistory:
    start: DraftStep = field(default_factory=lambda: DraftStep(manual=True))
    """What can't be undone."""
    done: tuple[DraftStep, ...] = ()
    undone: tuple[DraftStep, ...] = ()
    """The next to redo comes first."""

    @property
    def total(self) -> DraftStep:
        return combined([self.start, *self.done])

    def add(self, step: DraftStep) -> Self:
        return replace(self, done=(*self.done, step), undone=())

    def undo(self) -> Self:
        return replace(self, done=self.done[:-1], undone=(self.done[-1], *self.undone))

    def redo(self) -> Self:
        return replace(self, done=(*self.done, self.undone[0]), undone=self.undone[1:])

    def followed_by(self, other: Self) -> Self:
        return replace(
            other, start=combined([self.start, other.start]), done=self.done + other.done
        )

    def manual_part(self, most_steps: int) -> Self:
        """Without what code did, unless that was to a record first changed in the widgets."""
        touched = {edit.target for edit in self.start.edits}

        def kept(steps: Iterable[DraftStep]) -> Iterable[DraftStep]:
            for step in steps:
                if step.manual:
                    touched.update(edit.target for edit in step.edits)
                    yield step
                    continue
                # What was taken from the source's own file will be in the source when next read.
                read = {e.target[1:]: e.now for e in step.edits if e.origin is not None}
                edits = (e for e in step.edits if e.target in touched)
                rest = tuple(e._replace(was=read.get(e.target[1:], e.was)) for e in edits)
                if rest or step.unfinished:
                    yield replace(step, edits=rest)

        done, undone = tuple(kept(self.done)), tuple(kept(self.undone))
        start = combined([self.start, *done[:-most_steps]])
        return replace(self, start=start, done=done[-most_steps:], undone=undone[:most_steps])
