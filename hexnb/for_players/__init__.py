"""Builds the players' view of a campaign. It reads secrets, so it is never published."""

from hexnb.for_players.build_view import player_view
from hexnb.for_players.snapshots import Snapshot, snapshot

__all__ = ["Snapshot", "player_view", "snapshot"]
