"""Dice that keep their highest or lowest, as advantage does."""

import icepool
import pytest

from hexnb.dice import parse_dice
from hexnb.dice.entry_text import inserts
from hexnb.errors import NotationError
from hexnb.formulas import parse_formula


@pytest.mark.parametrize(
    ("text", "die"),
    [
        ("2d20kh1", icepool.d20.highest(2)),
        ("2d20KL", icepool.d20.lowest(2)),
        ("4d6kh3", icepool.d6.highest(4, 3)),
        ("5d8kl2x10+d4-1", icepool.d8.lowest(5, 2) * 10 + icepool.d4 - 1),
        ("3d6kh3", 3 @ icepool.d6),
        ("10d100kh1", icepool.d100.highest(10)),
    ],
)
def test_the_chances_are_exact(text, die):
    expected = {total: float(die.probability(total)) for total in die.outcomes()}
    assert parse_dice(text).chances == pytest.approx(expected, rel=1e-9, abs=0)


def test_a_roll_counts_only_the_dice_that_are_kept():
    def total(text):
        return parse_dice(text).total(face - 1 for face in (2, 6, 1, 5))

    assert [total(text) for text in ("4d6kh3", "4d6kl1", "2d6kh1+2d6kl1")] == [13, 1, 7]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("2d20kh3", "can't keep 3 of 2"),
        ("2d20kl0", "can't keep 0 of 2"),
        ("11d6kh1", "The limit is 10d100"),
        ("2d20k", "is not dice"),
    ],
)
def test_faulty_ones_are_refused(text, words):
    with pytest.raises(NotationError, match=words):
        parse_dice(text)


def test_a_formula_reads_them_but_an_entry_leaves_them_as_written():
    assert parse_formula("2D20kh1 if slow else d20").words == ("slow",)
    assert inserts("A sage who rolls 4d6kh3") == ()
