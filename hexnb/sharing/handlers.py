"""The server's answers over HTTP. Every refusal is the same, and no address is logged."""

import logging
from asyncio import CancelledError
from typing import TYPE_CHECKING, Any

from tornado.web import HTTPError, RequestHandler

from hexnb.exports.page import live_page

if TYPE_CHECKING:
    from hexnb.sharing.open_pages import OpenPages

REFUSAL = "This link doesn't open the game. Ask the GM for your link, and use the whole of it."

_log = logging.getLogger("hexnb")


class Guarded(RequestHandler):
    """Refuses whatever has no token, or comes from another site."""

    def initialize(self, pages: "OpenPages") -> None:
        self.pages = pages

    def set_default_headers(self) -> None:
        self.clear_header("Server")
        self.set_header("Cache-Control", "no-store")
        self.set_header("Referrer-Policy", "no-referrer")
        self.set_header("X-Content-Type-Options", "nosniff")
        self.set_header("Content-Security-Policy", "frame-ancestors 'none'")

    def admits(self) -> bool:
        headers, access = self.request.headers, self.pages.access
        host, self.token = headers.get("Host", ""), self.get_query_argument("token", "")
        holder = access.holder(self.token)
        self.player = holder or ""
        own_site = headers.get("Origin", f"http://{host}").lower() == f"http://{host}".lower()
        return holder is not None and own_site and access.answers_to(host)

    def prepare(self) -> None:
        if not (self.admits() and self.pages.shown):
            raise HTTPError(403)

    def write_error(self, status_code: int, **_: Any) -> None:
        self.set_status(403)
        self.set_header("Content-Type", "text/plain; charset=utf-8")
        self.finish(REFUSAL)

    def log_exception(self, typ: Any, value: BaseException | None, tb: Any) -> None:
        """Tornado's own message has the address, and so the token."""
        if not isinstance(value, HTTPError | CancelledError):
            _log.error("The players' server failed to answer a page", exc_info=value)

    def compute_etag(self) -> None:
        """Nothing is cached."""


class PageHandler(Guarded):
    def get(self) -> None:
        assert self.pages.shown
        html = live_page(
            self.pages.shown,
            self.pages.parts(self.player),
            campaign=self.pages.campaign,
            player=self.player,
            host=self.request.headers["Host"],
        )
        self.write(html.encode())

    def head(self) -> None:
        """A page that has lost its socket asks whether its link still works."""


class StateHandler(Guarded):
    def get(self) -> None:
        self.set_header("Content-Type", "application/json")
        self.write(self.pages.state())
