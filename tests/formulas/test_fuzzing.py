"""Any text gives a result or a hexnb error, and whatever passes the checks can be played."""

import random
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hexnb import HexnbError, RuleError, WorldError
from hexnb.dice import parse_dice
from hexnb.errors import NotationError
from hexnb.formulas import parse_effects, parse_formula, parse_hit
from hexnb.formulas.effects import FORMS
from hexnb.world import stock
from hexnb.world.vocabulary import vocabulary
from tests.procedures.scenes import play_at_random
from tests.worlds import make_game

WORDS = "if else and or not to for in is lambda min count night wood here . d6 2d20 kh1 kl d% x"
ODDITIES = "0 1 00 1e999 0x1f 1j 9999999999 .5 _ ² ٣ ß ﬁ ≤ − “"
OPERATORS = "+ - * / // % and or == != < >="
PIECES = [*FORMS, *WORDS.split(), *ODDITIES.split(), *"()[]{}\"':;|,+-*/%<>=!\\# \n\0"]
TEXTS = st.text(max_size=30) | st.builds(
    str.join, st.sampled_from(["", " "]), st.lists(st.sampled_from(PIECES), max_size=14)
)


@pytest.mark.parametrize("parse", [parse_dice, parse_formula, parse_hit, parse_effects])
@settings(max_examples=200)
@given(text=TEXTS)
def test_a_parser_raises_only_its_own_error(parse, text):
    with suppress(NotationError):
        parse(text)


def formula(pick, words, depth=2):
    if depth == 0 or pick.random() < 0.35:
        constants = ["0", "1", "2", "-3", "0.5", "999999999", "1e-300", "yes", "d4", '"day"']
        return pick.choice(constants if pick.random() < 0.4 else words)
    operator = pick.choice(OPERATORS.split())
    shapes = ["not {}", "-{}", "floor({})", "count({})", "lowest({})", "total({})", "max({}, {})"]
    shape = pick.choice([*shapes, "{} if {} else {}", *["{} " + operator + " {}"] * 6])
    return f"({shape.format(*(formula(pick, words, depth - 1) for _ in range(3)))})"


def effect(pick, words):
    shape = pick.choice([
        *("gain {} rations", "spend {} rations or torches", "forgo {} rope", "add {} fever"),
        *("remove {} fatigue", "harm {}", "heal {}", "delay {}", "set tally to {}", "lost", "veer"),
        *("encounter", "encounter [terrain]", "hazard", "roll [feature] at {}", "find"),
        *('tell "{{{}}}"', 'refuse "No."', 'ask "Well?" (Yes: harm {} | No: lost)'),
    ])  # fmt: skip
    guard = f" if {formula(pick, words, 1)}" if pick.random() < 0.2 else ""
    return shape.format(formula(pick, words)) + guard


def random_rule(pick, rules):
    words = [*vocabulary(rules), "here.encounter_chance", "has.encounter_chance"]
    moments = [*(row.key for row in rules.actions), "watch", "move", "enter", "night", "dawn"]
    rule = {"on": " ".join(pick.sample(moments, 3)), "then": effect(pick, words)}
    rule |= {column: formula(pick, words) for column in ("when", "who") if pick.random() < 0.3}
    if pick.random() < 0.4:
        rule["dice"] = pick.choice(["d6", "2d20kl1", f"d4 if {formula(pick, words)} else d8"])
        rule["hit"] = pick.choice(["<= ", "> ", "1 to ", ""]) + formula(pick, words)
        rule["otherwise"] = effect(pick, words)
    return rule | {"stage": pick.choice([None, None, "start", "main", "end"])}


def play_random_rules(rules, seed):
    """Returns how many of the rules passed the checks."""
    pick, game, added = random.Random(seed), make_game("hills", rules=rules), 0
    for _ in range(8):
        with suppress(WorldError):
            game.add_rule(**random_rule(pick, game.rules))
            added += 1
    with suppress(HexnbError):
        name = pick.choice(["step_cost", "sight_range", "veer_left", "eaters", "status"])
        game.set_setting(name, formula(pick, list(vocabulary(game.rules))))
    for _ in range(10):
        with suppress(RuleError):
            play_at_random(game, pick, 1)
    return added


@settings(max_examples=20)
@given(rules=st.sampled_from(stock.PROCEDURES), seed=st.integers(0, 10**6))
def test_whatever_passes_the_checks_plays(rules, seed):
    play_random_rules(rules, seed)


def test_enough_random_rules_pass_the_checks_to_make_that_a_test():
    assert sum(play_random_rules("four-watch", seed) for seed in range(3)) >= 8
