"""Sharing long work among an executor's workers."""

from collections.abc import Callable, Sequence
from concurrent.futures import Executor, as_completed
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")


def results_of(
    work: Callable[[T], R], tasks: Sequence[T], executor: Executor, done: Callable[[T], object]
) -> list[R]:
    """In the order of `tasks`. If anything raises, those that haven't begun are cancelled."""
    futures = {executor.submit(work, task): task for task in tasks}
    try:
        for future in as_completed(futures):
            future.result()
            done(futures[future])
        return [future.result() for future in futures]
    finally:
        for future in futures:
            future.cancel()
