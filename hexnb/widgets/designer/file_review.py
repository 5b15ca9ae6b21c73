"""Offers a world file for review whenever another program saves it."""

from dataclasses import replace
from pathlib import Path

from hexnb.campaign.review import Review
from hexnb.commands.edits.updating import only_at_the_start
from hexnb.errors import HexnbError
from hexnb.experiments.differences import change_lines, differing_words
from hexnb.experiments.draft_history import Edit
from hexnb.formats import read_world
from hexnb.ui import kit
from hexnb.widgets.designer.model import BenchModel
from hexnb.widgets.designer.watcher import Watcher
from hexnb.world import World
from hexnb.world.merge import Side


class FileReview:
    def __init__(self, draft: BenchModel, notice: kit.Notice) -> None:
        self.draft = draft
        self.path: Path | None = None
        self._world: World | None = None
        self._watcher: Watcher | None = None
        self._notice = notice
        self._settled: list[Edit] | None = None
        """The draft's imports when the file had nothing new. An undo may change them."""
        self.widget = kit.Page(take=notice.guard(self.take), ignore=notice.guard(self.ignore))

    def watch(self, path: Path | None, *, read: bool = False) -> None:
        """With `read`, what the file holds already is offered too."""
        if self._watcher:
            self._watcher.stop()
        self.ignore()
        self.path = path
        self._watcher = Watcher(path, self._notice.guard(self.read)) if path else None
        if read:
            self.read()

    def read(self) -> None:
        if (path := self.path) is None:
            return
        try:
            public = self.draft.campaign is not None and self.draft.game.world.config.public_places
            world = read_world(path, public=public)
            self.draft.expect_file(world)
        except HexnbError as error:
            self._refuse(error)
        else:
            self._world, self._settled = world, None
            self.refresh()

    def _refuse(self, error: HexnbError) -> None:
        self.ignore()
        self.widget.fill("designer/review", name=self.path and self.path.name, error=error)

    def refresh(self) -> None:
        """An edit on the bench may have made or settled a clash."""
        imports = [edit for edit in self.draft.history.total.edits if edit.origin is not None]
        if not (self.path and self._world) or imports == self._settled:
            return
        try:
            review = self._review(self._world)
        except HexnbError as error:
            self._refuse(error)
            return
        self._settled = None if review else imports
        if review:
            values = {"name": self.path.name, "review": review, "differing": differing_words}
            self.widget.fill("designer/review", error=None, **values)
        else:
            self.widget.say("")

    def _review(self, world: World) -> Review:
        """In the same terms as the bench's own changes: values in force, and chances."""
        game = self.draft.game
        if not (review := game.review_world(world)):
            return review
        trial = game.copy()
        trial.update_world(world)
        lines = change_lines(game.world, trial.world, game.state)
        if self.draft.campaign is None:
            # A world hasn't begun play, so its party and starting supplies count too.
            return replace(review, changed=tuple(lines), not_applied=())
        counting = (
            line for line in lines if not only_at_the_start(game.world, line.sheet, line.key)
        )
        return replace(review, changed=tuple(counting))

    def take(self, prefer: Side | None = None) -> None:
        if world := self._world:
            self.draft.take_file(world, prefer)

    def ignore(self) -> None:
        self._world = None
        self.widget.say("")
