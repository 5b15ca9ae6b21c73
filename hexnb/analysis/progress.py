"""Long work: showing how far it has got, and sharing it among an executor's workers."""

import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, as_completed
from contextlib import contextmanager
from typing import TypeAlias, TypeVar

from tqdm import tqdm

from hexnb.errors import RuleError

Progress: TypeAlias = bool | Callable[[int, int], object] | None
"""True for a bar, or a function to call with `(done, total)`. Whatever it raises stops the work."""
T = TypeVar("T")
R = TypeVar("R")


@contextmanager
def reporting(progress: Progress, total: int, unit: str) -> Iterator[Callable[[int], None]]:
    """Gives a function that counts so many more units as done."""
    if not (callable(progress) or isinstance(progress, bool | None)):
        raise RuleError("`progress` is True, False, or a function that takes (done, total).")
    # A widget would outlive the cell, and a notebook shows stderr as if it were a fault.
    stream = sys.stdout if "ipykernel" in sys.modules else sys.stderr
    done = 0
    with tqdm(total=total, unit=unit, disable=progress is not True, file=stream) as bar:

        def advance(by: int) -> None:
            nonlocal done
            done += by
            bar.update(by)
            if callable(progress):
                progress(done, total)

        advance(0)
        yield advance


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
