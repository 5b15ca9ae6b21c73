"""Live at the table: a Tornado server, on a thread of its own, that holds only a `PlayerView`."""

import asyncio
import socket
import threading
from collections import Counter
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from typing import Any, Self

from tornado.httpserver import HTTPServer
from tornado.iostream import IOStream
from tornado.web import Application

from hexnb.errors import StorageError
from hexnb.players import PlayerView
from hexnb.players.reading import STATE
from hexnb.players.submissions import MAX_SUBMISSION_BYTES
from hexnb.sharing.access import LOOPBACK, PORT, WATCHER, Access, lan_addresses, new_token
from hexnb.sharing.folder import PAGE
from hexnb.sharing.handlers import Guarded, PageHandler, StateHandler
from hexnb.sharing.open_pages import OpenPages, Receive
from hexnb.sharing.page_socket import PageSocket

EVERY_INTERFACE = "0.0.0.0"
MAX_MESSAGE_BYTES = 2 * MAX_SUBMISSION_BYTES + 1000
"""A submission travels as a JSON string, in which each quote takes two bytes."""
CONNECTIONS_FROM_AN_ADDRESS = 64
CONNECTIONS = 200

_IDLE_SECONDS = 10


class _LimitedServer(HTTPServer):
    def initialize(self, *arguments: Any, **named: Any) -> None:
        super().initialize(*arguments, **named)
        self.streams: dict[IOStream, str] = {}

    def handle_stream(self, stream: IOStream, address: tuple[Any, ...]) -> None:
        self.streams = {each: peer for each, peer in self.streams.items() if not each.closed()}
        from_there = Counter(self.streams.values())[address[0]]
        if len(self.streams) >= CONNECTIONS or from_there >= CONNECTIONS_FROM_AN_ADDRESS:
            return stream.close()
        self.streams[stream] = address[0]
        return super().handle_stream(stream, address)


class TableServer:
    """Serves a view until it is stopped. Any thread but its own may call its methods.

    `tokens` are by player. With `lan`, other devices may connect, and watching needs a token too.
    `receive` is given what players send, and `on_presence` is called when a page comes or goes.
    """

    def __init__(
        self,
        view: PlayerView,
        *,
        lan: bool = False,
        port: int = PORT,
        tokens: Mapping[str, str] | None = None,
        campaign: str = "",
        receive: Receive | None = None,
        on_presence: Callable[[], object] = lambda: None,
    ) -> None:
        access = Access(lan, tokens or {WATCHER: new_token()})
        self._pages = OpenPages(access, campaign, receive, on_presence)
        self._pages.show(view)
        try:
            if port not in range(2**16):
                raise OverflowError("ports go from 0 to 65535")
            self._socket = socket.create_server((EVERY_INTERFACE if lan else LOOPBACK, port))
        except (OSError, OverflowError) as error:
            raise StorageError(f"Port {port} can't be used ({error}). Pick another.") from None
        self._socket.setblocking(False)
        self.lan, (self.host, self.port) = lan, self._socket.getsockname()
        self._stopping = asyncio.Event()
        started: Future[asyncio.AbstractEventLoop] = Future()
        self._thread = threading.Thread(
            target=asyncio.run, args=[self._serve(started)], name="hexnb table", daemon=True
        )
        self._thread.start()
        self._loop = started.result()

    async def _serve(self, started: Future[asyncio.AbstractEventLoop]) -> None:
        given = {"pages": self._pages}
        application = Application(
            [
                (f"/(?:{PAGE})?", PageHandler, given),
                (f"/{STATE}", StateHandler, given),
                ("/socket", PageSocket, given),
            ],
            default_handler_class=Guarded,
            default_handler_args=given,
            log_function=lambda _: None,  # An address has a token in it.
            websocket_max_message_size=MAX_MESSAGE_BYTES,
            websocket_ping_interval=_IDLE_SECONDS,
        )
        server = _LimitedServer(
            application,
            max_body_size=1024,
            max_buffer_size=4 * MAX_MESSAGE_BYTES,
            idle_connection_timeout=_IDLE_SECONDS,
            body_timeout=_IDLE_SECONDS,
        )
        server.add_socket(self._socket)
        started.set_result(asyncio.get_running_loop())
        await self._stopping.wait()
        server.stop()
        for stream in server.streams:
            stream.close()
        await server.close_all_connections()

    def _call(self, method: Callable[..., object], *arguments: object) -> None:
        async def call() -> None:
            method(*arguments)

        asyncio.run_coroutine_threadsafe(call(), self._loop).result()

    def show(self, view: PlayerView) -> None:
        """Send each page what differs from what it has, if anything does."""
        self._call(self._pages.show, view)

    def stall(self) -> None:
        """Until the next `show`, pages say that they have stopped following the game."""
        self._call(self._pages.stall)

    def admit(self, tokens: Mapping[str, str]) -> None:
        """From now on only these tokens work. Pages that came with any other are closed."""
        if tokens != self._pages.access.tokens:
            self._call(self._pages.admit, Access(self.lan, tokens))

    @property
    def connected(self) -> Counter[str]:
        """How many pages each player has open."""
        return self._pages.connected

    def links_for(self, player: str) -> list[str]:
        """The link for this computer, then any for the network. None if the player has no token."""
        if not (token := self._pages.access.tokens.get(player)):
            return []
        query = f"?token={token}" if player != WATCHER or self.lan else ""
        hosts = [LOOPBACK, *(lan_addresses() if self.lan else ())]
        return [f"http://{host}:{self.port}/{query}" for host in hosts]

    @property
    def links(self) -> list[str]:
        """Those that only watch."""
        return self.links_for(WATCHER)

    def stop(self) -> None:
        if self._thread.is_alive():
            self._loop.call_soon_threadsafe(self._stopping.set)
            self._thread.join()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()
