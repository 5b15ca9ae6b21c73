"""Serving a published folder, for players who only watch."""

import threading
from pathlib import Path

import watchfiles

from hexnb.errors import StorageError
from hexnb.paths import as_path
from hexnb.players import PlayerView
from hexnb.players.reading import STATE
from hexnb.sharing.access import PORT
from hexnb.sharing.folder import manifest_of
from hexnb.sharing.server import TableServer

_QUIET_MILLISECONDS = 500


class FolderServer(TableServer):
    """Shows whatever is next published to the folder, too."""

    def __init__(self, folder: str | Path, *, lan: bool = False, port: int = PORT) -> None:
        self.folder = as_path(folder).resolve()
        manifest = manifest_of(self.folder)
        if STATE not in manifest.files:
            raise StorageError(f"Nothing has been published in {self.folder}. Publish there first.")
        super().__init__(self._read(), lan=lan, port=port, campaign=manifest.campaign)
        self._stopped = threading.Event()
        self._watcher = threading.Thread(target=self._watch, name="hexnb folder", daemon=True)
        self._watcher.start()

    def _read(self) -> PlayerView:
        if (file := self.folder / STATE).is_symlink():
            raise StorageError(f"{file} is a link, which publishing never writes. Publish again.")
        return PlayerView.open(file)

    def _watch(self) -> None:
        changes = watchfiles.watch(
            self.folder,
            watch_filter=lambda _, path: Path(path).name == STATE,
            recursive=False,
            step=20,
            stop_event=self._stopped,
            rust_timeout=_QUIET_MILLISECONDS,
            yield_on_timeout=True,
        )
        # The first turn reads again, for what was published before the watch began.
        for turn, changed in enumerate(changes):
            if changed or not turn:
                try:
                    self.show(self._read())
                except StorageError:
                    self.stall()

    def stop(self) -> None:
        self._stopped.set()
        self._watcher.join()
        super().stop()
