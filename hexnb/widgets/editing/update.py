"""Taking in a world file that was changed in another program."""

from pathlib import Path
from typing import cast

import ipywidgets as w

from hexnb.campaign.review import SHOWN, brief
from hexnb.widgets import kit
from hexnb.widgets.desk import Desk
from hexnb.widgets.editing.tool import Tool, advice
from hexnb.widgets.launcher.folder import worlds
from hexnb.widgets.launcher.tray import Tray
from hexnb.world import World
from hexnb.world.merge import Side


class Update(Tool):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._read: World | None = None
        self._picks: dict[str, Side] = {}
        self._clashes: list[str] = []
        self._reviewed = -1
        self._files = w.Dropdown()
        self._tray = Tray("Upload", desk.guard, self._reread)
        self._reader = desk.button("Review", lambda: self._tray.add([self._files.value]))
        self._review = self.page(side=self._side, apply=self._apply, cancel=self._take)
        self.widget = kit.column(
            advice("Give all of the world's files, changed or not. Play and your edits are kept."),
            kit.row(self._files, self._reader, self._tray.button),
            self._tray.listing,
            self._review,
        )

    def _reread(self) -> None:
        self._take()
        if self._tray.files:
            self._take(self._tray.read(public=self.world.config.public_places))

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
            done = self.desk.game.update_world(world, self._picks, seen=self._reviewed)
            self._take(world if done.open_clashes else None)
            self.desk.say("\n".join([done.heading, *done.not_applied[:SHOWN]]))

    def _show(self, world: World) -> None:
        game = self.desk.game
        self._reviewed, review = game.revision, game.review_world(world, self._picks)
        self._clashes = [clash.clash for clash in review.clashing]
        self._review.fill(
            "editing/review", review=review, notices=world.notices, shown=SHOWN, brief=brief
        )

    def refresh(self) -> None:
        game = self.desk.game
        found = worlds(game.path.parent if game.path else Path.cwd())
        # The one just saved is the likeliest to be wanted.
        found.sort(key=_last_saved, reverse=True)
        kit.offer(self._files, [(path.name, path) for path in found])
        for widget in (self._files, self._reader):
            kit.show(widget, bool(found))
        if self._read and game.revision != self._reviewed:
            self._take(self._read)


def _last_saved(path: Path) -> float:
    return max(file.stat().st_mtime for file in (path, *path.glob("*.csv")))
