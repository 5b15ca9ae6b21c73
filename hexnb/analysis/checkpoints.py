"""Lets a caller stop a slow forecast, however deep in other calls it is made."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_check: ContextVar[Callable[[], object]] = ContextVar("check", default=lambda: None)


def checkpoint() -> None:
    _check.get()()


@contextmanager
def checking(check: Callable[[], object]) -> Iterator[None]:
    """Meanwhile, forecasts on this thread call `check` often. Whatever it raises stops them."""
    token = _check.set(check)
    try:
        yield
    finally:
        _check.reset(token)
