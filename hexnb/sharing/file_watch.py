"""Follows files that another process writes."""

import threading
from collections.abc import Callable
from pathlib import Path

import watchfiles

_QUIET_MILLISECONDS = 200


class FileWatch:
    """Calls `changed`, on a thread of its own, when a folder's files of some pattern change."""

    def __init__(self, folder: Path, pattern: str, changed: Callable[[], object]) -> None:
        self._stopped = threading.Event()
        changes = watchfiles.watch(
            folder,
            watch_filter=lambda _, path: Path(path).match(pattern),
            recursive=False,
            step=20,
            stop_event=self._stopped,
            rust_timeout=_QUIET_MILLISECONDS,
            yield_on_timeout=True,
        )

        def follow() -> None:
            # The first turn counts, for what was written before the watch began.
            for turn, files in enumerate(changes):
                if files or not turn:
                    changed()

        self._thread = threading.Thread(target=follow, name="hexnb files", daemon=True)
        self._thread.start()

    def stop(self) -> None:
        self._stopped.set()
        self._thread.join()
