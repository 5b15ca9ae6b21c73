"""Goes back to before the last command that passed time."""

from hexnb.for_players.view_cache import Past
from hexnb.journal import Journal
from hexnb.rules.route_entries import ENDING_ACTIONS, FOLLOW_ACTION


def before_last_watch(journal: Journal, past: Past) -> Past:
    """The clock sets the boundary, since players see that, and not each of the GM's rulings."""
    now, facts = past
    state, count = now.state, 0
    while (state.day, state.watch) == (now.state.day, now.state.watch):
        if not (earlier := journal.state_before(count + 1)):
            break
        state, count = earlier, count + 1
    # An encounter that is ended on a route goes on at once, so its news comes with the next stop's.
    actions = [entry.action for entry in journal.entries("play", last=count + 1)]
    went_on = actions[1:2] == [FOLLOW_ACTION] and actions[0] in ENDING_ACTIONS
    if went_on and (earlier := journal.state_before(count + 1)):
        state, count = earlier, count + 1
    kinds = {type(fact.event) for fact in facts}
    since = (fact for entry in journal.entries("play", last=count) for fact in entry.facts)
    later = sum(type(fact.event) in kinds for fact in since)
    return Past(now._replace(state=state), facts[: len(facts) - later])
