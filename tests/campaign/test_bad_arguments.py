"""Calls that check their own arguments refuse a bad one in a sentence."""

import pytest

from hexnb import HexnbError
from tests.worlds import make_game


@pytest.mark.parametrize(
    ("call", "arguments", "words"),
    [
        ("upcoming", {"days": "soon"}, "`days` must be a whole number"),
        ("upcoming", {"days": -1}, "from 0 to 1,000,000, not -1"),
        ("search", {"text": "a", "limit": 2.5}, "`limit` must be a whole number"),
        ("chances", {"table": "wilds", "modifier": "x"}, "`modifier` must be a whole number"),
        ("chances", {"table": 3}, "“3”"),
        ("award_xp", {"amount": 5, "members": 3}, "(?i)members"),
    ],
)
def test_a_bad_argument(call, arguments, words):
    with pytest.raises(HexnbError, match=words):
        getattr(make_game(), call)(**arguments)
