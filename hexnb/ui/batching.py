"""Lets widgets' changes be gathered, for `BatchedUpdates` to send as one message."""

from collections.abc import Iterable
from contextvars import ContextVar

import ipywidgets as w

Changes = dict[w.Widget, set[str]]
"""The names of each widget's traits that have changed."""

current_batch: ContextVar[Changes | None] = ContextVar("current_batch", default=None)


class Batchable(w.Widget):  # type: ignore[misc]
    def send_state(self, key: str | Iterable[str] | None = None) -> None:
        batch = current_batch.get()
        if batch is None or key is None:
            super().send_state(key)
            return
        for name in [key] if isinstance(key, str) else key:
            # Only the widget's own channel can decode such a trait, as `children` is.
            if self.trait_metadata(name, "to_json"):
                super().send_state(name)
            else:
                batch.setdefault(self, set()).add(name)
