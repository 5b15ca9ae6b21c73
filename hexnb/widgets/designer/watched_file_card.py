"""Offers a world's or a procedure's file for review whenever another program saves it."""

from dataclasses import replace
from pathlib import Path

from hexnb.campaign.review import Review
from hexnb.commands.edits.updating import only_at_the_start
from hexnb.errors import HexnbError, StorageError
from hexnb.experiments.differences import change_lines
from hexnb.experiments.draft_history import Edit
from hexnb.experiments.procedures import same_procedure
from hexnb.ui import kit
from hexnb.widgets.designer.model import BenchModel
from hexnb.widgets.designer.watched_file import WatchedFile, read_watched
from hexnb.widgets.designer.watcher import Watcher
from hexnb.words import differing_words
from hexnb.world import World
from hexnb.world.merge import Side


class WatchedFileCard:
    def __init__(self, draft: BenchModel, notice: kit.Notice) -> None:
        self.draft = draft
        self.path: Path | None = None
        self._file: WatchedFile | None = None
        self._read_under: object = None
        self._watcher: Watcher | None = None
        self._notice = notice
        self._settled: list[Edit] | None = None
        """The draft's imports when the file had nothing new. An undo may change them."""
        self.widget = kit.Page(
            take=notice.guard(self.take),
            switch=notice.guard(self.switch),
            ignore=notice.guard(self.ignore),
        )

    def watch(self, path: Path | None, *, read: bool = False) -> None:
        """With `read`, what the file holds already is offered too."""
        if self._watcher:
            self._watcher.stop()
        self.ignore()
        self.path, self._watcher = path, None
        try:
            self._watcher = Watcher(path) if path else None
        except StorageError as error:
            self._refuse(error)
            return
        if read:
            self.read()

    def read_if_saved(self) -> None:
        if self._watcher and self._watcher.was_saved():
            self._notice.guard(self.read)()

    def read(self) -> None:
        if (path := self.path) is None:
            return
        try:
            self._file, self._read_under = None, self.draft.game.world.procedure
            file = read_watched(self.draft, path)
            if file.world and file.procedure:
                self.draft.expect_procedure(file.world)
            elif file.world:
                self.draft.expect_file(file.world)
        except HexnbError as error:
            self._refuse(error)
        else:
            self._file, self._settled = file, None
            self.refresh()

    def _refuse(self, error: HexnbError) -> None:
        self.ignore()
        self.widget.fill("designer/review", name=self.path and self.path.name, error=error)

    def refresh(self) -> None:
        """An edit on the bench may have made or settled a clash."""
        if not (self.path and (file := self._file)):
            return
        if self._read_under is not (in_force := self.draft.game.world.procedure):
            self.read()
            return
        imports = [edit for edit in self.draft.history.total.edits if edit.origin is not None]
        if imports == self._settled:
            return
        try:
            review = file.world and self._review(file.world)
        except HexnbError as error:
            self._refuse(error)
            return
        other = file.procedure is not None and not same_procedure(file.procedure, in_force)
        self._settled = None if review else imports
        if review or (other and not file.world):
            values = {"name": self.path.name, "review": review, "differing": differing_words}
            self.widget.fill("designer/review", error=None, other_procedure=other, **values)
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
        if world := self._file and self._file.world:
            self.draft.take_file(world, prefer)

    def switch(self) -> None:
        if self.path:
            self.draft.switch_rules(self.path)

    def ignore(self) -> None:
        self._file = None
        self.widget.say("")
