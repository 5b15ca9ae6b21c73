"""Sharing during play. It works in the background, and outlasts any one console."""

import logging
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import Any

from pydantic import BaseModel, Field

from hexnb.errors import HexnbError, StorageError
from hexnb.formats.files import write_file
from hexnb.journal import Journal
from hexnb.players import PlayerView
from hexnb.players.gathering import player_view
from hexnb.players.past import keep_up
from hexnb.sharing.folder import manifest_of, repository_around
from hexnb.sharing.publishing import Publication, Share
from hexnb.sharing.server import PORT, TableServer, new_token

_SETTLE_SECONDS = 0.2
"""Lets the GM's own console draw first, and a run of quick clicks count as one."""

_log = logging.getLogger("hexnb")
_sittings: dict[object, "Sitting"] = {}


class Choices(BaseModel):
    """Kept beside the campaign file. The remote is kept by the players' folder."""

    folder: str = ""
    map: bool | None = None
    """A choice that the folder has yet to take up."""
    follow: bool = False
    lan: bool = False
    port: int = PORT
    token: str = Field(default_factory=new_token, min_length=16)


def sitting_for(journal: Journal) -> "Sitting":
    """A campaign has one, so a re-run cell finds its server running and adds no subscriber."""
    key = journal.path or journal
    if key not in _sittings:
        _sittings[key] = Sitting(journal)
    _sittings[key].attach(journal)
    return _sittings[key]


class Sitting:
    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self._file = journal.path and journal.path.with_name(f"{journal.path.stem}.sharing.json")
        try:
            self.choices = Choices.model_validate_json(
                self._file.read_bytes() if self._file else ""
            )
        except (OSError, ValueError):
            self.choices = Choices()
        if not self.choices.folder:
            campaign = journal.path or Path("campaign").resolve()
            beside = repository_around(campaign) or campaign
            self.choices.folder = str(beside.with_name(f"{campaign.stem}-players"))
        self.server: TableServer | None = None
        self.shown = ""
        """The day and watch last shown at the table."""
        self.pushing = False
        self.published: Publication | None = None
        self.problems: dict[str, str] = {}
        """Why the last `show` or `push` failed."""
        self.unsaved_reports: dict[int, str] = {}
        """What has been typed for each expedition, which a re-run cell must not lose."""
        self.on_change: Callable[[], None] = lambda: None
        # One worker each, so that a slow push doesn't hold up the table.
        self._workers = {job: ThreadPoolExecutor(1) for job in ("show", "push")}
        self._due = threading.Event()

    def attach(self, journal: Journal) -> None:
        self._journal.listen(Sitting, None)
        self._journal = journal
        journal.listen(Sitting, self._follow)

    def choose(self, **changes: Any) -> None:
        if "folder" in changes:
            # A new folder knows nothing of a map that was being kept back.
            changes.setdefault("map", None if self.shares_map else False)
        self.choices = self.choices.model_copy(update=changes)
        self._save()
        self._follow()

    def _save(self) -> None:
        if self._file:
            write_file(self._file, self.choices.model_dump_json(indent=1).encode(), overwrite=True)

    @property
    def folder(self) -> Path:
        home = self._file.parent if self._file else Path()
        return (home / Path(self.choices.folder).expanduser()).resolve()

    @property
    def shares_map(self) -> bool:
        try:
            return manifest_of(self.folder).map if self.choices.map is None else self.choices.map
        except StorageError:
            return False

    def view(self) -> PlayerView:
        return player_view(self._journal, map=self.shares_map)

    def _follow(self) -> None:
        if not self.choices.follow:
            return
        keep_up(self._journal)
        if not self._due.is_set():
            self._due.set()
            self._later("show", self._settle_and_show)

    def _settle_and_show(self) -> None:
        time.sleep(_SETTLE_SECONDS)
        self._due.clear()
        self._show()

    def show(self) -> Future[None]:
        """Write the players' folder as things stand, and push nothing."""
        return self._later("show", self._show)

    def _show(self) -> None:
        view = self.view()
        Share(self.folder).publish(view, push=False)
        self.shown = f"day {view.day}, {view.watch}"
        self._taken_up(view)

    def _taken_up(self, view: PlayerView) -> None:
        if self.choices.map == bool(view.known.map):
            self.choices.map = None
        self._save()

    def push(self, share: Share, view: PlayerView) -> Future[None]:
        """Publish the very view whose news the GM has read, however play has moved on."""

        def work() -> None:
            try:
                self.published = share.publish(view)
                self._taken_up(view)
            finally:
                self.pushing = False

        self.pushing, self.published = True, None
        self.problems.pop("push", None)
        return self._later("push", work)

    def _later(self, job: str, work: Callable[[], None]) -> Future[None]:
        def run() -> None:
            try:
                work()
                self.problems.pop(job, None)
            except HexnbError as error:
                self.problems[job] = str(error)
            except Exception as error:  # noqa: BLE001 - shown and logged
                self.problems[job] = f"That failed through a fault in hexnb: {error!r}"
                _log.exception("Sharing failed")
            self.on_change()

        return self._workers[job].submit(run)

    def start_server(self) -> Future[None]:
        """Show players, then serve them. On the same port as last time, phones carry on."""

        def work() -> None:
            self.stop_server()
            self._show()
            lan, token = self.choices.lan, self.choices.token
            try:
                self.server = TableServer(self.folder, lan=lan, port=self.choices.port, token=token)
            except StorageError:
                self.server = TableServer(self.folder, lan=lan, port=0, token=token)

        return self._later("show", work)

    def stop_server(self) -> None:
        server, self.server = self.server, None
        if server:
            server.stop()
