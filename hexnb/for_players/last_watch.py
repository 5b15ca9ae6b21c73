"""Goes back to before the last command that passed time."""

from hexnb.for_players.view_cache import Past
from hexnb.journal import Journal


def before_last_watch(journal: Journal, past: Past) -> Past:
    """The clock sets the boundary, since players see that, and not each of the GM's rulings."""
    now, facts = past
    state, count = now.state, 0
    while (state.day, state.watch) == (now.state.day, now.state.watch):
        if not (earlier := journal.state_before(count + 1)):
            break
        state, count = earlier, count + 1
    kinds = {type(fact.event) for fact in facts}
    since = (fact for entry in journal.entries("play", last=count) for fact in entry.facts)
    later = sum(type(fact.event) in kinds for fact in since)
    return Past(now._replace(state=state), facts[: len(facts) - later])
