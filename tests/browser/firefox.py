"""Stock Firefox, driven over WebDriver BiDi. Playwright needs a build of its own."""

import json
import socket
import subprocess
from contextlib import contextmanager
from itertools import count

from websockets.sync.client import connect

from tests.sharing.phones import until

# All but this computer goes to a port of ours that takes no connection.
_PREFERENCES = """
user_pref("network.proxy.type", 1);
user_pref("network.proxy.socks", "127.0.0.1");
user_pref("network.proxy.socks_port", {port});
user_pref("network.proxy.failover_direct", false);
user_pref("network.proxy.allow_bypass", false);
user_pref("network.dns.disabled", true);
"""


class Firefox:
    def __init__(self, connection):
        self._socket, self._ids = connection, count()
        self._ask("session.new", capabilities={})
        self._tab = self._ask("browsingContext.create", type="tab")["context"]
        size = {"width": 390, "height": 844}
        self._ask("browsingContext.setViewport", context=self._tab, viewport=size)

    def _ask(self, method, **params):
        id = next(self._ids)
        self._socket.send(json.dumps({"id": id, "method": method, "params": params}))
        while (reply := json.loads(self._socket.recv(90))).get("id") != id:
            pass
        assert reply["type"] == "success", reply
        return reply["result"]

    def goto(self, url):
        self._ask("browsingContext.navigate", context=self._tab, url=url, wait="complete")

    def evaluate(self, code):
        where = {"target": {"context": self._tab}, "awaitPromise": False}
        done = self._ask("script.evaluate", expression=f"JSON.stringify({code})", **where)
        assert done["type"] == "success", done["exceptionDetails"]["text"]
        return json.loads(done["result"].get("value", "null"))

    def wait_for(self, selector, text):
        until(lambda: text in self.evaluate(f"document.querySelector({selector!r}).innerText"))

    def _perform(self, kind, actions):
        source = {"type": kind, "id": kind, "actions": actions}
        self._ask("input.performActions", context=self._tab, actions=[source])

    def drag(self, *points):
        """With one point, it is a click."""
        first, *rest = ({"type": "pointerMove", "x": round(x), "y": round(y)} for x, y in points)
        down, up = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
        self._perform("pointer", [first, down, *rest, up])

    def type(self, text):
        kinds = "keyDown", "keyUp"
        self._perform("key", [{"type": kind, "value": key} for key in text for kind in kinds])

    def screenshot(self):
        """A PNG, in base 64."""
        return self._ask("browsingContext.captureScreenshot", context=self._tab)["data"]


@contextmanager
def firefox(executable, profile):
    flags = "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port=0"
    with socket.socket() as dead_end:
        dead_end.bind(("127.0.0.1", 0))
        profile.mkdir()
        preferences = _PREFERENCES.format(port=dead_end.getsockname()[1])
        (profile / "user.js").write_text(preferences, encoding="utf-8")
        process = subprocess.Popen([executable, *flags], stderr=subprocess.PIPE, text=True)
        try:
            address = next(line.split()[-1] for line in process.stderr if "BiDi listening" in line)
            with connect(f"{address}/session", proxy=None, max_size=None) as connection:
                yield Firefox(connection)
        finally:
            process.terminate()
            process.wait(60)
            process.stderr.close()
