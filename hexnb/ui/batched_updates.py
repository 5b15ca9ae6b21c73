"""Sends many widgets' changes as one message, and tells when the browser has painted them.

Each message costs milliseconds in the kernel, the server and the browser, which may also paint a
frame for each. A watch changes the map, the status strip, the buttons and the report.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from hexnb.ui.batching import Changes, current_batch
from hexnb.ui.scripted import Scripted, script


class BatchedUpdates(Scripted):
    """`painted` is called after each batch is on screen, or at once while no browser listens."""

    _esm = script(Path(__file__).with_suffix(".js"))

    def __init__(self, painted: Callable[[], object]) -> None:
        super().__init__(css="hx-styles")
        self._painted = painted
        self.has_listener = False
        self._ever_sent: Changes = {}
        self.on_msg(lambda _, message, __: self.receive(message))

    def receive(self, message: str) -> None:
        if message == "painted":
            self._painted()
        else:
            # A browser has begun to listen. If it has reloaded, it may have missed a batch.
            self.has_listener = True
            self._deliver(self._ever_sent.copy())

    def _deliver(self, changes: Changes) -> None:
        states = {w.model_id: w.get_state(names) for w, names in changes.items() if w.comm}
        for widget, names in changes.items():
            self._ever_sent[widget] = names | self._ever_sent.get(widget, set())
        self.send({"states": states})

    @contextmanager
    def gathering(self) -> Iterator[None]:
        if not self.has_listener:
            yield
            self._painted()
            return
        changes: Changes = {}
        outside = current_batch.set(changes)
        try:
            yield
        finally:
            current_batch.reset(outside)
            self._deliver(changes)
