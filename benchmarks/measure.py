"""What every benchmark shares."""

import time
from typing import NamedTuple

import numpy as np


class Result(NamedTuple):
    """One figure. `at_most` or `at_least` is its target, and `detail` the timings behind it."""

    what: str
    value: float
    unit: str = "×"
    at_most: float | None = None
    at_least: float | None = None
    detail: str = ""

    @property
    def met(self):
        too_high = self.at_most is not None and self.value > self.at_most
        return not too_high and not (self.at_least is not None and self.value < self.at_least)


class Timing(NamedTuple):
    median: float
    p99: float

    @classmethod
    def of(cls, seconds):
        return cls(*np.percentile(seconds, [50, 99]))

    def __str__(self):
        return f"{self.median * 1000:,.1f} ms (p99 {self.p99 * 1000:,.1f})"


def stopwatch(call, clock=time.process_time):
    """Processor time, which other programs on the machine hardly change."""
    start = clock()
    call()
    return clock() - start


def elapsed(call):
    """Time by the clock, for work that waits on the disk or a browser."""
    return stopwatch(call, time.perf_counter)


def timed(call, repeats=5, clock=time.process_time):
    return Timing.of([stopwatch(call, clock) for _ in range(repeats)])
