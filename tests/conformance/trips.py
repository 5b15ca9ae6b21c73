"""Plays a whole trip, with encounters avoided and questions given their first answer."""

from hexnb.analysis.decisions import open_business
from hexnb.experiments.memory_journal import MemoryJournal


def settle(game):
    reports = []
    while game.state.waiting:
        name, params = open_business(game.state)
        reports.append(game.act(name, **params))
    return reports


def follow_to_the_end(game, route, follow=None, **policy):
    follow = follow or game.follow
    reports = [*settle(game), follow(route, **policy), *settle(game)]
    while game.state.route:
        reports += [follow(), *settle(game)]
    return reports


def play_by_hand(game, plan):
    """One call for each watch, all from the one plan that a forecast would use."""
    progress = plan.start()
    while action := progress.next_action(game.state):
        progress.record(game.act(action.name, **action.params).facts, game.state)


def trips_in_memory(game, plan, trips):
    """Each trip's events and its last state, with a seed of its own and nothing saved.

    test_follow.py shows that following a route plays the same watches as its plan.
    """
    for seed in range(trips):
        journal, happened = MemoryJournal(game.journal.now.prep, game.state, seed), []
        progress = plan.start()
        while action := progress.next_action(journal.state):
            journal.record(entries := journal.decide(*action))
            facts = [fact for entry in entries for fact in entry.facts]
            progress.record(facts, journal.state)
            happened += (fact.event for fact in facts)
        yield happened, journal.state
