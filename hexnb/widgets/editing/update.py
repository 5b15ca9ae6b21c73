"""Taking in a world file that was changed in another program."""

from typing import cast

from hexnb.campaign.review import SHOWN
from hexnb.ui import kit
from hexnb.widgets.console_context import ConsoleContext
from hexnb.widgets.editing.tool import EditTool, advice
from hexnb.widgets.launcher.uploaded_files import UploadedFiles, notices_of
from hexnb.world import World
from hexnb.world.merge import Side


class UpdateTool(EditTool):
    def __init__(self, context: ConsoleContext) -> None:
        super().__init__(context)
        self._read: World | None = None
        self._picks: dict[str, Side] = {}
        self._clashes: list[str] = []
        self._reviewed = -1
        self._uploads = UploadedFiles(
            "Upload", "Review", context.guard, self._take, like=lambda: self.world
        )
        self._review = self.page(side=self._side, apply=self._apply, cancel=self._take)
        self.widget = kit.column(
            advice(
                "Give the world's files, or only a key or tables. Play and your edits are kept."
            ),
            self._uploads.widget,
            self._review,
        )

    def _take(self, world: World | None = None) -> None:
        self._read, self._picks = None, {}
        self._review.say("")
        if world:
            self._show(world)
            self._read = world

    def _side(self, side: str, clash: str = "") -> None:
        self._picks |= dict.fromkeys([clash] if clash else self._clashes, cast("Side", side))
        if self._read:
            self._show(self._read)

    def _apply(self) -> None:
        if world := self._read:
            done = self.context.game.update_world(world, self._picks, seen=self._reviewed)
            if not done.open_clashes:
                self._uploads.clear()
            self._take(world if done.open_clashes else None)
            self.context.say("\n".join([done.heading, *done.not_applied[:SHOWN]]))

    def _show(self, world: World) -> None:
        game = self.context.game
        self._reviewed, review = game.revision, game.review_world(world, self._picks)
        self._clashes = [clash.clash for clash in review.clashing]
        self._review.fill("editing/review", review=review, notices=notices_of(world), shown=SHOWN)

    def refresh(self) -> None:
        game = self.context.game
        self._uploads.offer(game.journal.folder)
        if self._read and game.revision != self._reviewed:
            self._take(self._read)
