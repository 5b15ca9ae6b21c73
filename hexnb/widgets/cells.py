"""Closes what a notebook cell showed last time, when the cell is run again."""

from collections.abc import Callable, Hashable

from IPython.core.getipython import get_ipython

_closers: dict[Hashable, Callable[[], None]] = {}


def running_cell() -> str | None:
    """The id of the notebook cell that is running, if any."""
    kernel = getattr(get_ipython(), "kernel", None)
    return kernel.get_parent().get("metadata", {}).get("cellId") if kernel else None


def replace_previous(what: Hashable, close: Callable[[], None]) -> None:
    """Close this cell's last `what`, and keep `close` to do the same for the new one."""
    key = running_cell(), what
    if previous := _closers.pop(key, None):
        previous()
    _closers[key] = close
