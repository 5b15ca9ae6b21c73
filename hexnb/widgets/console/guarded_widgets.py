"""The console's buttons and pages, which drop a click that the GM made before seeing a change."""

from collections.abc import Callable

import ipywidgets as w

from hexnb.ui import kit
from hexnb.ui.styled import Styled


class _DropsQueuedClicks(w.Widget):  # type: ignore[misc]
    queued: Callable[[], bool]
    """Whether a click that arrives now has waited in line behind a change."""

    def on_msg(self, callback: Callable[..., object], remove: bool = False) -> None:
        super().on_msg(lambda *message: self.queued() or callback(*message), remove)


class GuardedButton(_DropsQueuedClicks, Styled, w.Button):  # type: ignore[misc]
    pass


class GuardedPage(_DropsQueuedClicks, kit.Page):
    pass
