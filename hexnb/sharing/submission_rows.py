"""What players have sent, in words and hex numbers, for the GM to read and to remove."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from hexnb.errors import PlaceError, RuleError
from hexnb.for_players.mapper_work import label_now, wordings_of
from hexnb.for_players.proposals import proposal_outcome
from hexnb.for_players.submission_index import SubmissionIndex
from hexnb.journal import Journal
from hexnb.markup import without_links
from hexnb.players.known import rumor_key
from hexnb.players.submissions import Submission, Submitted
from hexnb.players.submissions.caller import Proposal
from hexnb.players.submissions.chronicler import ReportText, RumorMark
from hexnb.players.submissions.decision import GmDecision
from hexnb.players.submissions.mapper import (
    MapChange,
    MapErase,
    MapLine,
    MapMark,
    MapNote,
    MapPaint,
    MapUndo,
    fates,
)
from hexnb.players.submissions.quartermaster import Purchase
from hexnb.sharing.gm_decisions import new_submission_id
from hexnb.words import count


class SubmissionRow(NamedTuple):
    number: int
    day: int
    watch: str
    author: str
    kind: str
    map: str | None
    """`shared` or `own`, for the Mapper's."""
    hex: str | None
    """Where it now is, or begins."""
    text: str
    outcome: str


def submission_rows(
    journal: Journal, untaken: Sequence[Submitted[Submission]] = ()
) -> list[SubmissionRow]:
    """Oldest first, and then `untaken`, as those would be if they were stored."""
    everything, now = [*journal.submissions(), *untaken], journal.now
    index = SubmissionIndex.of(journal)
    new_changes = (each for each in untaken if isinstance(each.content, MapChange))
    gone = fates([*index.map_changes, *new_changes])  # type: ignore[list-item]
    by_id = {(each.author, each.content.id): each for each in everything}
    rumors = {rumor_key(without_links(r.text)): r.text for r in now.state.rumors.values()}

    def row(sent: Submitted[Submission]) -> SubmissionRow:
        content, map, hex, outcome = sent.content, None, None, "received"
        if isinstance(content, MapChange):
            map = content.map
            if content.labels:
                first, outcome = wordings_of(sent, by_id)[-1], "shown"
                with suppress(PlaceError):
                    hex = label_now(journal, now, first, first.content.labels[0])
        outcome = "removed" if index.removed(sent) else gone.get((sent.author, content.id), outcome)
        words = _words(content)
        if isinstance(content, Proposal | Purchase):
            outcome = proposal_outcome(journal, now, sent)  # type: ignore[arg-type]
        if isinstance(content, RumorMark):
            words = f"{content.status}: {rumors.get(content.rumor, 'a rumor that was taken back')}"
        if isinstance(content, MapErase | MapUndo):
            target = by_id.get((sent.author, content.target))
            words = f"{_kind(target.content)}: {_words(target.content)}" if target else ""
        about = sent.number, sent.day, sent.watch, sent.author, _kind(content)
        return SubmissionRow(*about, map, hex, words, outcome)

    return [row(each) for each in everything if each.author]


def _kind(content: Submission) -> str:
    return str(type(content).model_fields["kind"].default)


def _words(content: Submission) -> str:
    match content:
        case MapNote(text=text):
            return text
        case MapMark(symbol=symbol):
            return symbol
        case MapLine(style=style):
            return f"{style} through {count(len(set(content.labels)), 'hex')}"
        case MapPaint(terrain=terrain):
            return f"{terrain or 'blank'} on {count(len(set(content.hexes)), 'hex')}"
        case ReportText(expedition=number, text=text):
            return f"Expedition {number}: {text}"
    return getattr(content, "summary", "")


def set_removed(journal: Journal, numbers: Sequence[int], removed: bool) -> None:
    """A note's earlier wordings go and come back with it, or they would show in its place."""
    everything = [each for each in journal.submissions() if each.author]
    by_number = {each.number: each for each in everything}
    by_id = {(each.author, each.content.id): each for each in everything}
    for number in numbers:
        if isinstance(number, bool) or number not in by_number:
            raise RuleError(f"No submission has the number {number!r}. See game.submissions.")
    index = SubmissionIndex.of(journal)
    chosen = {each.number for number in numbers for each in wordings_of(by_number[number], by_id)}
    decisions = [
        GmDecision(
            id=new_submission_id(), about=number, outcome="removed" if removed else "restored"
        )
        for number in sorted(chosen)
        if index.removed(by_number[number]) != removed
    ]
    journal.submit("", decisions, journal.now, journal.newest_entry)
