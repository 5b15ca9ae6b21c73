"""The console's Share panel: what players get, and the three ways to them."""

from hexnb.errors import StorageError
from hexnb.exports.page import page
from hexnb.players import PlayerView
from hexnb.sharing.choices import folder_at
from hexnb.sharing.folder import manifest_of
from hexnb.sharing.live_sharing import live_sharing_for
from hexnb.sharing.map_choice import adopt_kept_back_map
from hexnb.sharing.ownership import OtherCampaignError
from hexnb.sharing.publishing import Share
from hexnb.ui.kit import Page, checkbox, column, heading, row, show
from hexnb.widgets import fields
from hexnb.widgets.chronicle_panel import unsaved_reports
from hexnb.widgets.console_context import ConsoleContext, Panel
from hexnb.widgets.form import Form
from hexnb.widgets.link_list import LinkList


class SharePanel(Panel):
    def __init__(self, context: ConsoleContext) -> None:
        super().__init__(context)
        self.live = live_sharing_for(context.game.journal)
        self._share: Share | None = None
        self._next: Share | None = None
        """Where the view under review would go."""
        self._reviewed: PlayerView | None = None
        self._folder_problem: StorageError | None = None
        self._previewing = self._put_away = False
        self._drawn: object = None

        self.map, self.follow = checkbox("Share the map"), checkbox("after every change")
        self.lan = checkbox("for phones too")
        self._ticks = Form(map=self.map, follow=self.follow, lan=self.lan)
        self._ticks.on_change(context.guard(self._ticked))
        self.folder = fields.line("Folder")
        self.remote = fields.line("Remote", "https://github.com/you/players")
        self._form = self.form("share", folder=self.folder, remote=self.remote)
        self._form.on_change(context.guard(self._stop_reviewing))

        self.previewer = context.button("Preview", self.toggle_preview, "See what players get")
        self.shower = context.button("Show players", self.show, "Update the table's page")
        self.server = context.button(
            "Start server", self.toggle_server, "Serve the players' page", primary=True
        )
        self.chooser = context.button("Use it", self.use_folder, "Share through this folder")
        self.publisher = context.button("Publish…", self.review, "List what is new, then ask")
        self.taker = context.button(
            "Take over…", lambda: self.review(take_over=True), "Replace the other campaign there"
        )
        self.confirm = context.button("Push", self.push, primary=True)
        self.preview, self.table, self.news, self.links = Page(), Page(), Page(), Page()
        self.link_list = LinkList(context, self.live)
        self.asking = row(self.confirm, context.button("Not now", self._stop_reviewing))
        self.widget = column(
            row(self.previewer, self.map),
            self.preview,
            heading("At the table"),
            row(self.server, self.lan),
            row(self.shower, self.follow),
            self.table,
            self.link_list.widget,
            heading("Between sessions"),
            row(self.folder, self.chooser),
            row(self.remote, self.publisher),
            self.news,
            self.asking,
            self.links,
            row(self.taker),
        )
        self.live.listen(self._tell)
        self._look_in_folder()

    def _ticked(self) -> None:
        changed = self._ticks.changed
        try:
            if "map" in changed:
                self.context.game.share_map(changed.pop("map"))
            if changed:
                self.live.choose(**changed)
            if "lan" in changed and self.live.server:
                self.live.start_server()
        finally:
            self._ticks.discard()
            self.refresh()

    def _look_in_folder(self) -> None:
        game, self._share, self._folder_problem = self.context.game, None, None
        self._folder_name = self.live.folder_name
        try:
            self._share = Share(game.journal, self.live.folder)
            self._share.check_owner()
            adopt_kept_back_map(game.journal, manifest_of(self._share.folder))
        except StorageError as error:
            self._folder_problem = error
        self._stop_reviewing()

    def use_folder(self) -> None:
        """Take up a folder that was typed. Every button that writes there does this first."""
        if (typed := self._form.changed.get("folder")) is None:
            return
        if name := typed.strip():
            folder_at(self.context.game.journal, name)  # Refuses what can't be a path.
            self.live.choose(folder=name)
            if not self.context.game.shares_map:
                self.context.game.share_map(False)  # This folder may still have it.
        self._form.on_saved("folder")()
        self.live.published = None
        self.live.problems.pop("push", None)
        self._look_in_folder()
        if self.live.server:
            self.live.show()

    def toggle_preview(self) -> None:
        self._previewing = not self._previewing
        self.refresh()

    def show(self) -> None:
        self.use_folder()
        self._look_in_folder()
        self.live.show()

    def toggle_server(self) -> None:
        if self.live.server:
            self.live.stop_server().result()
        else:
            self.use_folder()
            self.live.start_server()

    def review(self, *, take_over: bool = False) -> None:
        self.use_folder()
        self._look_in_folder()
        # The box shows a remote without its password, so an unchanged box is no new remote.
        typed = self._form.changed.get("remote")
        share = Share(
            self.context.game.journal, self.live.folder, remote=typed, take_over=take_over
        )
        if take_over or not self._folder_problem:
            self._next = share
            self.refresh()

    def _stop_reviewing(self) -> None:
        self._next = None
        self.refresh()

    def push(self) -> None:
        if self._next and self._reviewed:
            share, saved = self._next, self._form.on_saved("remote")

            def finished(_: object) -> None:
                if "push" not in self.live.problems:
                    self._share = share
                    self._show_fields()
                    saved()
                    self._tell()

            self._folder_problem = None
            self.live.push(share, self._reviewed).add_done_callback(finished)
            self._stop_reviewing()

    def leave(self) -> None:
        self._previewing = False
        self._stop_reviewing()
        self._put_away = True

    def refresh(self) -> None:
        game, self._put_away = self.context.game, False
        self.live.attach(game.journal)
        self._ticks.show(
            saved=dict(self.live.choices)
            | {"map": game.shares_map, "follow": self.live.choices.follows}
        )
        self._show_fields()
        wanted = self._previewing, self._next, game.revision
        if wanted != self._drawn:
            self._drawn = wanted
            self._draw_view()
        self._tell()

    def _show_fields(self) -> None:
        remote = self._share.remote if self._share else ""
        self._form.show(saved={"folder": self._folder_name, "remote": remote})
        show(self.chooser, "folder" in self._form.changed)

    def _draw_view(self) -> None:
        game, share = self.context.game, self._next
        self.previewer.description = "Close preview" if self._previewing else "Preview"
        if self._previewing:
            self.preview.fill("share_preview", page=str(page(game.player_view())))
        else:
            self.preview.say("")
        self._reviewed = share.view() if share else None
        if share and self._reviewed:
            self.news.fill(
                "share_news",
                news=share.news(self._reviewed),
                remote=share.remote,
                taking_over=share.take_over,
                unsaved=unsaved_reports(game),
            )
            self.confirm.description = "Push" if share.remote else "Write the files"
        else:
            self.news.say("")
        show(self.asking, bool(share))

    def _tell(self) -> None:
        """Also called by the workers, so it never waits on the campaign."""
        if self._put_away:
            return
        live, server, reviewing = self.live, self.live.server, bool(self._next)
        self.server.description = "Stop server" if server else "Start server"
        self.server.button_style = "" if server else "primary"
        problem = live.problems.get("table") or (
            not self._folder_problem and live.problems.get("folder")
        )
        self.table.fill("share_table", live=live, problem=problem)
        self.link_list.draw()
        self.publisher.disabled = live.pushing or reviewing
        links = self._share.links.labelled() if self._share else []
        self.links.fill("share_links", live=live, links=links, folder_problem=self._folder_problem)
        for told in (self.table, self.link_list.widget, self.links):
            show(told, not reviewing)  # Or Push would be out of sight on a laptop.
        problems = [self._folder_problem, *live.problems.copy().values()]
        taken = any(isinstance(problem, OtherCampaignError) for problem in problems)
        show(self.taker, taken and not reviewing and not live.pushing)
