"""What players have sent and the GM has not removed."""

from collections.abc import Sequence
from typing import TypeVar, cast

from hexnb.for_players.view_cache import ViewCache
from hexnb.journal import Journal
from hexnb.players.submissions import Submission, Submitted
from hexnb.players.submissions.decision import GmDecision

S = TypeVar("S", bound=Submission)


def removed_numbers(everything: Sequence[Submitted[Submission]]) -> set[int]:
    """The GM's last decision on a submission holds, so a removal can be taken back."""
    decisions = (each.content for each in everything if isinstance(each.content, GmDecision))
    outcomes = {decision.about: decision.outcome for decision in decisions}
    return {number for number, outcome in outcomes.items() if outcome == "removed"}


class StandingSubmissions:
    """Always the newest, so that they show at once at a table that the GM updates by hand."""

    def __init__(self, journal: Journal) -> None:
        self._kept, everything = ViewCache.of(journal), journal.submissions()

        def standing() -> tuple[Submitted[Submission], ...]:
            removed = removed_numbers(everything)
            return tuple(each for each in everything if each.number not in removed)

        with self._kept.lock:
            self._all = self._kept.reuse("submissions", [everything], standing)

    def of(self, *kinds: type[S]) -> tuple[Submitted[S], ...]:
        """Oldest first. It is the same tuple until one of these kinds is added or removed."""

        def select() -> tuple[Submitted[Submission], ...]:
            chosen = tuple(each for each in self._all if isinstance(each.content, kinds))
            # With no inputs, `reuse` gives the first list that it made, which holds the last tuple.
            last = self._kept.reuse(("last submissions", kinds), [], lambda: [chosen])
            if last[0] != chosen:
                last[0] = chosen
            return last[0]

        with self._kept.lock:
            found = self._kept.reuse(("submissions", kinds), [self._all], select)
        return cast("tuple[Submitted[S], ...]", found)
