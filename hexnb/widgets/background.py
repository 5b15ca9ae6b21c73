"""Runs long work on a thread, with a progress bar. A newer request cancels the older.

    work = BackgroundWork(lock, clear=remove_old_result)
    box = kit.column(work.status, result)
    work.start("Working out the odds", lambda progress: odds(copy, progress=progress), show)

The work calls `progress(done, total)` often, which raises `CancelledError` once it isn't wanted.
With a total of 0, it leaves the bar as it is. The stages of an import or an export show too.
It runs beside the user's clicks, so give it values that nothing else changes.
"""

import time
from collections.abc import Callable
from concurrent.futures import CancelledError, Future, wait
from dataclasses import dataclass, field
from functools import partial
from threading import Event, Lock, RLock, Thread
from typing import Any, TypeVar

from hexnb.progress import REDRAW_SECONDS, ProgressCallback, Stage, listening
from hexnb.ui import kit

T = TypeVar("T")

WAIT_SECONDS: float | None = 0.1
"""How long `start` waits, so that quick work shows no bar. None waits for the result."""
_LOCK_SECONDS = 0.01


def part_of(progress: ProgressCallback, nth: int, parts: int) -> ProgressCallback:
    """Reports one of several equal parts of the work, counted from 0."""
    return lambda done, total: progress(nth * total + done, parts * total)


@dataclass
class _WorkRequest:
    title: str
    work: Callable[[ProgressCallback], Any]
    show: Callable[[Any], None]
    cancelled: Event = field(default_factory=Event)
    drawn_at: float | None = None
    """When its bar was last drawn. None while `start` is waiting."""
    stage: str = ""


class BackgroundWork:
    """`lock` is the one that the panel's callbacks hold.

    A result is shown under it, and work pauses at `progress` while a callback has it.
    `clear` removes the last result, when the work to replace it fails or the user stops it.
    """

    def __init__(
        self, lock: "RLock | None" = None, clear: Callable[[], object] = lambda: None
    ) -> None:
        self._lock, self._clear = lock or RLock(), clear
        self._one_at_a_time = Lock()
        self._request: _WorkRequest | None = None
        self._stopped: _WorkRequest | None = None
        self.status = kit.Notice("hx-work-status", stop=self._stop, restart=self._restart)
        """The bar with its Stop link, or why the work failed. Otherwise it is empty."""

    @property
    def busy(self) -> bool:
        return self._request is not None

    def start(
        self,
        title: str,
        work: Callable[[ProgressCallback], T],
        show: Callable[[T], None],
        delay: float = 0,
    ) -> None:
        """`delay` is the seconds to hold back, in case another request follows at once."""
        request, result = _WorkRequest(title, work, show), Future[T]()
        with self._lock:
            self._replace(request)
            arguments = request, result, delay
            Thread(target=self._run, args=arguments, name="hexnb work", daemon=True).start()
            if delay or not wait([result], WAIT_SECONDS).done:
                self._draw(request, 0, 0)
            result.add_done_callback(partial(self._finish, request))

    def cancel(self) -> None:
        """Drop the work in hand. Call it when the panel is hidden or closed."""
        with self._lock:
            self._replace(None)
            self.status.say("")

    def _replace(self, request: _WorkRequest | None) -> None:
        if self._request:
            self._request.cancelled.set()
        self._request, self._stopped = request, None

    def _run(self, request: _WorkRequest, result: Future[Any], delay: float) -> None:
        request.cancelled.wait(delay)
        try:
            with self._one_at_a_time, listening(partial(self._report_stage, request)):
                self._report(request, 0, 0)
                value = request.work(partial(self._report, request))
        except Exception as error:  # noqa: BLE001 - `_finish` shows it
            result.set_exception(error)
        else:
            result.set_result(value)

    def _report_stage(self, request: _WorkRequest, stage: Stage) -> None:
        begun, request.stage = stage.title != request.stage, stage.title
        self._report(request, stage.done, stage.total, at_once=begun)

    def _report(
        self, request: _WorkRequest, done: int, total: int, *, at_once: bool = False
    ) -> None:
        while not request.cancelled.is_set():
            if request.drawn_at is None:
                return
            # A busy thread makes a click many times slower, since they share the interpreter.
            if self._lock.acquire(timeout=_LOCK_SECONDS):
                try:
                    due = time.monotonic() - request.drawn_at > REDRAW_SECONDS
                    if (at_once or (total and due)) and request is self._request:
                        self._draw(request, done, total)
                finally:
                    self._lock.release()
                return
        raise CancelledError

    def _draw(self, request: _WorkRequest, done: int, total: int) -> None:
        request.drawn_at = time.monotonic()
        title = request.stage or request.title
        self.status.fill("work_status", title=title, done=done, total=total, stopped=False)

    def _finish(self, request: _WorkRequest, result: Future[Any]) -> None:
        with self._lock:
            if request is self._request:
                self._request = None
                self.status.guard(self._show)(request, result)

    def _show(self, request: _WorkRequest, result: Future[Any]) -> None:
        if result.exception():
            self._clear()
        request.show(result.result())

    def _stop(self) -> None:
        with self._lock:
            if request := self._request:
                self._replace(None)
                self._stopped = request
                self._clear()
                self.status.fill("work_status", stopped=True)

    def _restart(self) -> None:
        with self._lock:
            if request := self._stopped:
                self.start(request.title, request.work, request.show)
