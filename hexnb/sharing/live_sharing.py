"""Sharing during play. It works in the background, and outlasts any one console.

Every console has one, so the code that serves and publishes loads when it is first needed.
"""

import logging
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias
from weakref import WeakMethod

from hexnb.errors import HexnbError, StorageError
from hexnb.for_players import Snapshot, player_view, snapshot
from hexnb.for_players.public_id import public_id
from hexnb.for_players.shown import known_handouts
from hexnb.journal import Journal
from hexnb.players import PlayerView
from hexnb.sharing.access import WATCHER
from hexnb.sharing.choices import default_folder, folder_at, load_choices, save_choices
from hexnb.sharing.folder import manifest_of
from hexnb.sharing.live_news import LiveNews
from hexnb.sharing.other_notebooks import OtherNotebooks, ask_to_show_table
from hexnb.sharing.player_links import PlayerLink, change_token, players_of, tokens_of
from hexnb.sharing.postponed import PostponedCall
from hexnb.sharing.receiving import Receipt, Receiver, receive_on
from hexnb.sharing.serving_process import ServingProcess

if TYPE_CHECKING:
    from hexnb.sharing.file_watch import FileWatch
    from hexnb.sharing.publishing import Publication, Share
    from hexnb.sharing.server import TableServer

FOLDER_LAG_SECONDS = 3.0
"""The folder waits for a pause in play, since writing a large one would slow the next click."""

Job: TypeAlias = Future[HexnbError | None]
"""Its result is why it failed, if it did."""

_log = logging.getLogger("hexnb")
_by_campaign: dict[object, "LiveSharing"] = {}


def _key(journal: Journal) -> object:
    # A copy in another folder has the same id, but choices of its own.
    return journal if journal.in_memory else (journal.id, journal.path and journal.path.parent)


def show_table_of(journal: Journal, folder: Path) -> None:
    """What is published to the table's own folder is shown at the table too."""
    live, choices = _by_campaign.get(_key(journal)), load_choices(journal)
    if ((live and live.server) or not choices.follows) and _table_folder(journal) == folder:
        live_sharing_for(journal).show_table()


def _table_folder(journal: Journal) -> Path:
    return folder_at(journal, load_choices(journal).folder or default_folder(journal))


def live_sharing_for(journal: Journal) -> "LiveSharing":
    """A campaign has one, so a re-run cell finds its server running and adds no subscriber."""
    key = _key(journal)
    if key not in _by_campaign:
        _by_campaign[key] = LiveSharing(journal)
    _by_campaign[key].attach(journal)
    return _by_campaign[key]


class LiveSharing:
    def __init__(self, journal: Journal) -> None:
        self._journal, self._receiver = journal, Receiver(journal)
        self.choices = load_choices(journal)
        self.server: TableServer | None = None
        self.pushing = False
        self.published: Publication | None = None
        self.problems: dict[str, HexnbError] = {}
        """Why the last job of each kind failed."""
        self._snapshot: Snapshot | None = None
        self._view: PlayerView | None = None
        """The campaign as the table is shown it."""
        self._news = LiveNews()
        self._players: list[str] = []
        self._listeners: list[WeakMethod[Callable[[], None]]] = []
        # One worker each, so that neither the disk nor a slow push holds up the table.
        self._workers = {job: ThreadPoolExecutor(1) for job in ("table", "folder", "push")}
        self._due = threading.Event()
        self._folder_write = PostponedCall(partial(self._later, "folder", self._write_folder))
        self._others: OtherNotebooks | None = None
        self._watch: FileWatch | None = None

    def attach(self, journal: Journal) -> None:
        self._use(journal)
        self.choices = load_choices(journal)
        journal.listen(LiveSharing, lambda _: self._changed(journal))
        journal.submission_listeners[LiveSharing] = partial(self._changed, journal)

    def _use(self, journal: Journal) -> None:
        """Of several that are open, this is the one in play."""
        if journal is not self._journal:
            self._journal, self._receiver = journal, Receiver(journal)

    def _changed(self, journal: Journal) -> None:
        self._use(journal)
        self.refresh()

    def listen(self, method: Callable[[], None]) -> None:
        """Call a method, on any thread, when there is news of sharing, while its object lives."""
        self._listeners = [*(each for each in self._listeners if each()), WeakMethod(method)]

    def _notify(self) -> None:
        for each in self._listeners:
            if method := each():
                method()

    def choose(self, **changes: Any) -> None:
        self.choices = save_choices(self._journal, **changes)
        self.refresh()

    @property
    def folder_name(self) -> str:
        return load_choices(self._journal).folder or default_folder(self._journal)

    @property
    def folder(self) -> Path:
        return _table_folder(self._journal)

    @property
    def shown(self) -> str:
        """The day and watch last shown at the table."""
        return f"day {view.day}, {view.watch}" if (view := self._view) else ""

    def refresh(self) -> None:
        """Bring the table's pages up to date, soon. It sends nothing that the GM holds back."""
        if (self.server or self.choices.follow) and not self._due.is_set():
            self._due.set()
            self._later("table", self._update)

    def show(self) -> Job:
        """Show the table how things stand, and write the players' folder. It pushes nothing."""
        shown = self.show_table()

        def write() -> None:
            if error := shown.result():
                raise error
            self._write_folder()

        return self._later("folder", write)

    def show_table(self) -> Job:
        if not (self.server or load_choices(self._journal).follows):
            ask_to_show_table(self._journal)
        return self._later("table", partial(self._update, snapshot(self._journal)))

    def _update(self, at: Snapshot | None = None) -> None:
        self._due.clear()
        journal, server = self._journal, self.server
        try:
            elsewhere = self._others.catch_up(journal) if server and self._others else None
            self._players = players_of(journal)
            if server:
                server.admit(tokens_of(journal))
            if self.choices.follows or not (at := at or elsewhere or self._snapshot):
                at = snapshot(journal)
            view, (_, prep, state) = player_view(journal, at=at), journal.now
            if not self.choices.follows and state.handouts != at.now.state.handouts:
                # A picture reaches the table at once. All else waits for the GM to show it.
                handouts = tuple(known_handouts(prep.world, state))
                view = replace(view, known=replace(view.known, handouts=handouts))
            if server:
                server.show(self._news.added_to(view, at, journal))
        except Exception:
            if server:
                server.stall()
            raise
        if view != self._view or "folder" in self.problems:
            self._folder_write.postpone(FOLDER_LAG_SECONDS)
        self._snapshot, self._view = at, view

    def _write_folder(self) -> None:
        from hexnb.sharing.publishing import Share

        self._folder_write.cancel()
        if view := self._view:
            Share(self._journal, self.folder).publish(view, push=False)

    def _receive(self, player: str, json: str) -> Future[Receipt]:
        return receive_on(
            self._workers["table"], lambda: self._receiver.receive(player, json, self._snapshot)
        )

    def push(self, share: "Share", view: PlayerView) -> Job:
        """Publish the very view whose news the GM has read, however play has moved on."""

        def work() -> None:
            try:
                self.published = share.publish(view)
                if share.take_over:
                    self.problems.pop("folder", None)
            finally:
                self.pushing = False

        self.pushing, self.published = True, None
        self.problems.pop("push", None)
        self._notify()
        if self.server or not self.choices.follows:
            self.show_table()
        return self._later("push", work)

    def _later(self, job: str, work: Callable[[], None]) -> Job:
        def run() -> HexnbError | None:
            try:
                work()
                self.problems.pop(job, None)
            except HexnbError as error:
                self.problems[job] = error
            except Exception as error:  # noqa: BLE001 - shown and logged
                self.problems[job] = HexnbError(f"That failed through a fault in hexnb: {error!r}")
                _log.exception("Sharing failed")
            self._notify()
            return self.problems.get(job)

        return self._workers[job].submit(run)

    def start_server(self) -> Job:
        """Serve the players' page. On the same port as last time, phones carry on.

        There is one table, so another campaign's server in this kernel stops.
        """
        from hexnb.sharing.file_watch import FileWatch
        from hexnb.sharing.map_choice import adopt_kept_back_map
        from hexnb.sharing.server import TableServer

        def work() -> None:
            journal, restarting = self._journal, self._stop()
            with suppress(StorageError):  # Writing the folder reports that.
                adopt_kept_back_map(journal, manifest_of(self.folder))
            if not (restarting and self._others):
                self._others, self._news = OtherNotebooks(journal), LiveNews()
            self._update(None if restarting else snapshot(journal))
            assert self._view
            self.choices = choices = save_choices(journal)
            serve = partial(
                TableServer,
                self._view,
                lan=choices.lan,
                tokens=tokens_of(journal),
                campaign=public_id(journal),
                receive=self._receive,
                on_presence=self._notify,
            )
            try:
                self.server = serve(port=choices.port)
            except StorageError:
                self.server = serve(port=0)
            for other in set(_by_campaign.values()) - {self}:
                other.stop_server()
            process = ServingProcess.current()
            self.choices = save_choices(journal, port=self.server.port, served_by=process)
            self._update()
            if journal.path and not journal.in_memory:
                # Any name, since the campaign may be renamed.
                self._watch = FileWatch(journal.path.parent, f"*{journal.path.suffix}", self._saved)

        return self._later("table", work)

    def _saved(self) -> None:
        if self._others and self._others.have_changed(self._journal):
            self.refresh()

    def resume_server(self) -> None:
        """Start it again if it stopped only because Python restarted."""
        if self.server or not (self.choices.served_by and self.choices.served_by.was_restarted):
            return
        if self.choices.follows:
            self.start_server()
        else:  # Starting it would show what the GM may be holding back.
            self.problems["table"] = HexnbError("The server stopped with Python. Start it again.")

    def _stop(self) -> bool:
        server, watch, self.server, self._watch = self.server, self._watch, None, None
        if watch:
            watch.stop()
        if server:
            server.stop()
        return bool(server)

    def stop_server(self) -> Job:
        def work() -> None:
            if self._stop():
                self.choices = save_choices(self._journal, served_by=None)
            if self._folder_write.cancel():
                self._later("folder", self._write_folder)

        return self._later("table", work)

    def links(self) -> list[PlayerLink]:
        """Each player's, then the one that only watches. None unless the server is running."""
        if not (server := self.server):
            return []
        urls = {player: server.links_for(player) for player in (*self._players, WATCHER)}
        return [
            PlayerLink(player, next(iter(own[1:] or own), ""), not own, server.connected[player])
            for player, own in urls.items()
        ]

    def change_link(self, player: str, *, revoke: bool) -> Job:
        """Pages that came by the old link are closed."""
        change_token(self._journal, player, revoke=revoke)
        return self._later("table", self._update if self.server else lambda: None)
