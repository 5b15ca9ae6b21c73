"""What players have proposed and picked, and what has become of it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from hexnb.for_players.public_actions import (
    public_choices,
    public_rows,
)
from hexnb.for_players.submission_index import SubmissionIndex
from hexnb.for_players.view_cache import ViewCache
from hexnb.journal import Journal, Now
from hexnb.markup import without_links
from hexnb.players.phone_state import PublicChoice
from hexnb.players.submissions import Submitted
from hexnb.players.submissions.caller import ActionProposal, Proposal, RouteProposal
from hexnb.players.submissions.quartermaster import MAX_OPEN_PURCHASES, Purchase
from hexnb.words import count

_RECENT_PURCHASES = 10 * MAX_OPEN_PURCHASES
"""How many of the newest are looked at for an acceptance that has been undone."""


def proposals(journal: Journal, now: Now) -> Iterator[tuple[Submitted[Proposal | Purchase], str]]:
    """This watch's proposal and then the purchases, each `open` or `declined`."""
    sent, clock = SubmissionIndex.of(journal), clock_of(now)
    older, recent = sent.purchases[:-_RECENT_PURCHASES], sent.purchases[-_RECENT_PURCHASES:]
    undecided = (each for each in older if each.number not in sent.decisions)
    every: list[Submitted[Proposal | Purchase] | None] = [sent.proposals.get(clock)]
    for each in filter(None, [*every, *undecided, *recent]):
        outcome = sent.outcome(each, journal)
        # The Quartermaster is told of a declined purchase until the next one, or the next watch.
        news = isinstance(each.content, Proposal) or each is recent[-1]
        decision = sent.decisions.get(each.number)
        just_declined = (
            outcome == "declined" and decision and (decision.day, decision.watch) == clock
        )
        if outcome == "open" or (just_declined and news):
            yield each, outcome


def proposal_outcome(journal: Journal, now: Now, proposal: Submitted[Proposal | Purchase]) -> str:
    sent, content = SubmissionIndex.of(journal), proposal.content
    outcome = sent.outcome(proposal, journal)
    if outcome != "open" or not isinstance(content, Proposal):
        return outcome
    if sent.proposals[content.day, content.watch].number != proposal.number:
        return "changed"
    return "open" if (content.day, content.watch) == clock_of(now) else "lapsed"


def clock_of(now: Now) -> tuple[int, str]:
    return now.state.day, now.prep.world.ruleset.watches[now.state.watch]


def proposal_words(now: Now, sent: Proposal | Purchase, choices: Sequence[PublicChoice]) -> str:
    """`Move NE, fast pace`, in words that players have."""
    match sent:
        case Purchase():
            return sent.summary
        case RouteProposal(hexes=hexes):
            words = [f"Follow a route to {hexes[-1]}", count(len(hexes) - 1, "hex")]
        case ActionProposal():
            row = next(
                (r for r in public_rows(now.prep.world.ruleset) if r.key == sent.action), None
            )
            onward = "on" if row and row.kind == "cross" else ""
            where = sent.direction or (sent.to and f"to {sent.to}") or onward
            title = without_links(row.title) if row else sent.action
            words = [f"{title}: {sent.place}" if sent.place else f"{title} {where}".strip()]
            words += [count(sent.hexes, "hex")] if sent.hexes else []
    for choice in choices:
        answer = sent.choices.get(choice.name)
        if answer and choice.answers[1:] and (choice.standing or answer != choice.answers[0][0]):
            label = choice.label_of(answer)
            words.append(f"{choice.label.lower()} {label}" if label == answer else label)
    return ", ".join(words)


def _picked(choice: PublicChoice, sent: SubmissionIndex) -> PublicChoice:
    pick = sent.picks.get(choice.name)
    if pick and not sent.removed(pick) and pick.content.answer in dict(choice.answers):
        return replace(choice, answer=pick.content.answer, picked_by=pick.author)
    called = sent.called.get(choice.name, "") if choice.standing else ""
    return replace(
        choice, answer=called if called in dict(choice.answers) else choice.answers[0][0]
    )


def picked_choices(journal: Journal, now: Now) -> tuple[PublicChoice, ...]:
    sent, inputs = SubmissionIndex.of(journal), (now.prep.world, now.state)
    choices = ViewCache.of(journal).reuse("choices", inputs, lambda: [*public_choices(*inputs)])
    return tuple(_picked(each, sent) for each in choices)
