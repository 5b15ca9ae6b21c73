"""What players get. The parts that draw and publish load when first needed."""

from pathlib import Path
from typing import TYPE_CHECKING

from hexnb.campaign.base import Base
from hexnb.exports.report_draft import draft
from hexnb.for_players import player_view
from hexnb.for_players.snapshots import before_last_watch, snapshot
from hexnb.paths import as_path
from hexnb.players import PlayerView

if TYPE_CHECKING:
    from hexnb.sharing.publishing import Publication
    from hexnb.sharing.watch_news import WatchNews


class Sharing(Base):
    @property
    def shares_map(self) -> bool:
        """Whether players get the map and hex numbers, by any way out."""
        return self.journal.shares_map

    def share_map(self, shared: bool = True) -> None:
        """Give players the map, or keep it back from a Mapper who draws by hand.

        Keeping it back also takes it out of the players' folder, and so off the table's page.
        """
        from hexnb.sharing.map_choice import share_map

        share_map(self.journal, shared)

    def player_view(self, *, map: bool = True) -> PlayerView:
        """Exactly what players get. `map=False` leaves out the map even if it is shared."""
        return player_view(self.journal, map=map)

    def publish(
        self,
        folder: str | Path,
        *,
        remote: str | Path | None = None,
        map: bool | None = None,
        push: bool = True,
        state_url: str | None = None,
        take_over: bool = False,
    ) -> "Publication":
        """Write the players' folder, and push it if it has a git `remote`. Returns their links.

        The folder remembers `remote` and `state_url` (where the viewer fetches the newest state,
        on a host other than GitHub or GitLab). `map` is as for `share_map`. `push=False` updates
        only the table's page. Another campaign's folder or remote is refused without `take_over`.
        """
        from hexnb.sharing.live_sharing import show_table_of
        from hexnb.sharing.publishing import Share

        share = Share(
            self.journal, folder, remote=remote, state_url=state_url, take_over=take_over is True
        )
        published = share.publish(share.view(map), map=map, push=push)
        show_table_of(self.journal, share.folder)
        return published

    def newly_revealed(self, folder: str | Path, *, map: bool | None = None) -> list[str]:
        """What `publish` would tell players that its last push didn't. Nothing is changed."""
        from hexnb.sharing.publishing import Share

        share = Share(self.journal, folder)
        return share.news(share.view(map))

    def watch_news(self, *, map: bool = True) -> "WatchNews":
        """What players have learnt since the last watch began, as `.text` and a `.png` for a chat.

        A command that played many watches counts as one. With no shared map, `.png` is None.
        """
        from hexnb.sharing.watch_news import WatchNews

        with self.journal.reading():
            moments = before_last_watch(self.journal), snapshot(self.journal)
        before, after = (player_view(self.journal, map=map, at=at) for at in moments)
        return WatchNews(before, after, moments[1].now.prep.world.ruleset.watches)

    def draft_report(self, expedition: int | None = None, *, map: bool = True) -> str:
        """Markdown for `write_report`, from what players know of an expedition (the latest)."""
        return draft(self.player_view(map=map), expedition)

    def export_report(
        self,
        path: str | Path,
        expedition: int | None = None,
        *,
        map: bool = True,
        overwrite: bool = False,
    ) -> Path:
        """Write the saved report, or else a draft, as Markdown, with the route's map beside it."""
        from hexnb.exports.report import export_report

        view = self.player_view(map=map)
        return export_report(view, as_path(path), expedition, overwrite=overwrite)
