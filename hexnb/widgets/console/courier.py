"""Sends many widgets' changes as one message.

A watch changes a dozen buttons. A message for each costs more, on its way through the kernel, the
server and the browser, than everything else that a click does.
"""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import anywidget
import ipywidgets as w


class Courier(anywidget.AnyWidget):
    _esm = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")

    def __init__(self) -> None:
        super().__init__(_dom_classes=["hx-styles"])
        self._heard = False
        self._carried: dict[w.Widget, set[str]] = {}
        self.on_msg(self._ready)

    def _ready(self, *_: object) -> None:
        """A browser has begun to listen. If it is a reloaded one, it may have missed something."""
        self._heard = True
        self.send({each.model_id: each.get_state(keys) for each, keys in self._carried.items()})

    @contextmanager
    def carrying(self, widgets: Iterable[w.Widget]) -> Iterator[None]:
        """Gather the changes made to these widgets, whose changing traits must be plain JSON."""
        held = list(widgets) if self._heard else []
        with ExitStack() as holding:
            for widget in held:
                holding.enter_context(widget.hold_sync())
            yield
            states = {}
            for widget in held:
                # Taking what `hold_sync` has gathered leaves it nothing to send by itself.
                if changed := widget._states_to_send:
                    states[widget.model_id] = widget.get_state(changed)
                    self._carried.setdefault(widget, set()).update(changed)
                    changed.clear()
            if states:
                self.send(states)
