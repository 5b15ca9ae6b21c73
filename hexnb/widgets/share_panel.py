"""The console's Share panel: what players get, and the three ways to them."""

from functools import lru_cache
from typing import Any

import ipywidgets as w
import segno

from hexnb.errors import StorageError
from hexnb.exports.page import page
from hexnb.players import PlayerView
from hexnb.sharing import Share
from hexnb.sharing.sitting import sitting_for
from hexnb.widgets.desk import Desk, Panel
from hexnb.widgets.kit import Page, checkbox, column, heading, row, show


@lru_cache(maxsize=1)
def _qr_code(link: str) -> str:
    return str(segno.make_qr(link).svg_data_uri(scale=4, border=2, light="#fff"))


class SharePanel(Panel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.sitting = sitting = sitting_for(desk.game.journal)
        choices = sitting.choices
        self._share: Share | None = None
        self._reviewed: PlayerView | None = None
        self._previewing = self._reviewing = False
        self._drawn: object = None

        self.map = self._tick("Share the map", sitting.shares_map, "map")
        self.follow = self._tick("after every watch", choices.follow, "follow")
        self.lan = self._tick("for phones too", choices.lan, "lan")
        self.folder = w.Text(choices.folder, description="Folder", continuous_update=False)
        self.folder.observe(desk.guard(self._folder_typed), "value")
        self.remote = w.Text(description="Remote", placeholder="https://github.com/you/players")
        self.remote.observe(desk.guard(lambda _: self._stop_reviewing()), "value")

        self.previewer = desk.button("Preview", self.toggle_preview, "See what players get")
        self.server = desk.button("Start server", self.toggle_server, "Serve the players' page")
        self.publisher = desk.button("Publish…", self.review, "List what is new, then ask")
        self.confirm = desk.button("Push", self.push, primary=True)
        self.preview, self.table, self.news, self.links = Page(), Page(), Page(), Page()
        self.asking = row(self.confirm, desk.button("Not now", self._stop_reviewing))
        shower = desk.button("Show players", sitting.show, "Update the table's page", primary=True)
        self.widget = column(
            row(self.previewer, self.map),
            self.preview,
            heading("At the table"),
            row(shower, self.follow),
            row(self.server, self.lan),
            self.table,
            heading("Between sessions"),
            row(self.folder),
            row(self.remote, self.publisher),
            self.news,
            self.asking,
            self.links,
        )
        sitting.on_change = self._tell
        self._look_in_folder()

    def _tick(self, label: str, value: bool, choice: str) -> w.Checkbox:
        def ticked(change: Any) -> None:
            self.sitting.choose(**{choice: change.new})
            if choice == "lan" and self.sitting.server:
                self.sitting.start_server()
            self.refresh()

        box = checkbox(label, value=value)
        box.observe(self.desk.guard(ticked), "value")
        return box

    def _look_in_folder(self) -> None:
        try:
            self._share = Share(self.sitting.folder)
            self.sitting.problems.pop("push", None)
            self.remote.value = self._share.remote or self.remote.value
        except StorageError as error:
            self._share, self.sitting.problems["push"] = None, str(error)
        self._stop_reviewing()

    def _folder_typed(self, change: Any) -> None:
        if not change.new.strip():
            self.folder.value = change.old
            return
        self.sitting.choose(folder=change.new.strip())
        self.sitting.published = None
        self._look_in_folder()
        if self.sitting.server:
            self.sitting.start_server()

    def toggle_preview(self) -> None:
        self._previewing = not self._previewing
        self.refresh()

    def toggle_server(self) -> None:
        if self.sitting.server:
            self.sitting.stop_server()
            self._tell()
        else:
            self.sitting.start_server()

    def review(self) -> None:
        share, typed = Share(self.sitting.folder), self.remote.value.strip()
        # The box shows a remote without its password, so an unchanged box is no new remote.
        self._share = share if typed == share.remote else Share(share.folder, remote=typed)
        self._reviewing = True
        self.refresh()

    def _stop_reviewing(self) -> None:
        self._reviewing = False
        self.refresh()

    def push(self) -> None:
        if self._share and self._reviewing and self._reviewed:
            self.sitting.push(self._share, self._reviewed)
            self.remote.value = self._share.remote
            self._stop_reviewing()

    def leave(self) -> None:
        self._previewing = False
        self._stop_reviewing()

    def refresh(self) -> None:
        self.map.value = self.sitting.shares_map
        wanted = self._previewing, self._reviewing, self.desk.game.revision, self.map.value
        if wanted != self._drawn:
            self._drawn = wanted
            self._draw_view()
        self._tell()

    def _draw_view(self) -> None:
        view = self._reviewed = self.sitting.view() if self._previewing or self._reviewing else None
        self.previewer.description = "Close preview" if self._previewing else "Preview"
        if view and self._previewing:
            self.preview.fill("share_preview", page=str(page(view)))
        else:
            self.preview.say("")
        if view and self._reviewing and self._share:
            self.news.fill("share_news", news=self._share.news(view), remote=self._share.remote)
            self.confirm.description = "Push" if self._share.remote else "Write the files"
        else:
            self.news.say("")
        show(self.asking, self._reviewing)

    def _tell(self) -> None:
        """Also called by the workers, so it never waits on the campaign."""
        sitting, server = self.sitting, self.sitting.server
        self.server.description = "Stop server" if server else "Start server"
        here, *others = server.links if server else [""]
        code = _qr_code(others[0]) if others else ""
        self.table.fill("share_table", sitting=sitting, here=here, others=others, code=code)
        self.publisher.disabled = sitting.pushing or self._reviewing
        known = self._share.links.labelled() if self._share else []
        self.links.fill("share_links", sitting=sitting, links=[] if self._reviewing else known)
