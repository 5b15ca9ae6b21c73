"""A faulty formula or effect is refused by its sheet, row and column."""

import re

import pandas as pd
import pytest

import hexnb
from hexnb import RuleError, WorldError
from tests.rules.scenes import refused, table
from tests.worlds import make_game, make_world

SOUND = {"on": "camp", "then": "gain 1 wood"}
FOUR_WATCH = {"procedure": "four-watch"}


def fault_in(**sheets):
    with pytest.raises(WorldError) as refusal:
        make_world(settings=FOUR_WATCH, **sheets)
    return str(refusal.value)


def with_formulas(**formulas):
    rows = [{"setting": k, "value": v, "meaning": "Mine"} for k, v in formulas.items()]
    hexes = pd.DataFrame({"hex": ["0101"], "terrain": "plains"})
    return hexnb.World.from_frames(hexes=hexes, settings=pd.DataFrame(rows))


@pytest.mark.parametrize(
    ("column", "text", "words"),
    [
        ("on", "mvoe", "Did you mean “move”?"),
        ("on", "evening", "write “watch” here, and “evening” under “when”"),
        ("then", "lose 1 wood", "Write spend for a supply"),
        ("then", "gain 1 wood, gain 1 rations", "as in: gain 1 wood; gain 1 rations"),
        ("then", "harm 1 and add 1 fever", "as in: harm 1; add 1 fever"),
        ("then", "spend 1 torch", "the supply's name, “torches”"),
        ("when", "wood => 2", "Write >= for =>"),
        ("when", "d6", "Dice can't be a condition"),
        ("hit", "2-in-6", "write <= 2, with the dice d6"),
        ("when", "swmap and night", "Did you mean “swamp”?"),
        ("when", "here.encounter_chanse > 1", "Did you mean “encounter_chance”?"),
        ("when", 'season == "wintre"', "Did you mean “winter”?"),
        ("when", "flor(2)", "Did you mean “floor”?"),
        ("when", "swamp and", "is not a formula"),
        ("when", "2 ** 9", "uses something that a formula can't"),
        ("when", "watch > 1", "watch is text, not a number"),
        ("who", "hirelnig", "Did you mean “hireling”?"),
        ("dice", "swamp and d6", "gives dice or number, not dice"),
        ("dice", "d20 + wood", "put the bonus in the hit"),
        ("hit", "<= lost_chanse", "Did you mean “lost_chance”?"),
        ("then", "gian 1 wood", "Did you mean “gain”?"),
        ("then", "gain wood", "Write it like: gain 1d6 rations"),
        ("then", "spend eaters ratoins", "Did you mean “rations”?"),
        ("then", "spend eatres rations", "Did you mean “eaters”?"),
        ("then", "clear fatige", "Did you mean “fatigue”?"),
        ("then", "encounter [wlids]", "Did you mean “wilds”?"),
        ("then", 'tell "It is {seson}."', "Did you mean “season”?"),
        ("then", "add 1 rations", "is a supply. Change it with gain or spend"),
        ("then", "set rations to 0", "is a supply"),
        ("then", "gain 1 fatigue", "is a condition"),
        ("then", "spend 1 hp", "Change HP with harm or heal"),
        ("then", "set road to 1", "already means something else"),
        ("then", "add 1 name", "already means something else"),
        ("then", "gain 1 " + "x" * 300, "can't be read"),
        ("then", 'ask "Go?" (Yes: lost | yes: veer)', "the same label"),
        ("then", 'ask "" (a:' * 170 + "lost" + ")" * 170, "An answer can't ask"),
        ("otherwise", "harm d0", "rolls nothing"),
    ],
    ids=lambda value: value[:30],
)
def test_a_rule(column, text, words):
    fault = fault_in(rules=[SOUND, SOUND | {"dice": "d6", "hit": "1", column: text}])
    assert re.search(rf"rules, row 3: {column}: .*{re.escape(words)}", fault)


@pytest.mark.parametrize(
    ("sheet", "row", "column"),
    [
        ("actions", {"action": "ride", "kind": "travel"}, "distance"),
        ("actions", {"action": "pray", "kind": "stay"}, "when"),
        ("choices", {"choice": "mood", "answers": "glad; sad"}, "when"),
    ],
)
def test_the_other_sheets(sheet, row, column):
    fault = fault_in(**{sheet: [row | {column: "nigth"}]})
    assert f"{sheet}, row 2: {column}: There is no word “nigth”. Did you mean “night”?" in fault


def test_a_result_of_two_words_is_offered_as_one():
    rules = [{"on": "camp", "then": "roll [omens]"}, {"on": "ill wind", "then": "delay 1"}]
    assert "Did you mean “ill_wind”?" in fault_in(rules=rules, tables=table("omens", "Ill wind"))


def test_removing_a_rule_that_is_not_there():
    assert re.search(r"rules, row 2: .* “navigation”\?", fault_in(rules=[{"id": "navigaton"}]))


def test_a_tables_own_row():
    rows = table("omens", "Crows", "Smoke")
    rows[1]["then"] = "harm nigth"
    assert "tables, row 3: then: There is no word “nigth”" in fault_in(tables=rows)


@pytest.mark.parametrize(
    "sheets",
    [
        {"tables": table("omens", "Again", then="roll [omens]")},
        {"tables": table("wilds", "Wolves", then="encounter")},
        {"tables": table("reaction", "Calls for help", then="encounter")},
        {
            "tables": table("omens", "crows"),
            "rules": [{"on": "camp crows", "then": "roll [omens]"}],
        },
    ],
)
def test_effects_that_loop(sheets):
    assert re.search(r"row 2: then: this can lead back to itself", fault_in(**sheets))


def test_effects_that_fan_out_are_stopped_in_play():
    tables = [table(f"t{n}", "More", then=f"roll [t{n + 1}];" * 10)[0] for n in range(12)]
    game = make_game(tables=tables + table("t12", "End"), rules="four-watch")
    game.add_rule(on="camp", then="roll [t0]")
    with refused(game, "more than 2,000 effects", RuleError):
        game.camp()


def chain(length, template, last="day_number"):
    return {f"f{n}": template.format(f"f{n - 1}" if n else last) for n in range(length)}


@pytest.mark.parametrize(
    ("formulas", "words"),
    [
        ({"a": "b + 1", "b": "a"}, "without end: a → b → a"),
        ({"a": "1+" * 300 + "1"}, "601 characters, and the limit is 500"),
        ({"a": "1+" * 100 + "1"}, "201 parts, and the limit is 150"),
        (chain(19, "{0} + {0}"), "over 2,000 parts"),
        (chain(400, "{}"), "over 20 named formulas"),
        (dict(reversed(chain(400, "{}").items())), "over 20 named formulas"),
        (chain(13, "-" * 140 + "{}"), "over 150 levels"),
        (chain(13, "{}" + " or hp" * 70), "over 150 levels"),
        (chain(3, "count({})", "pc"), "over 2 of count"),
    ],
)
def test_formulas_that_loop_or_are_too_large(formulas, words):
    with pytest.raises(WorldError, match=words):
        with_formulas(**formulas)


@pytest.mark.parametrize("amount", ["*".join(["999999999"] * 40), "day_number / 1e-320"])
def test_a_huge_amount_stops_at_the_limit(amount):
    game = make_game(settings={"wood": 0})
    game.add_rule(on="camp", then=f"gain {amount} wood")
    game.camp()
    assert game.supplies["wood"] == 10**9


def test_dividing_by_zero_names_the_formula_and_changes_nothing():
    game = make_game(settings={"wood": 0})
    game.add_rule(on="camp", then="gain 6 / wood rations")
    with refused(game, "“6 / wood” divides by zero"):
        game.camp()


@pytest.mark.parametrize(
    ("setting", "words"),
    [("members.luck", "give it a range"), ("paces.fast.watches", "is text, not a number")],
)
def test_text_where_the_rules_need_a_number(setting, words):
    row = {"setting": setting, "value": "lots", "allowed": "text", "meaning": "Mine"}
    hexes = pd.DataFrame({"hex": ["0101"], "terrain": "plains"})
    with pytest.raises(WorldError, match=words):
        hexnb.World.from_frames(hexes=hexes, settings=pd.DataFrame([row]))
