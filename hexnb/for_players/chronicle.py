"""The Chronicler's marks and reports, which stand beside the GM's."""

from dataclasses import replace
from typing import NamedTuple

from hexnb.for_players.submission_index import SubmissionIndex
from hexnb.journal import Journal
from hexnb.markup import without_links
from hexnb.players.known import rumor_key
from hexnb.players.submissions import Submitted
from hexnb.players.submissions.chronicler import ReportText, RumorMark
from hexnb.rules import State
from hexnb.rules.events import RumorMarked
from hexnb.rules.state import HeardRumor


class Chronicle(NamedTuple):
    marks: dict[str, Submitted[RumorMark]]
    reports: dict[int, list[Submitted[ReportText]]]


def player_marks(
    journal: Journal, state: State, until: int | None = None
) -> dict[str, Submitted[RumorMark]]:
    """By rumor id, each player's mark that the GM has not removed, nor marked over since.

    `until` is the last entry to count.
    """
    sent = SubmissionIndex.of(journal)
    if not sent.marks:
        return {}
    facts = journal.cached_facts((RumorMarked,))
    gm_marked = {f.event.rumor: f.entry for f in facts if until is None or f.entry <= until}
    return {
        rumor.id: mark
        for rumor in state.rumors.values()
        if (mark := sent.marks.get(rumor_key(without_links(rumor.text))))
        and not sent.removed(mark)
        and mark.after >= gm_marked.get(rumor.id, 0)
    }


def as_marked(rumor: HeardRumor, mark: Submitted[RumorMark] | None) -> HeardRumor:
    if not mark:
        return rumor
    # A mark outlasts an undo of the hearing, and the rumor may be heard again on a later day.
    status, day = mark.content.status, max(mark.day, rumor.heard)
    return replace(rumor, status=status, settled=None if status == "pending" else day)


def with_player_marks(journal: Journal, state: State) -> State:
    """The state to show. It is never played on, so no mark changes what the rules do."""
    rumors = state.rumors
    for id, mark in player_marks(journal, state).items():
        rumors = rumors.insert(id, as_marked(rumors[id], mark))
    return state if rumors is state.rumors else replace(state, rumors=rumors)


def player_reports(journal: Journal) -> dict[int, list[Submitted[ReportText]]]:
    """By expedition, each author's newest report."""
    sent, found = SubmissionIndex.of(journal), dict[int, list[Submitted[ReportText]]]()
    for (expedition, _), report in sent.reports.items():
        if report.content.text.strip() and not sent.removed(report):
            found.setdefault(expedition, []).append(report)
    return found
