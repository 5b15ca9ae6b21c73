"""Builds what phones show of the watch in play: its actions, proposals, and any roll."""

from hexnb.for_players.proposals import clock_of, picked_choices, proposal_words, proposals
from hexnb.for_players.public_actions import (
    public_actions,
    route_choices,
)
from hexnb.for_players.snapshots import Snapshot
from hexnb.for_players.submission_index import SubmissionIndex
from hexnb.for_players.view_cache import ViewCache
from hexnb.journal import Journal
from hexnb.players.known import KnownMap
from hexnb.players.phone_state import PhoneState, ShownProposal
from hexnb.players.submissions.caller import ActionProposal, Proposal, RouteProposal
from hexnb.players.submissions.quartermaster import Purchase
from hexnb.players.submissions.rolls import RollRequest
from hexnb.rules.events import BearingsFound


def _just_got_bearings(at: Snapshot) -> bool:
    last, state = at.story.bearings[-1:], at.now.state
    if not (last and isinstance(last[0].event, BearingsFound)):
        return False
    watches, then = at.now.prep.world.ruleset.watches, (last[0].day, last[0].watch)
    earlier = state.day - (state.watch == 0), watches[state.watch - 1]
    return then in {clock_of(at.now), earlier}


def _names_hexes(sent: Proposal | Purchase) -> bool:
    return isinstance(sent, RouteProposal) or (isinstance(sent, ActionProposal) and bool(sent.to))


def _roll_asked(journal: Journal, sent: SubmissionIndex) -> RollRequest | None:
    """It lapses when play moves on or is undone, even if the table hasn't been shown that yet."""
    request, now = sent.open_request, journal.now
    if not request or (request.day, request.watch) != clock_of(now):
        return None
    same = journal.state_after(request.after).moment == now.state.moment
    return request.content if same else None


def phone_state(journal: Journal, at: Snapshot, chart: KnownMap | None) -> PhoneState:
    now = at.now
    world, state, sent = now.prep.world, now.state, SubmissionIndex.of(journal)
    choices = picked_choices(journal, now)
    shown = [
        ShownProposal(
            each.content,
            each.author,
            proposal_words(now, each.content, choices),
            sent.seconds.get(each.content.id, ()),
            declined=outcome == "declined",
        )
        for each, outcome in proposals(journal, now)
        if chart or not _names_hexes(each.content)
    ]
    out = any(member.kind == "pc" for member in state.out)
    part_way = None if chart is None else chart.origin is not None
    actions = ViewCache.of(journal).reuse(
        "actions",
        [world, state, part_way],
        lambda: tuple(public_actions(world, state, part_way=part_way)) if out else (),
    )
    return PhoneState(
        directions=world.grid.directions,
        actions=actions,
        choices=choices,
        route_choices=route_choices(world.ruleset) if out and chart else None,
        proposal=next((each for each in shown if isinstance(each.content, Proposal)), None),
        purchases=tuple(each for each in shown if isinstance(each.content, Purchase)),
        roll=_roll_asked(journal, sent),
        map_corrected=chart is not None and _just_got_bearings(at),
    )
