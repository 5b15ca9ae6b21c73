"""A call that waits for a pause."""

import threading
from collections.abc import Callable


class PostponedCall:
    def __init__(self, call: Callable[[], object]) -> None:
        self._call = call
        self._timer: threading.Timer | None = None

    def postpone(self, seconds: float) -> None:
        """Make the call that long from now, in place of any that was due."""
        self.cancel()
        self._timer = timer = threading.Timer(seconds, self._call)
        timer.daemon = True
        timer.start()

    def cancel(self) -> bool:
        """Whether one had been set."""
        timer, self._timer = self._timer, None
        if timer:
            timer.cancel()
        return bool(timer)
