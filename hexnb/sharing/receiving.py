"""The one way in from players. It stores what they send, and does nothing else."""

import logging
import time
from collections import defaultdict, deque
from collections.abc import Callable
from concurrent.futures import Executor, Future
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

_log = logging.getLogger("hexnb")


def receive_on(worker: Executor, receive: Callable[[], Receipt]) -> Future[Receipt]:
    """The receipt comes after any work that storing gave the worker.

    So a page is shown a submission before it is told that it can forget it.
    """
    receipt: Future[Receipt] = Future()

    def answer(result: Receipt) -> None:
        if receipt.set_running_or_notify_cancel():
            receipt.set_result(result)

    def store() -> None:
        try:
            result = receive()
        except Exception:  # noqa: BLE001 - logged, and the sender learns nothing from it
            _log.exception("A submission could not be stored")
            result = "refused"
        worker.submit(answer, result)

    worker.submit(store)
    return receipt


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
