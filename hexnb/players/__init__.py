"""What players get: a different object from the GM's, made only of what the party knows.

Only `gathering` reads a campaign. The rest needs none of the GM's code, and is published.
"""

from hexnb.players.view import PlayerView

__all__ = ["PlayerView"]
