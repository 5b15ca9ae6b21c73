"""An index of what players have sent, and of what the GM has made of it."""

import threading
from collections import defaultdict
from itertools import filterfalse
from typing import Any
from weakref import WeakKeyDictionary

from hexnb.journal import Journal
from hexnb.players.submissions import Submission, Submitted
from hexnb.players.submissions.caller import Proposal, Seconding, Withdrawal
from hexnb.players.submissions.chronicler import ReportText, RumorMark
from hexnb.players.submissions.decision import GmDecision
from hexnb.players.submissions.mapper import MapChange
from hexnb.players.submissions.quartermaster import ChoicePick, Purchase
from hexnb.players.submissions.rolls import RollAnswer, RollRequest
from hexnb.players.submissions.table_shown import TableShown

_indexes: WeakKeyDictionary[Journal, "SubmissionIndex"] = WeakKeyDictionary()
_lock = threading.Lock()


class SubmissionIndex:
    """The newest of each thing. Only new submissions are read, so a long campaign costs no more.

    A mapping that is iterated is replaced and never changed, since several threads read it.
    """

    def __init__(self) -> None:
        self._read: tuple[Submitted[Submission], ...] = ()
        self.proposals: dict[tuple[int, str], Submitted[Proposal]] = {}
        """By day and watch."""
        self.called: dict[str, str] = {}
        """The answer that was last proposed for each of the Caller's choices."""
        self.purchases: tuple[Submitted[Purchase], ...] = ()
        self.seconds: dict[str, tuple[str, ...]] = defaultdict(tuple)
        self.withdrawn: set[int] = set()
        self.decisions: dict[int, Submitted[GmDecision]] = {}
        """The newest acceptance or decline, by the proposal's number."""
        self._accepted_as: dict[int, int] = {}
        """The entry of play that each was last accepted as. A redo can bring that back."""
        self.picks: dict[str, Submitted[ChoicePick]] = {}
        self.marks: dict[str, Submitted[RumorMark]] = {}
        self.reports: dict[tuple[int, str], Submitted[ReportText]] = {}
        """By expedition and author."""
        self.request: Submitted[RollRequest] | None = None
        self.answer: Submitted[RollAnswer] | None = None
        """The first to that request."""
        self.table_shown: Submitted[TableShown] | None = None
        self.map_changes: tuple[Submitted[MapChange], ...] = ()
        """Less those removed. It is the same tuple until one is added, removed or restored."""
        self._map_changes: dict[int, Submitted[MapChange]] = {}
        self._map_changed = False
        self._removed: set[int] = set()
        self._numbers: dict[str, int] = {}

    @staticmethod
    def of(journal: Journal) -> "SubmissionIndex":
        with journal.reading(), _lock:
            everything, index = journal.submissions(), _indexes.get(journal)
            last = index._read[-1:] if index else ()
            # A backup may have taken the file's place.
            if not index or everything[: len(index._read)][-1:] != last:
                index = _indexes[journal] = SubmissionIndex()
            for each in everything[len(index._read) :]:
                index._add(each)
            if index._map_changed:
                index.map_changes = tuple(filterfalse(index.removed, index._map_changes.values()))
            index._read, index._map_changed = everything, False
        return index

    def _add(self, each: Submitted[Any]) -> None:
        match sent := each.content:
            case Proposal():
                self.proposals[sent.day, sent.watch] = each
                self._numbers[sent.id] = each.number
                self.seconds.pop(sent.id, None)
                self.called = self.called | sent.choices
            case Purchase():
                self.purchases += (each,)
                self._numbers[sent.id] = each.number
            case Seconding():
                others = (name for name in self.seconds[sent.proposal] if name != each.author)
                self.seconds[sent.proposal] = (*others, *[each.author] * sent.seconded)
            case Withdrawal():
                self.withdrawn.add(self._numbers.get(sent.proposal, 0))
            case GmDecision(outcome="removed"):
                self._removed.add(sent.about)
                self._map_changed |= sent.about in self._map_changes
            case GmDecision(outcome="restored"):
                self._removed.discard(sent.about)
                self._map_changed |= sent.about in self._map_changes
            case GmDecision():
                self.decisions[sent.about] = each
                if sent.outcome == "accepted":
                    self._accepted_as[sent.about] = each.after
            case MapChange():
                self._map_changes[each.number], self._map_changed = each, True
            case ChoicePick():
                self.picks = self.picks | {sent.choice: each}
            case RumorMark():
                self.marks = self.marks | {sent.rumor: each}
            case ReportText():
                self.reports = self.reports | {(sent.expedition, each.author): each}
            case TableShown():
                self.table_shown = each
            case RollRequest():
                self.request, self.answer = each, None
            case RollAnswer() if self.request and sent.request == self.request.content.id:
                self.answer = self.answer or each

    def removed(self, sent: Submitted[Submission]) -> bool:
        return sent.number in self._removed

    def outcome(self, sent: Submitted[Submission], journal: Journal) -> str:
        """`open`, `withdrawn`, or the GM's decision. Undoing what was accepted opens it again."""
        if self.removed(sent):
            return "removed"
        if (entry := self._accepted_as.get(sent.number)) and journal.stands(entry):
            return "accepted"
        if (last := self.decisions.get(sent.number)) and last.content.outcome == "declined":
            return "declined"
        return "withdrawn" if sent.number in self.withdrawn else "open"

    @property
    def open_request(self) -> Submitted[RollRequest] | None:
        request = self.request
        return None if not request or self.answer or self.removed(request) else request
