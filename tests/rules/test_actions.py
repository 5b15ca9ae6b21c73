"""Actions as data say what `act` will do."""

import random
import re

import pytest

import hexnb
from tests.rules.scenes import QUIET, RULESETS, play_one, refused, three
from tests.worlds import make_game


def leaves(action):
    return [leaf for choice in action.choices for leaf in leaves(choice)] or [action]


def check(game, action):
    if action.refusal:
        with pytest.raises(hexnb.RuleError) as refusal:
            game.act(action.name, **action.params)
        assert str(refusal.value) == action.refusal
        return
    for leaf in leaves(action):
        report = game.act(leaf.name, **leaf.params, rolls=QUIET)
        lost = [roll.threshold for roll in report.rolls if roll.name == "navigation"]
        if action.name in {"move", "travel"}:
            assert [f"lost {n}-in-6" for n in lost] == re.findall("lost .-in-6", action.risk)
        if action.route and action.name != "resume":
            assert game.state.cell == action.route[-1]
        game.undo()


@pytest.mark.parametrize("rules", RULESETS)
@pytest.mark.parametrize("seed", [1, 2])
def test_what_is_offered_works_and_what_is_refused_gives_the_same_reason(rules, seed):
    game = hexnb.Campaign.create(None, hexnb.sample_world(), rules, seed)
    chance = random.Random(seed)
    for _ in range(24):
        for action in game.actions:
            if action.needs != "destination" and action.label != "Travel":
                check(game, action)
        for label in game.reach[:3]:
            check(game, game.journey_to(label))
        play_one(game, chance.choice)


@pytest.mark.parametrize("means", ["foot", "cart", "horse", "boat", "flying"])
def test_three_watch_reach_is_exactly_where_a_journey_is_offered(means):
    chance = random.Random(means)
    at = {
        f"{x:02}{y:02}": chance.choice(["plains", "plains", "forest", "water"])
        for x in range(1, 10)
        for y in range(1, 10)
    }
    settings = {"means": means, "difficult_cost": 1.5}
    game = three(at=at | {"0505": "plains", "0504": "forest"}, settings=settings)
    game.travel("N", rolls=QUIET)
    assert game.reach == [label for label in sorted(at) if game.journey_to(label).available]


def test_a_three_watch_journey_takes_the_surest_of_the_shortest_ways():
    for forest, steps in ("0504", ["NE", "N"]), ("0604", ["N", "NE"]):
        assert three(at={forest: "forest"}).journey_to("0603").params == {"steps": steps}


def test_the_compass_counts_the_steps_picked_so_far():
    game = three()
    first, second = game.actions[0], game.actions_with(steps=["n"])[0]
    assert (first.cost, first.needs) == ("hex 1 of 2", "steps")
    assert (second.cost, second.needs, second.params) == (
        "hex 2 of 2",
        "nothing",
        {"steps": ["N"] * 2},
    )


def test_options_are_checked():
    game = make_game()
    assert game.actions_with(forage="Rations")[0].params["forage"] == "rations"
    with refused(game, "no forage “fish”. Choose from wood, rations or none"):
        game.actions_with(forage="fish")
