"""The console's base: it takes one click at a time, and drops any that waited behind another."""

import threading
import time
from collections.abc import Callable
from typing import Any

import ipywidgets as w

from hexnb.errors import ConflictError
from hexnb.ui import kit
from hexnb.ui.styled import StyledColumn
from hexnb.widgets.background import BackgroundWork
from hexnb.widgets.console.guarded_widgets import GuardedButton, GuardedPage

_QUEUED_SECONDS = 0.02


def just_now(when: float) -> bool:
    """Whether a click that arrives now was made before that time, and has waited."""
    return time.monotonic() - when < _QUEUED_SECONDS


class GuardedColumn(StyledColumn):
    def __init__(self, css: str) -> None:
        super().__init__(css=css)
        # With ipykernel 7, clicks and cells can run on different threads.
        self._lock = threading.RLock()
        self._works: list[BackgroundWork] = []
        self._refreshed = 0.0
        self.notice = kit.Notice("hx-notice")

    def refresh(self) -> None:
        """Show the campaign as it now is, and set `_refreshed`."""
        raise NotImplementedError

    def guard(self, handler: Callable[..., object]) -> Callable[..., None]:
        def locked(*arguments: Any, **named: Any) -> None:
            with self._lock:
                try:
                    handler(*arguments, **named)
                except ConflictError:
                    self.refresh()
                    raise

        return self.notice.guard(locked)

    def button(
        self,
        label: str,
        handler: Callable[[], object],
        tooltip: str = "",
        *,
        primary: bool = False,
        key: str = "",
    ) -> w.Button:
        made = GuardedButton(
            description=label,
            tooltip=tooltip,
            button_style="primary" * primary,
            css=key and f"hx-key-{key.lower()}",
        )
        made.queued = self._just_refreshed
        made.on_click(self.guard(lambda _: handler()))
        return made

    def page(self, *classes: str, **handlers: Callable[..., object]) -> kit.Page:
        made = GuardedPage(*classes, **{name: self.guard(each) for name, each in handlers.items()})
        made.queued = self._just_refreshed
        return made

    def background_work(self, clear: Callable[[], object]) -> BackgroundWork:
        self._works.append(BackgroundWork(self._lock, clear))
        return self._works[-1]

    def _just_refreshed(self) -> bool:
        return just_now(self._refreshed)
