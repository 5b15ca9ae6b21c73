"""What the bench's views have in common."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import partial
from typing import TypeVar

import ipywidgets as w

from hexnb.analysis.checkpoints import checking
from hexnb.progress import ProgressCallback
from hexnb.ui import kit
from hexnb.widgets.background import BackgroundWork
from hexnb.widgets.designer.model import BenchModel

T = TypeVar("T")


def interruptible(work: Callable[[ProgressCallback], T]) -> Callable[[ProgressCallback], T]:
    """Work that can be cancelled in the middle of a forecast."""

    def run(progress: ProgressCallback) -> T:
        with checking(partial(progress, 0, 0)):
            return work(progress)

    return run


class Tab(ABC):
    """One view. It is built when first opened, and refreshed only while it is open."""

    widget: w.Widget

    def __init__(self, bench: BenchModel, notice: kit.Notice) -> None:
        self.bench, self.notice = bench, notice
        self.work = BackgroundWork(bench.lock, self.clear)
        self._subject: object = None

    @abstractmethod
    def refresh(self) -> None: ...

    @abstractmethod
    def clear(self) -> None:
        """Remove the result."""

    def has_changed(self, *options: object) -> bool:
        """Whether the draft, or any of these options, differs from when this was last asked."""
        game = self.bench.game
        before, self._subject = self._subject, (game, game.revision, options)
        return before != self._subject

    def result_box(self, *result: w.Widget) -> w.Widget:
        """The result is dimmed under the progress bar while its replacement is worked out."""
        return kit.column(self.work.status, *result, css="hx-column hx-result")

    def leave(self) -> None:
        self._subject = None
        self.work.cancel()

    def close(self) -> None:
        self.leave()
