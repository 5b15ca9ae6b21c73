import itertools

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hexnb import HexnbError
from hexnb.dice import parse_dice


@pytest.mark.parametrize(
    ("text", "low", "high", "totals"),
    [
        ("d6", 1, 6, 6),
        ("2d6+1", 3, 13, 11),
        ("2D6 − 1", 1, 11, 11),
        ("4d6x10", 40, 240, 21),
        ("d4×1,000", 1000, 4000, 4),
        ("d66", 11, 66, 36),
        ("d%", 1, 100, 100),
        ("d8+d12", 2, 20, 19),
        ("d6-d6", -5, 5, 11),
        ("d20+d20+d20+d20", 4, 80, 77),
        ("3", 3, 3, 1),
    ],
)
def test_what_dice_can_roll(text, low, high, totals):
    chances = parse_dice(text).chances
    assert (min(chances), max(chances), len(chances)) == (low, high, totals)
    assert sum(chances.values()) == pytest.approx(1)


def test_2d6_is_a_triangle_and_d66_is_flat():
    assert parse_dice("2d6").chances[7] == pytest.approx(6 / 36)
    assert parse_dice("d66").chances == pytest.approx(
        {10 * tens + units: 1 / 36 for tens in range(1, 7) for units in range(1, 7)}
    )


@pytest.mark.parametrize(
    ("text", "why"),
    [
        *((text, "is not dice") for text in ("", "d", "six", "2d6+", "d6 6", "d6/", "1.5d6")),
        *((text, "rolls nothing") for text in ("0d6", "d0")),
        ("101d6", "too many dice"),
        *((text, "too many ways") for text in ("d10001", "d999999999", "d5000+d5000")),
    ],
)
def test_faulty_or_huge_dice_are_refused(text, why):
    with pytest.raises(HexnbError, match=why):
        parse_dice(text)


pieces = st.sampled_from([*"dd+-x/()!% ,k", "66", "d6", "2d4", "kh", "kl", "dl"])
dice_like = st.lists(pieces | st.integers(0, 120).map(str), max_size=12).map("".join)


@settings(max_examples=500)
@given(dice_like | st.text(), st.integers(0, 2**64))
def test_any_text_is_dice_or_a_hexnb_error(text, entropy):
    try:
        dice = parse_dice(text)
    except HexnbError:
        return
    assert dice.total(itertools.count(entropy, 7)) in dice.chances
    assert sum(dice.chances.values()) == pytest.approx(1)
    assert parse_dice(str(dice)) == dice
