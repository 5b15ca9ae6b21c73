"""What the server holds: a `PlayerView`, and the pages that show it. It is for one thread."""

import asyncio
from collections import Counter
from collections.abc import Callable
from concurrent.futures import Future
from typing import TYPE_CHECKING, TypeAlias

from markupsafe import Markup

from hexnb.exports.page_parts import PageParts
from hexnb.players import PlayerView
from hexnb.sharing.access import WATCHER, Access
from hexnb.sharing.receiving import Receipt

if TYPE_CHECKING:
    from hexnb.sharing.page_socket import PageSocket

Receive: TypeAlias = Callable[[str, str], Future[Receipt]]

_STALLED = Markup(
    '<p class="hp-notice" role="status">'
    "This page has stopped following the game, so it may be out of date.</p>"
)


class OpenPages:
    def __init__(
        self,
        access: Access,
        campaign: str,
        receive: Receive | None,
        on_presence: Callable[[], object],
    ) -> None:
        self.access, self.campaign = access, campaign
        self._receive, self._on_presence = receive, on_presence
        self.shown: PageParts | None = None
        self.sockets: set[PageSocket] = set()
        self.connected: Counter[str] = Counter()
        """Open pages by player. It is replaced and never changed, so any thread may read it."""
        self._stalled = False
        self._parts: dict[str, dict[str, Markup]] = {}

    def show(self, view: PlayerView) -> None:
        if not self.shown or (self.shown.view, self.shown.view.phones) != (view, view.phones):
            self.shown = PageParts(view, self.shown, live=True)
        elif not self._stalled:
            return
        self._stalled = False
        self._update_pages()

    def stall(self) -> None:
        self._stalled = True
        self._update_pages()

    def _update_pages(self) -> None:
        self._parts = {}
        for page in self.sockets:
            page.update()

    def parts(self, player: str) -> dict[str, Markup]:
        """All but the lazy ones."""
        assert self.shown
        if player not in self._parts:
            own = self.shown.own(player)
            notice = _STALLED if self._stalled else Markup()
            self._parts[player] = self.shown.shared | own | {"notice": notice}
        return self._parts[player]

    def state(self) -> bytes:
        assert self.shown
        return self.shown.view.to_json()

    async def receive(self, player: str, json: str) -> Receipt:
        if player == WATCHER or not self._receive:
            return "refused"
        return await asyncio.wrap_future(self._receive(player, json))

    def admit(self, access: Access) -> None:
        """Pages whose link no longer works are closed."""
        self.access = access
        for page in list(self.sockets):
            if access.holder(page.token) != page.player:
                self.leave(page)
                page.close()

    def join(self, page: "PageSocket") -> None:
        self._count(self.sockets | {page})
        self.admit(self.access)  # Its link may have been revoked during the handshake.

    def leave(self, page: "PageSocket") -> None:
        if page in self.sockets:
            self._count(self.sockets - {page})

    def _count(self, pages: set["PageSocket"]) -> None:
        self.sockets, self.connected = pages, Counter(page.player for page in pages)
        self._on_presence()
