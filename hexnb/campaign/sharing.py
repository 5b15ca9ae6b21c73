"""What players get."""

from hexnb.campaign.base import Base
from hexnb.players import PlayerView
from hexnb.players.gathering import player_view


class Sharing(Base):
    def player_view(self, *, map: bool = True) -> PlayerView:
        """Exactly what players get. With `map=False` there is no map, and no hex number."""
        return player_view(self.journal, map=map)

    def draft_report(self, expedition: int | None = None) -> str:
        """Markdown for `write_report`, from what players know of an expedition (the latest)."""
        from hexnb.exports.report_draft import draft

        return draft(self.player_view(), expedition)
