import pytest

import hexnb
from hexnb.world.rule_sentences import sentence
from hexnb.world.stock import PROCEDURES
from tests.console.driving import box, buttons, click, fill, text, visible

FEVER = "When the party moves in swamp, roll d6: on 1, add 1 fever."


def pick(console, now, wanted):
    """Change the last dropdown that says `now`."""
    [each for each in visible(console) if getattr(each, "label", None) == now][-1].label = wanted


def write_the_fever_rule(console):
    click(console, "Rulings", "Add a house rule")
    box(console, "If").label = "terrain"
    console.tabs.panels["Rulings"]._house_rules._form._form["word 0"].label = "swamp"
    fill(console, "Roll", "d6")
    box(console, "Then").label = "add a condition"
    fill(console, "Which condition", "Fever")


def test_a_rule_is_made_from_menus_read_back_and_played_with_real_dice(table):
    game, console = table(at={"0504": "swamp"})
    write_the_fever_rule(console)
    assert FEVER in text(console)
    assert not game.world.own.rules
    click(console, "Save the rule")
    assert FEVER in text(console)
    assert "Save the rule" not in buttons(console)
    click(console, "✕ Back to play")
    fill(console, "Real dice", True)
    click(console, "N", "6", "6", "6")
    assert "Fever, d6: add 1 fever on 1" in text(console)
    click(console, "1")
    assert "Wren 8/8 Fever 1" in text(console)


def test_a_rule_is_changed_in_its_menus_removed_and_had_back(table):
    game, console = table()
    game.add_rule(on="move", when="swamp", dice="d6", hit="1", then="add 1 fever", notes="Mine")
    click(console, "Rulings", "Change rule")
    assert box(console, "If").label == "terrain"
    pick(console, "is", "is not")
    box(console, "and").label = "the way"
    pick(console, "…", "spend, for each eater")
    fill(console, "Which supply", "ration")
    click(console, "Save the rule")
    (rule,) = game.world.own.rules
    assert (rule.when, rule.notes) == ("not swamp and road", "Mine")
    assert rule.then == "add 1 fever; spend eaters rations"
    click(console, "Remove rule")
    assert not game.world.own.rules
    game.undo_edit()
    assert "Remove rule" in buttons(console)


def test_a_stock_rule_is_switched_off_and_restored_to_its_place(table):
    game, console = table()
    before = game.procedure
    click(console, "Rulings", "Show the rules of four-watch", "Switch off")
    assert "navigation" not in game.rules.rules
    click(console, "Restore")
    assert game.procedure.equals(before)
    assert not game.world.own.rules


def test_a_typed_formula_is_checked_as_it_is_typed(table):
    game, console = table()
    click(console, "Rulings", "Add a house rule")
    box(console, "If").label = "a formula"
    box(console, "Then").label = "tell the GM"
    fill(console, "The words", 'A sign says "Halt"; no more.')
    fill(console, "Such as: swamp", "swampp or forest")
    assert "Did you mean" in text(console)
    click(console, "Save the rule")
    assert not game.world.own.rules
    fill(console, "Such as: swamp", "swamp or forest")
    click(console, "Save the rule")
    assert [rule.then for rule in game.world.own.rules] == ["tell \"A sign says 'Halt'; no more.\""]


def test_a_half_written_rule_outlasts_a_watch_and_a_rerun_cell(table, tmp_path):
    game, console = table(path=tmp_path / "a.hexnb")
    write_the_fever_rule(console)
    game.move("N")
    again = hexnb.Campaign.open(game.path).console()
    click(again, "Rulings")
    assert FEVER in text(again)
    again.close()


@pytest.mark.parametrize("rules", PROCEDURES)
def test_any_stock_rule_opens_in_the_form_and_is_saved_unchanged(rules):
    game = hexnb.Campaign.create(None, hexnb.sample_world(), rules)
    console, revision = game.console(), game.revision
    click(console, "Rulings")
    for rule in game.rules.rules:
        console.tabs.panels["Rulings"]._house_rules._list.click({"do": "edit", "rule": rule.id})
        assert sentence(rule, game.rules) in text(console)
        click(console, "Save the rule")
        assert game.revision == revision
    console.close()


def test_undo_edit_names_a_rule_by_its_sentence(table):
    _, console = table()
    write_the_fever_rule(console)
    click(console, "Save the rule", "Remove rule", f"↶ Undo edit: Remove the rule: {FEVER}")
    assert f"↶ Undo edit: Add the rule: {FEVER}" in buttons(console)


@pytest.mark.parametrize(
    ("verb", "kind", "name"),
    [("gain", "supply", "woody"), ("add a condition", "condition", "fever")],
)
def test_a_name_like_another_can_be_declared_new_in_the_form(table, verb, kind, name):
    game, console = table(settings={"conditions": "fatigue fevers"})
    click(console, "Rulings", "Add a house rule")
    box(console, "Then").label = verb
    fill(console, f"Which {kind}", name)
    assert "Did you mean" in text(console)
    assert "If it is new" not in text(console)
    click(console, f"It is a new {kind}", "Save the rule")
    assert [rule.then.split()[-1] for rule in game.world.own.rules] == [name]
