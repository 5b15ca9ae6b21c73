"""Small widgets that the bench's panels share."""

from collections.abc import Callable
from pathlib import Path
from threading import RLock
from typing import Any

from hexnb.ui import kit
from hexnb.ui.scripted import Scripted, script


class BenchNotice(kit.Notice):
    """Its callbacks hold the draft's lock, since files are followed on other threads."""

    def __init__(self, lock: RLock) -> None:
        super().__init__()
        self._draft_lock = lock
        # A guarded call clears its notice first, which is all that cancelling takes.
        self.handlers["cancel"] = self.guard(lambda: None)

    def guard(self, handler: Callable[..., object]) -> Callable[..., None]:
        def locked(*arguments: Any, **named: Any) -> None:
            with self._draft_lock:
                handler(*arguments, **named)

        return super().guard(locked)


class Submit(Scripted):
    """An invisible widget that calls `submit` when typing ends in a text box of its panel."""

    _esm = script(Path(__file__).with_suffix(".js"))

    def __init__(self, submit: Callable[[], None]) -> None:
        super().__init__()
        self.submit = submit
        self.on_msg(lambda *_: submit())

    def __repr__(self) -> str:
        return "<hexnb submit>"
