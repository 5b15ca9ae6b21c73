"""Goes back to before the last command that passed time."""

from hexnb.for_players.view_cache import Past
from hexnb.journal import Journal
from hexnb.rules.route_entries import FOLLOW_ACTION
from hexnb.rules.state import State


def _clock(state: State) -> tuple[int, int]:
    return state.day, state.watch


def before_last_watch(journal: Journal, past: Past) -> Past:
    """The clock sets the boundary, since players see that, and not each of the GM's rulings."""
    now, facts = past
    state, count = now.state, 0
    while _clock(state) == _clock(now.state):
        if not (earlier := journal.state_before(count + 1)):
            break
        state, count = earlier, count + 1
    # An encounter that is ended on a route goes on at once, so its news comes with the next stop's.
    if count and journal.entries("play", last=count)[0].action == FOLLOW_ACTION:
        while (earlier := journal.state_before(count + 1)) and _clock(earlier) == _clock(state):
            state, count = earlier, count + 1
    kinds = {type(fact.event) for fact in facts}
    since = (fact for entry in journal.entries("play", last=count) for fact in entry.facts)
    later = sum(type(fact.event) in kinds for fact in since)
    return Past(now._replace(state=state), facts[: len(facts) - later])
