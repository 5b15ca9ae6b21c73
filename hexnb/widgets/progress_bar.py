"""A bar for an import or other long work that a click waits for."""

from collections.abc import Iterator
from contextlib import contextmanager

from hexnb.progress import drawing_progress
from hexnb.ui import kit


class ProgressBar(kit.Page):
    @contextmanager
    def running(self) -> Iterator[None]:
        """Show the stages of the work done meanwhile, unless it is soon over."""
        try:
            with drawing_progress(lambda stage: self.fill("progress", stage=stage)):
                yield
        finally:
            self.say("")
