"""What the table's server holds: a `PlayerView` and the open pages. It is for one thread."""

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


class Table:
    def __init__(
        self,
        access: Access,
        campaign: str,
        receive: Receive | None,
        on_presence: Callable[[], object],
    ) -> None:
        self.access, self.campaign = access, campaign
        self._receive, self._on_presence = receive, on_presence
        self.page: PageParts | None = None
        self.pages: set[PageSocket] = set()
        self.connected: Counter[str] = Counter()
        """Open pages by player. It is replaced and never changed, so any thread may read it."""
        self._stalled = False
        self._parts: dict[str, dict[str, Markup]] = {}

    def show(self, view: PlayerView) -> None:
        if not self.page or (self.page.view, self.page.view.table) != (view, view.table):
            self.page = PageParts(view, self.page, live=True)
        elif not self._stalled:
            return
        self._stalled = False
        self._update_pages()

    def stall(self) -> None:
        self._stalled = True
        self._update_pages()

    def _update_pages(self) -> None:
        self._parts = {}
        for page in self.pages:
            page.update()

    def parts(self, player: str) -> dict[str, Markup]:
        """All but the lazy ones."""
        assert self.page
        if player not in self._parts:
            own = self.page.own(player)
            notice = _STALLED if self._stalled else Markup()
            self._parts[player] = self.page.shared | own | {"notice": notice}
        return self._parts[player]

    def state(self) -> bytes:
        assert self.page
        return self.page.view.to_json()

    async def receive(self, player: str, json: str) -> Receipt:
        if player == WATCHER or not self._receive:
            return "refused"
        return await asyncio.wrap_future(self._receive(player, json))

    def admit(self, access: Access) -> None:
        """Pages whose link no longer works are closed."""
        self.access = access
        for page in list(self.pages):
            if access.holder(page.token) != page.player:
                self.leave(page)
                page.close()

    def join(self, page: "PageSocket") -> None:
        self._count(self.pages | {page})
        self.admit(self.access)  # Its link may have been revoked during the handshake.

    def leave(self, page: "PageSocket") -> None:
        if page in self.pages:
            self._count(self.pages - {page})

    def _count(self, pages: set["PageSocket"]) -> None:
        self.pages, self.connected = pages, Counter(page.player for page in pages)
        self._on_presence()
