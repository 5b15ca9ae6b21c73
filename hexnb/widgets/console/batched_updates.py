"""Sends several pages' new contents as one message.

A message costs milliseconds on its way through the kernel, the server and the browser, and a watch
changes the status strip, the buttons and the report.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from hexnb.ui.kit import Page
from hexnb.ui.scripted import Scripted, script


class BatchedUpdates(Scripted):
    _esm = script(Path(__file__).with_suffix(".js"))

    def __init__(self) -> None:
        super().__init__(css="hx-styles")
        self._heard = False
        self._batch: set[Page] | None = None
        self._ever_batched: set[Page] = set()
        self.on_msg(self._ready)

    def _ready(self, *_: object) -> None:
        """A browser has begun to listen. If it is a reloaded one, it may have missed something."""
        self._heard = True
        self._deliver(self._ever_batched)

    def _deliver(self, pages: Iterable[Page]) -> None:
        if states := {page.model_id: {"html": page.html} for page in pages}:
            self.send(states)

    def add(self, page: Page) -> bool:
        """False if no batch is being gathered, so that the page must send its own."""
        if self._batch is not None:
            self._batch.add(page)
        return self._batch is not None

    @contextmanager
    def gathering(self) -> Iterator[None]:
        self._batch = set() if self._heard else None
        try:
            yield
        finally:
            pages, self._batch = self._batch or set(), None
            self._ever_batched |= pages
            self._deliver(pages)
