"""Which Python serves a campaign, so that the next one can carry on if it restarts or crashes."""

from typing import NamedTuple

import psutil

_CLOCK_DRIFT_SECONDS = 2
"""A start time is worked out from the clock, which may be adjusted meanwhile."""


class ServingProcess(NamedTuple):
    pid: int
    parent_started: float
    """When JupyterLab began. Its process id may be used again on another day."""

    @classmethod
    def current(cls) -> "ServingProcess":
        process = psutil.Process()
        return cls(process.pid, (process.parent() or process).create_time())

    @property
    def was_restarted(self) -> bool:
        """Whether it has ended, and this Python belongs to the same run of JupyterLab.

        A later run may be on another network, so there the GM opens the server again.
        """
        same_run = abs(self.parent_started - self.current().parent_started) < _CLOCK_DRIFT_SECONDS
        return same_run and not psutil.pid_exists(self.pid)
