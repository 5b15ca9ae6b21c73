"""Following a route is the same game as playing its watches one by one, under any rules."""

import random
from contextlib import suppress
from itertools import pairwise

import pytest
from pandas.testing import assert_frame_equal

import hexnb
from hexnb.dice import RollNeeded
from hexnb.grid import distance
from hexnb.rules.route_entries import FOLLOW_ACTION, split
from tests.conformance.trips import follow_to_the_end, play_by_hand, settle
from tests.procedures.scenes import play_at_random

THERE_AND_BACK = ["0504", "0503", "0603", "0703", "0603", "0604", "0605"]
FRAMES = "resources", "encounters", "rolls", "weather", "factions", "party", "features", "rumors"


def watch_by_watch(game):
    entries = game.journal.entries()
    return [each for e in entries for each in (split(e)[0] if e.action == FOLLOW_ACTION else [e])]


def start(world, seed):
    game = hexnb.Campaign.create(None, world, seed=seed)
    # A plan steers back after a veer, which a party does only if it knows of it.
    game.set_setting("lost_map", "held")
    game.start_expedition()
    settle(game)
    return game


@pytest.mark.parametrize("seed", range(2))
def test_following_gives_what_the_same_watches_give_by_hand(world, seed):
    followed, by_hand = start(world, seed), start(world, seed)

    def follow(route=None):
        followed.player_view()  # As live sharing does, so that each view builds on the last.
        return followed.follow(route)

    follow_to_the_end(followed, THERE_AND_BACK, follow)
    play_by_hand(by_hand, by_hand.plan(THERE_AND_BACK))

    assert followed.hex == "0605"
    assert watch_by_watch(followed) == by_hand.journal.entries()
    assert followed.state == by_hand.state
    for name in FRAMES:
        assert_frame_equal(getattr(followed, name), getattr(by_hand, name))
    log = followed.log.query("action != @FOLLOW_ACTION").reset_index(drop=True)
    assert_frame_equal(log, by_hand.log)
    assert followed.player_view().known == by_hand.player_view().known
    assert followed.draft_report() == by_hand.draft_report()


def test_real_dice_are_asked_for_in_turn_and_each_watch_keeps_its_own(world):
    game, by_hand, chance = start(world, 1), start(world, 1), random.Random(1)

    def follow(route=None):
        rolls = {}
        while True:
            try:
                report = game.follow(route, rolls=rolls, ask=True)
            except RollNeeded as needed:
                face = chance.choice(list(needed.ask.dice.chances))
                rolls.setdefault(needed.ask.name, []).append(face)
            else:
                assert game.journal.entries()[-1].rolls == rolls
                return report

    follow_to_the_end(game, THERE_AND_BACK[:3], follow)
    for entry in watch_by_watch(game)[len(by_hand.journal.entries()) :]:
        asked = entry.action in game.rules.actions
        by_hand.act(entry.action, rolls=entry.rolls, ask=asked, **entry.params)
    assert watch_by_watch(game) == by_hand.journal.entries()


def test_a_rerun_treats_followed_watches_as_it_does_any_others(world):
    followed, by_hand = start(world, 2), start(world, 2)
    follow_to_the_end(followed, THERE_AND_BACK)
    play_by_hand(by_hand, by_hand.plan(THERE_AND_BACK))
    assert hexnb.rerun(followed).journal.entries() == followed.journal.entries()

    one, other = hexnb.rerun(followed, seed=9), hexnb.rerun(by_hand, seed=9)
    assert watch_by_watch(one) == other.journal.entries()
    assert (one.state, one.parting) == (other.state, other.parting)


def test_a_route_outlasts_whatever_else_the_gm_does(world):
    game, chance = start(world, 3), random.Random(3)

    def anywhere():
        return f"{chance.randint(2, 8):02}{chance.randint(2, 8):02}"

    deeds = [
        lambda: game.follow([*game.routes(anywhere(), via=anywhere(), exact=False).fastest]),
        lambda: game.follow(watches=chance.randint(1, 3)),
        lambda: game.follow(watches=1),
        lambda: play_at_random(game, chance, 1),
        lambda: game.place(anywhere()),
        lambda: game.paint([anywhere()], chance.choice(["water", "mountains"])),
        game.undo,
    ]
    for _ in range(40):
        with suppress(hexnb.RuleError, hexnb.WorldError):
            chance.choice(deeds)()
            settle(game)
            if ahead := game.route_ahead(exact=False):
                assert ahead.cells[-1] == game.state.route.hexes[-1]
                assert all(
                    distance(*step) <= 1 for step in pairwise([game.state.cell, *ahead.cells])
                )
                assert "Days" in ahead.summary()
