"""The players' live page. The server's code loads when it is first needed."""

from typing import TYPE_CHECKING

from hexnb.campaign.base import Base
from hexnb.errors import RuleError

if TYPE_CHECKING:
    from hexnb.sharing.live_sharing import Job, LiveSharing
    from hexnb.sharing.player_links import PlayerLink


class Serving(Base):
    def _live(self) -> "LiveSharing":
        from hexnb.sharing.live_sharing import live_sharing_for

        return live_sharing_for(self.journal)

    def start_server(self, *, lan: bool | None = None, follow: bool | None = None) -> None:
        """Serve the players' live page. What isn't given stays as it was last time.

        At first only this computer is let in, and `lan=True` lets in the local network. With
        `follow=False`, pages change only at `show_players`.
        """
        live, given = self._live(), {"lan": lan, "follow": follow}
        if changes := {name: value for name, value in given.items() if value is not None}:
            if not all(isinstance(value, bool) for value in changes.values()):
                raise RuleError("`lan` and `follow` are each True or False.")
            live.choose(**changes)
        _finish(live.start_server())

    def stop_server(self) -> None:
        """Open pages say that they are out of touch, and reconnect when it starts again."""
        _finish(self._live().stop_server())

    def show_players(self) -> None:
        """Bring the live page and the players' folder up to date. Nothing is pushed."""
        _finish(self._live().show())

    def player_links(self) -> dict[str, "PlayerLink"]:
        """Each player's `.url`, and how many `.pages` they have open. `""` only watches."""
        if not (links := self._live().links()):
            raise RuleError("Players have links only while the server runs. Start it first.")
        return {link.player: link for link in links}

    def revoke_link(self, player: str) -> None:
        """Close a player's pages, and keep them out until `renew_link`."""
        _finish(self._live().change_link(player, revoke=True))

    def renew_link(self, player: str) -> None:
        """Give a player a new link, and close pages that came by the old one."""
        _finish(self._live().change_link(player, revoke=False))


def _finish(job: "Job") -> None:
    if error := job.result():
        raise error
