"""Stand-ins for players' browsers, which talk to a table's server on this computer."""

import json
import time
from contextlib import ExitStack
from http.client import HTTPConnection
from itertools import count
from urllib.parse import urlsplit

from websockets.sync.client import connect

WHOLE_MAP = [-1000, -1000, 3000, 3000]
_ids = count()


def until(condition):
    deadline = time.monotonic() + 20
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def get(server, path, method="GET", **headers):
    connection = HTTPConnection("127.0.0.1", server.port, timeout=10)
    connection.request(method, path, headers={k.replace("_", "-"): v for k, v in headers.items()})
    reply = connection.getresponse()
    reply.body = reply.read()
    connection.close()
    return reply


def query_of(server, player):
    return "?" + urlsplit(server.links_for(player)[0]).query


class Phone(ExitStack):
    """An open page. `parts` and `tiles` are what it shows, and `heard` every message so far."""

    def __init__(self, server, player="", **want):
        super().__init__()
        address = f"127.0.0.1:{server.port}"
        url, origin = f"ws://{address}/socket{query_of(server, player)}", f"http://{address}"
        self.socket = self.enter_context(connect(url, origin=origin, proxy=None, max_size=None))
        self.parts, self.tiles, self.heard = {}, {}, []
        self.want(**want)

    def send(self, kind, **fields):
        self.socket.send(json.dumps({"kind": kind, **fields}))

    def hear(self):
        self.heard.append(message := json.loads(self.socket.recv(20)))
        for held, name in ((self.parts, "parts"), (self.tiles, "tiles")):
            for key, text in message.get(name, {}).items():
                held.pop(key) if text is None else held.update({key: text})
        return message

    def until(self, condition):
        while not condition():
            self.hear()

    def catch_up(self):
        """Returns whatever was on its way."""
        start = len(self.heard)
        self.send("ping")
        while "pong" not in self.hear():
            pass
        self.heard[-1].pop("pong")
        return [message for message in self.heard[start:] if message]

    def want(self, parts=(), box=WHOLE_MAP, level=0):
        self.send("want", parts=parts, box=box, level=level)
        return self.catch_up()

    def submit(self, kind, **fields):
        """Returns the receipt."""
        submission = {"kind": kind, "id": f"sent-{next(_ids):08}"} | fields
        self.send("submit", json_text=json.dumps(submission))
        while "receipt" not in (message := self.hear()):
            pass
        return message["receipt"]
