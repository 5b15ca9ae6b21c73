"""What players get: a different object from the GM's, made only of what the party knows.

Nothing here can read a campaign. `for_players` does that.
"""

from hexnb.players.view import PlayerView

__all__ = ["PlayerView"]
