"""Notices when a world's file is saved by another program."""

import threading
from collections.abc import Callable
from pathlib import Path

SECONDS = 0.5


def _stamp(path: Path) -> object:
    """Something that differs after each save. Editors' lock and swap files don't count."""
    try:
        files = sorted(path.iterdir()) if path.is_dir() else [path]
        stats = ((f.name, f.stat()) for f in files if f.is_file() and f.name[0] not in ".~")
        return [(name, stat.st_mtime_ns, stat.st_size) for name, stat in stats]
    except OSError:
        return None


class Watcher:
    """Calls `saved`, on its own thread, once the file has changed and then stopped changing."""

    def __init__(self, path: Path, saved: Callable[[], None]) -> None:
        self._stopped = threading.Event()
        arguments = path, _stamp(path), saved
        threading.Thread(
            target=self._run, args=arguments, name="hexnb watcher", daemon=True
        ).start()

    def _run(self, path: Path, told: object, saved: Callable[[], None]) -> None:
        last = told
        while not self._stopped.wait(SECONDS):
            now = _stamp(path)
            if now == last and now != told:
                told = now
                saved()
            last = now

    def stop(self) -> None:
        self._stopped.set()
