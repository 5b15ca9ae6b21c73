"""Live at the table: a web server that knows two files, and runs nothing for its visitors."""

import hashlib
import io
import ipaddress
import secrets
import socket
import sys
import threading
from collections.abc import Callable, Container
from functools import lru_cache, partial
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from socketserver import ThreadingTCPServer
from typing import Any, NamedTuple, Self
from urllib.parse import parse_qs

import psutil

from hexnb.errors import StorageError
from hexnb.exports.page_land import PATCH
from hexnb.paths import as_path
from hexnb.players.reading import STATE
from hexnb.sharing.folder import PAGE, manifest_of

PORT = 8642
LOOPBACK = "127.0.0.1"
EVERY_INTERFACE = "0.0.0.0"

_REMEMBERED = 32
_HTML = "text/html; charset=utf-8"
_ROUTES = {"/": (PAGE, _HTML), f"/{PAGE}": (PAGE, _HTML), f"/{STATE}": (STATE, "application/json")}
_LIVE = b'<meta name="hexnb-live" content="">'
"""The page follows only when this holds its version, so that from anywhere else it asks nothing."""
_STATUS = b'<div id="status">'
_STALLED = (
    b'<p class="hp-notice" role="status">'
    b"This page has stopped following the game, so it may be out of date.</p>"
)


def new_token() -> str:
    return secrets.token_urlsafe(12)


def lan_addresses() -> list[str]:
    """This computer's addresses, the likeliest for a home network first."""
    up = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    found = [
        each.address
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if name in up and each.family == socket.AF_INET
        if not (ip := ipaddress.ip_address(each.address)).is_loopback and not ip.is_link_local
    ]
    return sorted(found, key=lambda ip: (not ip.startswith("192.168."), not ip.startswith("10.")))


class _Edition(NamedTuple):
    version: str
    lines: list[tuple[bytes, bytes | None]]
    """Each with the name of the map's patch that it is, if it is one."""

    def without(self, patches: Container[bytes | None]) -> bytes:
        return b"".join(
            _stand_in(line, name) if name and name in patches else line for line, name in self.lines
        )


def _stand_in(line: bytes, name: bytes) -> bytes:
    is_patch = line.startswith(b"<g")
    return (b'<g data-patch="%s"></g>\n' if is_patch else b'<img data-picture="%s">\n') % name


def _patch_name(line: bytes) -> bytes | None:
    return found[1] if (found := PATCH.match(line)) else None


class _Editions:
    """The files as last read, and which patches were in the pages that phones may still show."""

    def __init__(self, campaign: str, stalled: Callable[[], bool]) -> None:
        self._campaign, self._stalled = campaign, stalled
        self._reading = threading.Lock()
        self._load = lru_cache(len(_ROUTES))(self._read)
        self.patches: dict[str, set[bytes | None]] = {}

    def newest(self, file: Path) -> _Edition:
        with self._reading:
            stat = file.stat()
            return self._load(file, self._stalled(), stat.st_ino, stat.st_mtime_ns, stat.st_size)

    def _read(self, file: Path, stalled: bool, *_stamp: int) -> _Edition:
        data = file.read_bytes()
        if self._campaign and manifest_of(file.parent).campaign != self._campaign:
            raise FileNotFoundError  # Another campaign has taken the folder over.
        if stalled and file.name == PAGE:
            data = data.replace(_STATUS, _STATUS + _STALLED, 1)
        version = hashlib.sha256(data).hexdigest()[:20]
        data = data.replace(_LIVE, _LIVE.replace(b'""', f'"{version}"'.encode()), 1)
        lines = [(line, _patch_name(line)) for line in io.BytesIO(data)]
        recent = list(self.patches.items())[-_REMEMBERED:]
        self.patches = dict(recent) | {version: {name for _, name in lines}}
        return _Edition(version, lines)


class _Handler(BaseHTTPRequestHandler):
    timeout = 30

    def __init__(self, *arguments: Any, folder: Path, token: str, editions: _Editions) -> None:
        self.folder, self.token, self.editions = folder, token, editions
        super().__init__(*arguments)

    def _admitted(self, query: str) -> bool:
        if self.token:
            given = parse_qs(query).get("token", [""])[0]
            return secrets.compare_digest(given.encode(), self.token.encode())
        # A web page can point its own name at 127.0.0.1, and would then be allowed to read this.
        return self.headers.get("Host", "").split(":")[0].lower() in ("localhost", LOOPBACK)

    def do_GET(self) -> None:
        path, _, query = self.path.partition("?")
        if not self._admitted(query):
            return self._refuse(HTTPStatus.FORBIDDEN, "Use the whole link that the GM gave you.")
        if path not in _ROUTES:
            return self._refuse(HTTPStatus.NOT_FOUND, "There is no such page.")
        name, kind = _ROUTES[path]
        file = self.folder / name
        try:
            if file.is_symlink():
                raise FileNotFoundError
            edition = self.editions.newest(file)
        except (OSError, StorageError):
            return self._refuse(HTTPStatus.NOT_FOUND, "The GM has not shown anything yet.")
        version = f'"{edition.version}"'
        if self.headers.get("If-None-Match") == version:
            return self._send(HTTPStatus.NOT_MODIFIED, b"", kind, version)
        held = self.editions.patches.get(self.headers.get("Hexnb-Has-Patches", ""), ())
        return self._send(HTTPStatus.OK, edition.without(held), kind, version)

    def _refuse(self, status: HTTPStatus, why: str) -> None:
        self._send(status, why.encode(), "text/plain; charset=utf-8")

    def _send(self, status: HTTPStatus, body: bytes, kind: str, version: str = "") -> None:
        self.send_response_only(status)
        headers = {"Content-Type": kind, "Content-Length": str(len(body)), "ETag": version}
        headers |= {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff"}
        for name, value in headers.items():
            if value:
                self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, format: str, *args: Any) -> None:
        """Every phone asks several times a second."""


class _Server(ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 64
    allow_reuse_address = sys.platform != "win32"  # There it would share a port that is in use.

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), OSError):  # A phone that went to sleep is no fault.
            super().handle_error(request, client_address)


class TableServer:
    """Serves a published folder until it is stopped. With `lan`, visitors need the token.

    Given a `campaign`'s public id, it serves no other. While `stalled()`, the page says so.
    """

    def __init__(
        self,
        folder: str | Path,
        *,
        lan: bool = False,
        port: int = PORT,
        token: str = "",
        campaign: str = "",
        stalled: Callable[[], bool] = lambda: False,
    ) -> None:
        self.folder = as_path(folder).resolve()
        if PAGE not in manifest_of(self.folder).files:
            raise StorageError(f"Nothing has been published in {self.folder}. Publish there first.")
        self.token = (token or new_token()) if lan else ""
        editions = _Editions(campaign, stalled)
        handler = partial(_Handler, folder=self.folder, token=self.token, editions=editions)
        try:
            self._server = _Server((EVERY_INTERFACE if lan else LOOPBACK, port), handler)
        except (OSError, OverflowError) as error:
            raise StorageError(f"Port {port} can't be used ({error}). Pick another.") from None
        self.host, self.port = self._server.socket.getsockname()
        threading.Thread(target=self._server.serve_forever, args=(0.1,), daemon=True).start()

    @property
    def links(self) -> list[str]:
        """The link for this computer, then any for the network."""
        query = self.token and f"?token={self.token}"
        hosts = [LOOPBACK, *(lan_addresses() if self.token else ())]
        return [f"http://{host}:{self.port}/{query}" for host in hosts]

    def stop(self) -> None:
        self._server.shutdown()
        self._server.server_close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()
