"""Sharing during play. It works in the background, and outlasts any one console."""

import logging
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any
from weakref import WeakMethod

from hexnb.errors import HexnbError, StorageError
from hexnb.journal import Commit, Journal
from hexnb.players import PlayerView
from hexnb.sharing.choices import default_folder, folder_at, load_choices, save_choices
from hexnb.sharing.ownership import public_id
from hexnb.sharing.publishing import Publication, Share
from hexnb.sharing.server import TableServer

_SETTLE_SECONDS = 0.2
"""Lets the GM's own console draw first, and a run of quick clicks count as one."""

_log = logging.getLogger("hexnb")
_by_campaign: dict[object, "LiveSharing"] = {}


def live_sharing_for(journal: Journal) -> "LiveSharing":
    """A campaign has one, so a re-run cell finds its server running and adds no subscriber."""
    # A copy in another folder has the same id, but choices of its own.
    key = journal if journal.in_memory else (journal.id, journal.path and journal.path.parent)
    if key not in _by_campaign:
        _by_campaign[key] = LiveSharing(journal)
    _by_campaign[key].attach(journal)
    return _by_campaign[key]


class LiveSharing:
    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self.choices = load_choices(journal)
        self.server: TableServer | None = None
        self.shown = ""
        """The day and watch last shown at the table."""
        self.pushing = False
        self.published: Publication | None = None
        self.problems: dict[str, HexnbError] = {}
        """Why the last `show` or `push` failed."""
        self._listeners: list[WeakMethod[Callable[[], None]]] = []
        # One worker each, so that a slow push doesn't hold up the table.
        self._workers = {job: ThreadPoolExecutor(1) for job in ("show", "push")}
        self._due = threading.Event()

    def attach(self, journal: Journal) -> None:
        self._journal, self.choices = journal, load_choices(journal)
        journal.listen(LiveSharing, partial(self._changed, journal))

    def _changed(self, journal: Journal, commit: Commit) -> None:
        self._follow(journal)
        by_hand = self.server and not self.choices.follow
        if by_hand and commit.before.state.handouts != commit.after.state.handouts:
            self._later("show", self._show_handouts)

    def listen(self, method: Callable[[], None]) -> None:
        """Call a method after each job, on that job's thread, for as long as its object lives."""
        self._listeners = [*(each for each in self._listeners if each()), WeakMethod(method)]

    def _notify(self) -> None:
        for each in self._listeners:
            if method := each():
                method()

    def choose(self, **changes: Any) -> None:
        self.choices = save_choices(self._journal, **changes)
        self._follow(self._journal)

    @property
    def folder_name(self) -> str:
        return load_choices(self._journal).folder or default_folder(self._journal)

    @property
    def folder(self) -> Path:
        return folder_at(self._journal, self.folder_name)

    def _follow(self, journal: Journal) -> None:
        self._journal = journal  # Of several that are open, this is the one in play.
        if not self.choices.follow:
            return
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
        share = Share(self._journal, self.folder)
        share.publish(view := share.view(), push=False)
        self.shown = f"day {view.day}, {view.watch}"

    def _show_handouts(self) -> None:
        """A picture reaches the table at once. All else still waits for the GM to show it."""
        share = Share(self._journal, self.folder)
        known = replace(PlayerView.open(self.folder).known, handouts=share.view().known.handouts)
        share.publish(PlayerView(known), push=False)

    def push(self, share: Share, view: PlayerView) -> Future[None]:
        """Publish the very view whose news the GM has read, however play has moved on."""

        def work() -> None:
            try:
                self.published = share.publish(view)
                if share.take_over:
                    self.problems.pop("show", None)
            finally:
                self.pushing = False

        self.pushing, self.published = True, None
        self.problems.pop("push", None)
        self._notify()
        return self._later("push", work)

    def _later(self, job: str, work: Callable[[], None]) -> Future[None]:
        def run() -> None:
            try:
                work()
                self.problems.pop(job, None)
            except HexnbError as error:
                self.problems[job] = error
            except Exception as error:  # noqa: BLE001 - shown and logged
                self.problems[job] = HexnbError(f"That failed through a fault in hexnb: {error!r}")
                _log.exception("Sharing failed")
            self._notify()

        return self._workers[job].submit(run)

    def start_server(self) -> Future[None]:
        """Show players, then serve them. On the same port as last time, phones carry on.

        There is one table, so another campaign's server in this kernel stops.
        """

        def work() -> None:
            self.stop_server()
            self._show()
            choices = load_choices(self._journal)
            serve = partial(
                TableServer,
                self.folder,
                lan=choices.lan,
                token=choices.token,
                campaign=public_id(self._journal),
                stalled=lambda: "show" in self.problems,
            )
            try:
                self.server = serve(port=choices.port)
            except StorageError:
                self.server = serve(port=0)
            for other in set(_by_campaign.values()) - {self}:
                other.stop_server()
            self.choices = save_choices(self._journal, port=self.server.port)

        return self._later("show", work)

    def stop_server(self) -> None:
        server, self.server = self.server, None
        if server:
            server.stop()
            self._notify()
