"""The one way in from players. It stores what they send, and does nothing else."""

import time
from collections import defaultdict, deque
from collections.abc import Callable
from typing import Literal, TypeAlias

from hexnb.errors import StorageError
from hexnb.for_players import Snapshot, player_view, snapshot
from hexnb.for_players.stamped_entry import entry_seen
from hexnb.journal import Journal
from hexnb.players.submissions import parse_submission

PER_MINUTE = 120
PER_PLAYER = 20_000

Receipt: TypeAlias = Literal["stored", "refused", "later"]
"""All that a sender is told. After `later`, it sends the same again."""


class Receiver:
    def __init__(self, journal: Journal, clock: Callable[[], float] = time.monotonic) -> None:
        self._journal, self._clock = journal, clock
        self._times: dict[str, deque[float]] = defaultdict(lambda: deque(maxlen=PER_MINUTE))

    def receive(self, player: str, json: str | bytes, shown: Snapshot | None = None) -> Receipt:
        """`shown` is the campaign as the player's page has it, if that may lag behind play."""
        if self._too_often(player):
            return "later"
        try:
            sent = parse_submission(json)
        except ValueError:
            return "refused"
        try:
            shown = shown or snapshot(self._journal)
            own = {s.content.id for s in self._journal.submissions() if s.author == player}
            if sent.id in own:  # Even if the role has since passed to someone else.
                return "stored"
            view = player_view(self._journal, at=shown)
            if not player or len(own) >= PER_PLAYER or not sent.allowed(player, view):
                return "refused"
            after = entry_seen(self._journal, sent, shown.entry)
            self._journal.submit(player, [sent], shown.now, after)
        except StorageError:
            return "later"
        return "stored"

    def _too_often(self, player: str) -> bool:
        now, times = self._clock(), self._times[player]
        if len(times) == PER_MINUTE and now - times[0] < 60:
            return True
        times.append(now)
        return False
