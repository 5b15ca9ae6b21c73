"""Seeded dice are keyed, and the table's own can be typed in."""

import random
from collections import Counter

import numpy as np
import pandas as pd
import pytest
from scipy.stats import chisquare

from hexnb.dice import D6, RollNeeded, SeededDice
from tests.rules.scenes import QUIET, RULESETS, names, play_one, refused, table, to_night
from tests.worlds import make_game

both = pytest.mark.parametrize("rules", RULESETS)


def later_dice(game):
    chance = random.Random(1)
    return [play_one(game, chance.choice).rolls for _ in range(25)]


def values(report, name):
    return [roll.value for roll in report.rolls if roll.name == name]


@both
def test_the_same_seed_and_actions_give_the_same_campaign(rules):
    first, second, other = (make_game("forest", rules=rules, seed=seed) for seed in (7, 7, 8))
    assert later_dice(first) == later_dice(second) != later_dice(other)
    assert first.state == second.state
    assert first.log.equals(second.log)


@both
@pytest.mark.parametrize(
    "aside",
    [
        lambda game: game.note("Pizza"),
        lambda game: game.key_hex("0101", "Reeds."),
        lambda game: game.set_table("spare", pd.DataFrame({"roll": [1], "result": ["x"]})),
        lambda game: (game.force_encounter(), game.reroll_encounter(), game.dismiss_encounter()),
        lambda game: (game.camp(), game.undo()),
        lambda game: game.actions,
    ],
)
def test_nothing_done_on_the_side_shifts_a_later_die(rules, aside):
    plain, meddled = make_game("forest", rules=rules), make_game("forest", rules=rules)
    aside(meddled)
    assert later_dice(plain) == later_dice(meddled)


def test_a_typed_roll_shifts_no_other_die():
    seeded = values(make_game().downtime(9), "weather")
    typed = values(make_game().downtime(9, rolls={"weather": [1, 1]}), "weather")
    assert typed == [1, 1, *seeded[2:]]


def test_undo_and_repeat_gives_the_same_dice_and_rerolling_is_its_own_act():
    game = make_game()
    first = game.force_encounter().rolls
    again = game.reroll_encounter().rolls
    assert first != again != game.reroll_encounter().rolls
    assert len(game.encounters) == 1
    game.undo()
    game.undo()
    assert game.reroll_encounter().rolls == again


def test_seeded_dice_are_fair_and_independent():
    dice = SeededDice(1)
    pairs = Counter(
        tuple(D6.total(dice.entropy(name, (day, 0, 0))) for name in ("encounter", "forage"))
        for day in range(7200)
    )
    assert len(pairs) == 36
    assert chisquare(list(pairs.values())).pvalue > 0.001


def test_a_number_serves_every_roll_of_its_name():
    report = make_game().downtime(3, rolls={"weather": 4})
    assert [(roll.value, roll.typed) for roll in report.rolls] == [(4, True)] * 3


@pytest.mark.parametrize("kind", [list, tuple, np.array, pd.Series, lambda v: np.array(v, float)])
def test_a_list_is_used_in_order_and_the_rest_are_rolled(kind):
    report = make_game().downtime(3, rolls={"weather": kind([5, 2])})
    assert values(report, "weather")[:2] == [5, 2]
    assert [roll.typed for roll in report.rolls] == [True, True, False]


def test_an_unneeded_roll_is_ignored():
    assert names(make_game().camp(rolls=QUIET | {"hunt": 1, "yield": 4})) == ["encounter"]


@pytest.mark.parametrize(
    ("rolls", "why"),
    [
        ({"encouter": 1}, "No roll is called “encouter”. Did you mean “encounter”"),
        ({"encounter": 7}, r"d6 \(1 to 6\), which can't come up 7"),
        ({"encounter": [1, 0]}, "can't come up 0"),
        ({"encounter": 1, "reaction": 1}, r"2d6 \(2 to 12\)"),
        *(({"encounter": bad}, "must be a whole number") for bad in (1.5, True, "3", None)),
        ([1, 2], "Give real dice by name"),
    ],
)
def test_an_unknown_name_or_impossible_value_is_refused(rolls, why):
    game = make_game()
    with refused(game, why):
        game.camp(rolls=rolls)


def test_typed_dice_say_which_roll_is_next_and_nothing_is_saved_until_the_last():
    game = make_game("swamp", tables=table("wilds", "A rat", "2d4 wolves, howling"))
    rolls, asked, revision = {}, [], game.revision
    for face in 3, 1, 1, 2, 5, 1, 7:
        with pytest.raises(RollNeeded) as needed:
            game.act("move", direction="N", rolls=rolls, ask=True)
        asked.append(str(needed.value.ask))
        rolls.setdefault(needed.value.ask.name, []).append(face)
    assert asked == [
        "Navigation, d6: lost on 1–2",
        "Encounter, d6: encounter on 1",
        "Forage, d6: wood on 1–3",
        "Table, d2: the wilds table",
        "Number, 2d4: wolves",
        "Distance, d6",
        "Reaction, 2d6",
    ]
    assert game.revision == revision
    report = game.act("move", direction="N", rolls=rolls, ask=True)
    assert report.encounter.result == "5 wolves, howling"


@pytest.mark.parametrize("ask", ["weather", ["weather"], {"weather"}])
def test_only_some_rolls_may_be_asked_for(ask):
    game = to_night(make_game())
    with refused(game, "Weather, d6: the spring table", RollNeeded):
        game.act("night_camp", ask=ask)
    with refused(game, "No roll is called “wether”"):
        game.act("night_camp", ask="wether")
