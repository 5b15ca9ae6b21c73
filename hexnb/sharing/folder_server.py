"""Serving a published folder, for players who only watch."""

from pathlib import Path

from hexnb.errors import StorageError
from hexnb.paths import as_path
from hexnb.players import PlayerView
from hexnb.players.reading import STATE
from hexnb.sharing.access import PORT
from hexnb.sharing.file_watch import FileWatch
from hexnb.sharing.folder import manifest_of
from hexnb.sharing.server import TableServer


class FolderServer(TableServer):
    """Shows whatever is next published to the folder, too."""

    def __init__(self, folder: str | Path, *, lan: bool = False, port: int = PORT) -> None:
        self.folder = as_path(folder).resolve()
        manifest = manifest_of(self.folder)
        if STATE not in manifest.files:
            raise StorageError(f"Nothing has been published in {self.folder}. Publish there first.")
        super().__init__(self._read(), lan=lan, port=port, campaign=manifest.campaign)
        self._watch = FileWatch(self.folder, STATE, self._show_newest)

    def _read(self) -> PlayerView:
        if (file := self.folder / STATE).is_symlink():
            raise StorageError(f"{file} is a link, which publishing never writes. Publish again.")
        return PlayerView.open(file)

    def _show_newest(self) -> None:
        try:
            self.show(self._read())
        except StorageError:
            self.stall()

    def stop(self) -> None:
        self._watch.stop()
        super().stop()
