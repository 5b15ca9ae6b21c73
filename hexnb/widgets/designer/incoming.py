"""Offers a world file for review whenever another program saves it."""

import threading
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from hexnb.campaign.review import Review, brief
from hexnb.errors import HexnbError
from hexnb.experiments.differences import change_lines
from hexnb.formats import read_world
from hexnb.rules.commands.updating import only_at_the_start
from hexnb.widgets import kit
from hexnb.widgets.designer.watcher import Watcher
from hexnb.world import World
from hexnb.world.merge import Side

if TYPE_CHECKING:
    from hexnb.widgets.designer.bench import Bench


class Incoming:
    def __init__(self, draft: "Bench", notice: kit.Notice) -> None:
        self.draft = draft
        self.path: Path | None = None
        self._world: World | None = None
        self._watcher: Watcher | None = None
        self._lock = threading.RLock()
        self._saved = notice.guard(self.read)
        self.widget = kit.Page(take=notice.guard(self.take), ignore=notice.guard(self.ignore))

    def watch(self, path: Path | None, *, read: bool = False) -> None:
        """With `read`, what the file holds already is offered too."""
        if self._watcher:
            self._watcher.stop()
        self.ignore()
        self.path, self._watcher = path, Watcher(path, self._saved) if path else None
        if read:
            self.read()

    def read(self) -> None:
        if (path := self.path) is None:
            return
        try:
            world = read_world(path)
            with self._lock:
                if path == self.path:
                    self._world = world
                    self.refresh()
        except HexnbError as error:
            self.ignore()
            self.widget.fill("designer/review", name=path.name, error=error)

    def refresh(self) -> None:
        """An edit on the bench may have made or settled a clash."""
        with self._lock:
            if not (self.path and self._world):
                return
            if review := self._review(self._world):
                values = {"name": self.path.name, "review": review, "brief": brief}
                self.widget.fill("designer/review", error=None, **values)
            else:
                self.ignore()

    def _review(self, world: World) -> Review:
        """In the same terms as the bench's own changes: values in force, and chances."""
        game = self.draft.game
        review = game.review_world(world)
        trial = game.copy()
        trial.update_world(world)
        lines = change_lines(game.world, trial.world, game.state)
        if self.draft.campaign is None:
            # A world has no play to be too late for: its party and starting supplies count too.
            return replace(review, changed=tuple(lines), not_applied=())
        counting = (line for line in lines if not only_at_the_start(line.sheet, line.key))
        return replace(review, changed=tuple(counting))

    def take(self, prefer: Side | None = None) -> None:
        with self._lock:
            if world := self._world:
                self.draft.take_file(world, prefer)
                self.ignore()

    def ignore(self) -> None:
        with self._lock:
            self._world = None
            self.widget.say("")
