"""One open page: what it has asked for, what it has been sent, and what it sends."""

import asyncio
import json
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field, TypeAdapter
from tornado.websocket import WebSocketClosedError, WebSocketHandler

from hexnb.drawing.geometry import Box
from hexnb.exports.page import live_version
from hexnb.sharing.access import WATCHER
from hexnb.sharing.handlers import Guarded

PAGES_FOR_A_PLAYER = 8
PAGES_FOR_WATCHERS = 32
_SECONDS_BETWEEN_MESSAGES = 0.02

_Coordinate = Annotated[float, Field(ge=-1e7, le=1e7)]


class _Want(BaseModel):
    kind: Literal["want"]
    parts: Annotated[list[Annotated[str, Field(max_length=60)]], Field(max_length=100)] = []
    box: tuple[_Coordinate, _Coordinate, _Coordinate, _Coordinate] | None = None
    level: int = 0


class _SubmitMessage(BaseModel):
    kind: Literal["submit"]
    json_text: str


class _Ping(BaseModel):
    kind: Literal["ping"]


@cache
def _messages() -> TypeAdapter[_Want | _SubmitMessage | _Ping]:
    return TypeAdapter(Annotated[_Want | _SubmitMessage | _Ping, Field(discriminator="kind")])


def _changes(old: Mapping[str, str], new: Mapping[str, str]) -> dict[str, str | None]:
    gone: dict[str, str | None] = dict.fromkeys(sorted(old.keys() - new.keys()))
    return gone | {name: text for name, text in new.items() if old.get(name) != text}


class PageSocket(Guarded, WebSocketHandler):
    def initialize(self, *arguments: Any, **named: Any) -> None:
        super().initialize(*arguments, **named)
        self._want: _Want | None = None
        self._sent: dict[str, Mapping[str, str]] = {"parts": {}, "tiles": {}}
        self._title = ""
        self._reply: dict[str, object] = {}
        self._due = asyncio.Event()
        self._sending: asyncio.Task[None] | None = None

    def admits(self) -> bool:
        if not super().admits() or "Origin" not in self.request.headers:
            return False
        most = PAGES_FOR_WATCHERS if self.player == WATCHER else PAGES_FOR_A_PLAYER
        is_socket = self.request.headers.get("Upgrade", "").lower() == "websocket"
        return is_socket and self.pages.connected[self.player] < most

    def open(self, *_: str, **__: str) -> None:
        self.set_nodelay(True)
        self._sending = asyncio.create_task(self._keep_sending())
        self.pages.join(self)

    def on_close(self) -> None:
        if self._sending:
            self._sending.cancel()
        self.pages.leave(self)

    async def on_message(self, message: str | bytes) -> None:
        """Tornado reads this page's next message only when this returns."""
        try:
            heard = _messages().validate_json(message)
        except ValueError:
            return self.close()
        if self not in self.pages.sockets:
            return None
        if isinstance(heard, _Want):
            if not self._want:
                self._reply["version"] = live_version()
            self._want = heard
        elif isinstance(heard, _SubmitMessage):
            receipt = await self.pages.receive(self.player, heard.json_text)
            self._reply["receipt"] = receipt
        else:
            self._reply["pong"] = True
        self.update()
        return await asyncio.sleep(_SECONDS_BETWEEN_MESSAGES)

    def update(self) -> None:
        self._due.set()

    async def _keep_sending(self) -> None:
        """One message at a time, so that a slow phone skips changes instead of queueing them."""
        try:
            with suppress(WebSocketClosedError):
                while await self._due.wait():
                    self._due.clear()
                    if self in self.pages.sockets and (message := self._news()):
                        await self.write_message(json.dumps(message))
        except Exception as error:  # noqa: BLE001 - logged, and the page says that it is out of touch
            self.log_exception(type(error), error, error.__traceback__)
            self.close()

    def _news(self) -> dict[str, object]:
        message, self._reply = self._reply, {}
        if not ((want := self._want) and (page := self.pages.shown)):
            return message
        parts = {name: page.lazy(name) for name in want.parts} | self.pages.parts(self.player)
        tiles = page.land.tiles(want.level, Box(*want.box)) if want.box else {}
        for kind, now in (("parts", parts), ("tiles", tiles)):
            if changed := _changes(self._sent[kind], now):
                message[kind] = changed
            self._sent[kind] = now
        if page.title != self._title:
            message["title"] = self._title = page.title
        return message
