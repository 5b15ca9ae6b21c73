"""Showing how far long work has got.

Analysis takes a `progress` argument, and counts its units with `reporting`. Imports and exports
have several stages, deep in other calls. Each stage says what it is with `begin` or `track`, and
whoever started the work decides where that shows:

    with showing_progress():                      # a bar in the terminal or the cell
        for hex in track("Drawing the map", hexes):
            ...
"""

import sys
import threading
from collections import deque
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from typing import TYPE_CHECKING, Any, NamedTuple, NoReturn, TypeAlias, TypeVar

from hexnb.errors import RuleError

if TYPE_CHECKING:
    from tqdm import tqdm

T = TypeVar("T")
ProgressCallback: TypeAlias = Callable[[int, int], object]
"""Called with `(done, total)`. Whatever it raises stops the work."""
Progress: TypeAlias = bool | ProgressCallback | None
"""True is for a bar."""

QUIET_SECONDS = 1.0
"""Work that ends sooner shows nothing."""
REDRAW_SECONDS = 0.2
_REPORTS_A_STAGE = 200


class Stage(NamedTuple):
    title: str
    done: int = 0
    total: int = 0
    """0 if it isn't known."""


_listener: ContextVar[Callable[[Stage], object] | None] = ContextVar("listener", default=None)


def begin(title: str) -> None:
    """Start a stage that can't be counted."""
    if listener := _listener.get():
        listener(Stage(title))


def track(title: str, items: Iterable[T], total: int = 0) -> Iterator[T]:
    """The items, counted as a stage. `total` is for those that have no length."""
    listener = _listener.get()
    total = len(items) if isinstance(items, Collection) else total
    step = max(total // _REPORTS_A_STAGE, 1) if total else _REPORTS_A_STAGE
    for done, item in enumerate(items):
        if listener and done % step == 0:
            listener(Stage(title, min(done, total), total))
        yield item


@contextmanager
def listening(listener: Callable[[Stage], object]) -> Iterator[None]:
    """Meanwhile, this thread's stages go to `listener`. Whatever it raises stops the work."""
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


@contextmanager
def drawing_progress(draw: Callable[[Stage], object]) -> Iterator[None]:
    """Once the work has gone on for a while, call `draw` now and then with its latest stage.

    The calls come from another thread, since one step of the work may take seconds.
    """
    latest, ended = deque([Stage("Working")], maxlen=1), threading.Event()

    def keep_drawing() -> None:
        wait = QUIET_SECONDS
        while not ended.wait(wait):
            draw(latest[0])
            wait = REDRAW_SECONDS

    thread = threading.Thread(target=keep_drawing, name="hexnb progress", daemon=True)
    thread.start()
    try:
        with listening(latest.append):
            yield
    finally:
        ended.set()
        thread.join()


@contextmanager
def showing_progress() -> Iterator[None]:
    """Show the stages on a bar, which is wiped at the end. It also works as a decorator.

    It leaves them to a caller that already listens. A background thread gets no bar, which would
    land in some other cell, and nor does a pipe or a log.
    """
    seen = "ipykernel" in sys.modules or (sys.stderr and sys.stderr.isatty())
    if _listener.get() or threading.current_thread() is not threading.main_thread() or not seen:
        yield
        return
    with ExitStack() as stack:
        bars: list[tqdm[NoReturn]] = []

        def draw(stage: Stage) -> None:
            if not bars:
                bars.append(stack.enter_context(_bar(leave=False, bar_format="{desc}")))
            bar = bars[0]
            bar.desc, bar.n, bar.total = stage
            bar.bar_format = "{desc} {percentage:3.0f}%|{bar:30}|" if stage.total else "{desc}…"
            bar.refresh()

        with drawing_progress(draw):
            yield


def _bar(**options: Any) -> "tqdm[NoReturn]":
    from tqdm import tqdm

    # A widget would outlive the cell, and a notebook shows stderr as if it were a fault.
    return tqdm(file=sys.stdout if "ipykernel" in sys.modules else sys.stderr, **options)


@contextmanager
def reporting(progress: Progress, total: int, unit: str) -> Iterator[Callable[[int], None]]:
    """Gives a function that counts so many more units as done."""
    if not (callable(progress) or isinstance(progress, bool | None)):
        raise RuleError("`progress` is True, False, or a function that takes (done, total).")
    done = 0
    with _bar(total=total, unit=unit, disable=progress is not True) as bar:

        def advance(by: int) -> None:
            nonlocal done
            done += by
            bar.update(by)
            if callable(progress):
                progress(done, total)

        advance(0)
        yield advance
