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
from hexnb.rules.believed_hexes import belief_shown
from hexnb.rules.events import BearingsFound, PartyPlaced


def _just_got_bearings(at: Snapshot) -> bool:
    """A secret veer since then changes nothing, or players would see the notice go."""
    world, state = at.now.prep.world, at.now.state
    fixes = (
        f for f in reversed(at.story.bearings) if type(f.event) in {BearingsFound, PartyPlaced}
    )
    last, held = next(fixes, None), state.astray and not belief_shown(world, state)
    if held or not (last and isinstance(last.event, BearingsFound)):
        return False
    earlier = state.day - (state.watch == 0), world.ruleset.watches[state.watch - 1]
    # A route is one entry, and may have gone on for days since.
    return last.entry == at.entry or (last.day, last.watch) in {clock_of(at.now), earlier}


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
