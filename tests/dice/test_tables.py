import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hexnb import HexnbError, WorldError
from hexnb.dice import Table, TableEntry, odds, parse_spans
from hexnb.dice.tables import OPEN
from tests.rules.scenes import table
from tests.worlds import make_game, make_world


def table_of(*rolls):
    return Table.of("t", [TableEntry(parse_spans(roll), roll) for roll in rolls])


@pytest.mark.parametrize(
    ("text", "spans"),
    [
        ("3", [(3, 3)]),
        *((text, [(2, 5)]) for text in ("2-5", "02–05", "2 to 5")),
        *((text, [(-OPEN, 1)]) for text in ("<=1", "<2", "1 or less")),
        *((text, [(4, OPEN)]) for text in (">=4", "4+", "4 or more")),
        ("11,12", [(11, 11), (12, 12)]),
        ("96-00", [(96, 100)]),
        ("-2--1", [(-2, -1)]),
    ],
)
def test_ranges(text, spans):
    assert list(parse_spans(text)) == spans


@pytest.mark.parametrize(
    ("text", "why"),
    [("5-2", "backwards"), ("x", "not a roll"), ("2026-01-02", "a date"), ("2-Jan", "a date")],
)
def test_faulty_ranges(text, why):
    with pytest.raises(HexnbError, match=why):
        parse_spans(text)


@pytest.mark.parametrize(
    ("rolls", "dice"),
    [
        (("1-5", "6"), "d6"),
        (("2-6", "7-12"), "2d6"),
        (("11-36", "41-66"), "d66"),
        (("1-50", "51-00"), "d100"),
        (("<=1", "2-3", "4+"), "d6"),
        (("0-4", "5-9"), "d10-1"),
    ],
)
def test_a_table_takes_the_usual_dice_for_its_range(rolls, dice):
    made = table_of(*rolls)
    assert (str(made.dice), list(made.faults())) == (dice, [])


def test_a_modified_roll_stops_at_the_ends_and_branches_on_entries():
    made = table_of("1", "2-5", "6")
    found = odds(lambda dice: made.roll(dice, "table", lambda entry: entry.result, modifier=-2))
    assert found == pytest.approx({"1": 3 / 6, "2-5": 3 / 6})


@pytest.mark.parametrize(
    ("tables", "why"),
    [
        ([{"table": "a", "roll": r, "result": "x"} for r in ("1-2", "4-6")], "gap: d6 can roll 3"),
        ([{"table": "a", "roll": r, "result": "x"} for r in ("1-3", "3-6")], "two entries for 3"),
        (table("a", "[b]") + table("b", "[a]"), "can never end"),
        (table("a", "[nowhere]"), "no table “nowhere”"),
    ],
)
def test_a_gap_an_overlap_or_an_endless_loop_is_a_clear_error(tables, why):
    with pytest.raises(WorldError, match=why):
        make_world(tables=tables)


def test_inline_dice_and_nested_tables_are_rolled_but_links_are_not():
    tables = table("wilds", r"2d4 [folk] with d6x10 gp, from [[0402]] \[sic]")
    game = make_game(tables=tables + table("folk", "monks", "[folk] and thieves"))
    rolls = {"table": [1, 2, 1], "number": 7, "amount": 30}
    result = game.force_encounter(rolls=rolls).encounter.result
    assert result == "7 monks and thieves with 30 gp, from [[0402]] [sic]"


def test_a_table_that_calls_itself_stops_even_on_the_worst_luck():
    game = make_game(tables=table("wilds", "A rat", "[wilds] and [wilds]"))
    report = game.force_encounter(rolls={"table": 2})
    assert sum(roll.name == "table" for roll in report.rolls) == 50


def joined(*pieces):
    return st.lists(st.sampled_from(pieces), min_size=1, max_size=4).map("".join)


rolls = joined("1", "2", "6", "0", "-", "+", "<=", ">", ",", "999999999") | st.text(max_size=8)
results = joined("[t]", "[terrain]", "[", "]", "d6", "9d99", "d0", "x", "0", "-", " ", "\\", "{}")


@settings(max_examples=200)
@given(rolls | st.text())
def test_any_text_is_a_range_or_a_hexnb_error(text):
    try:
        spans = parse_spans(text)
    except HexnbError:
        return
    assert spans
    assert all(low <= high for low, high in spans)


@pytest.fixture(scope="module")
def game():
    return make_game()


@settings(max_examples=250)
@given(
    st.lists(st.tuples(st.none() | rolls, results | st.text()), min_size=1, max_size=4),
    st.sampled_from(["", "", "", "d4", "2d6", "3", "d0"]),
)
def test_any_table_is_refused_or_can_be_rolled(game, rows, dice):
    rows = [(roll or str(n), result, dice) for n, (roll, result) in enumerate(rows, 1)]
    trial = game.copy()
    try:
        trial.set_table("t", pd.DataFrame(rows, columns=["roll", "result", "dice"], dtype=object))
    except HexnbError:
        assert trial.revision == game.revision
        return
    assert trial.force_encounter(table="t").encounter.table == "t"
