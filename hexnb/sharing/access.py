"""Who may open the table's page, and from where."""

import ipaddress
import re
import secrets
import socket
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field

import psutil

PORT = 8642
LOOPBACK = "127.0.0.1"
WATCHER = ""
"""In place of a player's name, for the link that only watches."""

_HOST = re.compile(r"([a-z0-9.-]+)(:[0-9]{1,5})?")


def new_token() -> str:
    return secrets.token_urlsafe(16)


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


@dataclass(frozen=True)
class Access:
    lan: bool
    tokens: Mapping[str, str] = field(repr=False)
    """By player. On this computer alone, watching needs none."""

    def holder(self, token: str) -> str | None:
        """Whose link has this token."""
        if not token:
            return None if self.lan else WATCHER
        same = (
            player
            for player, own in self.tokens.items()
            if secrets.compare_digest(token.encode(), own.encode())
        )
        return next(same, None)

    def answers_to(self, host: str) -> bool:
        """A web page can point its own name at this computer, and then read what it serves."""
        if not (found := _HOST.fullmatch(host.lower())):
            return False
        if found[1] in ("localhost", LOOPBACK):
            return True
        with suppress(ValueError):
            return bool(self.lan and ipaddress.IPv4Address(found[1]))
        own = socket.gethostname().lower()
        return self.lan and found[1] in (own, f"{own}.local")
