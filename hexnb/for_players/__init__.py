"""Builds the players' view of a campaign. It reads secrets, so it is never published."""

from hexnb.for_players.build_view import player_view

__all__ = ["player_view"]
