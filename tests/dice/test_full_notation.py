"""Exploding dice, dropping, brackets and division, against icepool."""

import itertools
import operator
import random

import icepool
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from hexnb.dice import calls, parse_dice
from hexnb.dice.entry_text import inserts
from hexnb.errors import NotationError
from hexnb.formulas import parse_formula
from tests.worlds import make_game

d4, d6 = icepool.d4, icepool.d6
OPERATORS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.floordiv}


def chances_of(die):
    return pytest.approx({n: float(die.probability(n)) for n in die.outcomes()}, rel=1e-9, abs=0)


@pytest.mark.parametrize(
    ("text", "die"),
    [
        ("d6!", d6.explode(depth=9)),
        ("3d4!+1", 3 @ d4.explode(depth=9) + 1),
        ("4d6!kh3", d6.explode(depth=9).highest(4, 3)),
        ("2d4kl!", d4.explode(depth=9).lowest(2)),
        ("4d6dl1", d6.highest(4, 3)),
        ("3d6dh", d6.lowest(3, 2)),
        ("4d6k3", d6.highest(4, 3)),
        ("d6/2", d6 // 2),
        ("(d6+1) ÷ 2", (d6 + 1) // 2),
        ("(d4-3)/2", (d4 - 3) // 2),
        ("2*d6+12/d4", 2 * d6 + 12 // d4),
        ("-(d4+1)*d6", -(d4 + 1) * d6),
        ("12/d6*2", 12 // d6 * 2),
    ],
)
def test_the_chances_are_exact(text, die):
    assert parse_dice(text).chances == chances_of(die)


@st.composite
def pools(draw):
    dice, sides = draw(st.integers(1, 4)), draw(st.integers(2, 6))
    explodes, how = draw(st.booleans()), draw(st.sampled_from(["", "kh", "kl"]))
    kept, die = draw(st.integers(1, dice)), icepool.d(sides).explode(depth=9 * explodes)
    pool = {"kh": die.highest, "kl": die.lowest}[how](dice, kept) if how else dice @ die
    return f"{dice}d{sides}{'!' * explodes}{how and f'{how}{kept}'}", pool


def combined(left, sign, right):
    assume(sign != "/" or 0 not in right[1].outcomes())
    return f"({left[0]}{sign}{right[0]})", OPERATORS[sign](left[1], right[1])


expressions = st.recursive(
    pools() | st.integers(0, 12).map(lambda n: (str(n), icepool.Die([n]))),
    lambda inner: st.builds(combined, inner, st.sampled_from("+-*/"), inner),
    max_leaves=3,
)


@settings(max_examples=100)
@given(expressions)
def test_any_expression_agrees_with_icepool(expression):
    text, die = expression
    assume(len(die) < 1000)
    assert parse_dice(text).chances == chances_of(die)


def test_rolls_fall_as_the_chances_say():
    dice, rng = parse_dice("3d4!kh2/2"), random.Random(1)
    totals = [dice.total(iter(lambda: rng.getrandbits(64), None)) for _ in range(5000)]
    for total, chance in dice.chances.items():
        assert totals.count(total) / 5000 == pytest.approx(chance, abs=0.02)


def test_the_faces_are_shown_and_a_die_explodes_nine_times_at_most():
    faces = [face - 1 for face in (6, 2, 1, 5, 3)]
    dice = parse_dice("3d6!kh2+d4")
    assert dice.total(iter(faces)) == 16
    assert dice.faces(iter(faces)) == "3d6!kh2: 6+2, 5, dropping 1; d4: 3"
    assert parse_dice("d6!").total(itertools.repeat(5)) == 60


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("d6/0", "could divide by zero"),
        ("10/(d6-3)", "could divide by zero"),
        ("(d6+1", "brackets don't pair up"),
        *((text, "is not dice") for text in (")d6(", "()", "2(d6)", "d6!!", "d6**2", "1d6/day")),
        ("d1!", "would always explode"),
        ("2d6dl2", "can't drop 2 of 2"),
        ("2d100!kh", "The limit is 10d20!"),
        ("d100*d100*d100", "too many ways"),
        ("d2000!", "too many ways"),
        ("d6*999999999*999999999", "too large"),
        ("(" * 500 + "d6" + ")" * 500, "too long"),
    ],
)
def test_faulty_dice_are_refused(text, why):
    with pytest.raises(NotationError, match=why):
        parse_dice(text)


@pytest.mark.parametrize(
    ("text", "rolled"),
    [
        ("Wolves, 2d6!", ["2d6"]),
        ("It heals 1d6/day", []),
        ("Wolves (2d4)", ["2d4"]),
        ("[2d6!] rats for [(d6 + 1)/2] days, STR [4d6kh3]", ["2d6!", "(d6 + 1)/2", "4d6kh3"]),
    ],
)
def test_an_entry_needs_square_brackets_for_notation_that_could_be_prose(text, rolled):
    assert [insert.text for insert in inserts(text)] == rolled
    assert calls(text) == []


def test_two_attacks_in_square_brackets_are_no_division():
    assert [insert.kind for insert in inserts("claws [1d6/1d6]")] == ["table"]


@pytest.mark.parametrize(
    ("formula", "dice"),
    [
        ("2*d6+1", ["2*d6+1"]),
        ("(2d6! if night else (d4 + 1) / 2)", ["2d6!", "(d4+1)/2"]),
        ("4d6x10 if max(1, 2) > (3 - 1) else d4×1,000", ["4d6x10", "d4*1000"]),
    ],
)
def test_a_formula_reads_all_of_the_notation(formula, dice):
    tree = parse_formula(formula).tree
    found = [tree.body, tree.orelse] if len(dice) > 1 else [tree]
    assert [each.value for each in found] == dice


def test_a_word_that_begins_like_dice_is_still_a_word():
    assert parse_formula("1 + d20_bonus").tree.left.value == 1


def test_a_table_takes_any_dice_and_gives_their_odds():
    rows = [("1-5", "Nothing"), ("7+", "[d4!] wolves")]
    tables = [{"table": "luck", "dice": "d6!", "roll": n, "result": text} for n, text in rows]
    game = make_game(tables=tables)
    assert list(game.chances("luck").chance) == pytest.approx([5 / 6, 1 / 6])
    met = game.force_encounter(table="luck", rolls={"table": 13, "number": 7}).encounter
    assert (met.result, met.number) == ("7 wolves", 7)
