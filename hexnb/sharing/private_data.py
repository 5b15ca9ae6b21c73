"""What a player's own page is told beyond the `PlayerView`. None of it is ever published."""

from collections.abc import Callable

from hexnb.for_players import Snapshot
from hexnb.journal import Journal

PRIVATE_DATA: dict[str, Callable[[Journal, Snapshot, str], object]] = {}
"""Each is given the campaign as the table is shown it, and a player's name. It returns a plain,
immutable value that holds only what that player may know."""
