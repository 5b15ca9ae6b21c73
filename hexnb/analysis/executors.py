"""Sharing long work among an executor's workers."""

import math
from collections.abc import Callable, Sequence
from concurrent.futures import Executor, as_completed
from typing import TypeVar

from hexnb.errors import RuleError

T = TypeVar("T")
R = TypeVar("R")

_BATCHES = 32
"""Each batch carries the whole world to its worker, so items share them."""


def in_batches(
    work: Callable[[Sequence[T]], list[R]],
    items: Sequence[T],
    executor: Executor,
    done: Callable[[int], object],
) -> list[R]:
    """A result for each item, in order. `done` is told the size of each batch that ends.

    If anything raises, the batches that haven't begun are cancelled.
    """
    if not isinstance(executor, Executor):
        raise RuleError(
            "`executor` takes a concurrent.futures executor, such as ProcessPoolExecutor() or "
            f"Dask's client.get_executor(), not {type(executor).__name__}."
        )
    size = math.ceil(len(items) / _BATCHES)
    futures = [executor.submit(work, items[n : n + size]) for n in range(0, len(items), size)]
    try:
        for future in as_completed(futures):
            done(len(future.result()))
        return [result for future in futures for result in future.result()]
    finally:
        for future in futures:
            future.cancel()
