"""The Share panel's list of players: who is connected, and each one's link and QR code."""

import threading
from functools import lru_cache, partial

import segno
from markupsafe import Markup

from hexnb.markup import render
from hexnb.sharing.access import WATCHER
from hexnb.sharing.live_sharing import LiveSharing
from hexnb.ui.kit import Page, column
from hexnb.widgets.console_context import ConsoleContext
from hexnb.widgets.unsaved_html import UnsavedHtml


@lru_cache(maxsize=1)
def _qr_code(link: str) -> str:
    return str(segno.make_qr(link).svg_data_uri(scale=4, border=3, light="#fff"))


class LinkList:
    """One code shows at a time, so that a phone can't scan its neighbour's."""

    def __init__(self, context: ConsoleContext, live: LiveSharing) -> None:
        self._live, self._picked = live, WATCHER
        self._drawing = threading.Lock()
        self.players = Page(
            pick=context.guard(self._pick),
            renew=context.guard(partial(self._change, revoke=False)),
            revoke=context.guard(partial(self._change, revoke=True)),
        )
        self.link = UnsavedHtml()
        self.widget = column(self.players, self.link)

    def _pick(self, player: str) -> None:
        self._picked = player
        self.draw()

    def _change(self, player: str, *, revoke: bool) -> None:
        self._picked = player
        self._live.change_link(player, revoke=revoke)

    def draw(self) -> None:
        """Any thread may call this."""
        with self._drawing:
            server, links = self._live.server, self._live.links()
            if not (server and links):
                self.players.say("")
                self.link.show(Markup())
                return
            if self._picked not in (link.player for link in links):
                self._picked = WATCHER
            self.players.fill("share_players", links=links, picked=self._picked, lan=server.lan)
            here, *others = server.links_for(self._picked) or [""]
            self.link.show(
                render(
                    "widgets/templates/share_link.html",
                    player=self._picked,
                    here=here,
                    others=others,
                    lan=server.lan,
                    code=_qr_code(others[0]) if others else "",
                )
            )
