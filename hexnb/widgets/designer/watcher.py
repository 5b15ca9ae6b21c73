"""Notices when a world's file, or a file in its folder, is saved by another program."""

from collections.abc import Generator
from pathlib import Path

import watchfiles
from watchfiles.main import FileChange

from hexnb.errors import StorageError

SECONDS = 0.5
"""How often the bench asks whether anything was saved."""


class Watcher:
    """It watches the folder that holds the path, since many editors save by renaming a new file."""

    def __init__(self, path: Path) -> None:
        self._path, self._saving = path, False
        self._changes = self._watch()

    def _watch(self) -> Generator[set[FileChange], None, None]:
        # With times of a millisecond, each turn gives what has gathered since the last, at once.
        changes = watchfiles.watch(
            *filter(Path.is_dir, [self._path]),
            self._path.parent,
            watch_filter=None,
            recursive=False,
            debounce=1,
            step=1,
            rust_timeout=1,
            yield_on_timeout=True,
        )
        try:
            next(changes)  # The watch begins with the first turn.
        except (OSError, RuntimeError) as error:
            raise StorageError(f"{self._path} can't be watched: {error}") from None
        return changes

    def was_saved(self) -> bool:
        """True once for each save, at the first call that finds the changes have stopped."""
        changed = {Path(name) for _, name in next(self._changes, ())}
        if self._path in changed and self._path.is_dir():
            # A folder that was replaced is another one to watch.
            self.stop()
            self._changes = self._watch()
        was_saving, self._saving = self._saving, any(map(self._counts, changed))
        return was_saving and not self._saving

    def _counts(self, file: Path) -> bool:
        """Editors' lock and swap files don't."""
        return file == self._path or (file.parent == self._path and file.name[0] not in ".~")

    def stop(self) -> None:
        self._changes.close()
