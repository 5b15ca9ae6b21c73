"""Nothing typed is lost, and nothing untouched is written back."""

import hexnb
from hexnb.widgets.chronicle_panel import unsaved_reports
from tests.console.driving import box, buttons, click, edit_tool, fill, point, text, visible


def editor(console):
    return next(each for each in visible(console) if getattr(each, "rows", 1) > 1)


def test_saving_a_member_keeps_hp_changed_meanwhile_and_travel_that_is_not_yet_set(table):
    game, console = table()
    click(console, "Party", "Change")
    assert box(console, "Name").focus_requests
    fill(console, "Player", "Ana")
    fill(console, "Encumbered", True)
    click(console, "−", "Save")
    assert game.party.loc["Wren", ["hp", "player"]].tolist() == [7, "Ana"]
    assert box(console, "Encumbered").value


def test_an_encounters_card_keeps_its_words_and_damage_through_other_changes(table):
    game, console = table()
    game.force_encounter("3 ghouls")
    fill(console, "What the players saw", "pale pilgrims")
    click(console, "Fought")
    fill(console, "Osk", 1)
    click(console, "Party", "−", "✕ Back to play")
    game.update_member("Wren", status="home")
    click(console, "End the fight")
    assert game.party.hp.to_dict() == {"Wren": 7, "Osk": 1}
    assert game.encounters.seen_as.tolist() == ["pale pilgrims"]
    game.force_encounter("a crow")
    assert box(console, "What the players saw").value == ""


def test_each_hex_keeps_its_own_unsaved_key(table):
    game, console = table()
    for hex in ("0101", "0202"):
        point(console, hex)
        click(console, "Write a key")
        assert editor(console).value == ""
        editor(console).value = f"Stones in {hex}."
    point(console, "0101")
    click(console, "key not saved", "Save")
    assert game.world.hexes.key[["0101", "0202"]].tolist() == ["Stones in 0101.", ""]


def test_saving_never_overwrites_a_key_rolled_with_the_editor_open(table):
    game, console = table()
    point(console, "0101")
    first, second = (game.rolled_key(hex)["key"] for hex in ("0101", "0202"))
    click(console, "Write a key", "Roll a key", "Save")
    assert game.world.hexes.key["0101"] == first
    point(console, "0202")
    click(console, "Write a key")
    editor(console).value = "Mine."
    click(console, "Roll a key")
    assert game.world.hexes.key["0202"] == f"Mine.\n\n{second}"
    assert "Save" not in buttons(console)


def test_a_new_feature_lands_in_the_hex_that_it_was_begun_in(table):
    game, console = table(features=[{"hex": "0303", "name": "Mill"}])
    edit_tool(console, "Features")
    point(console, "0101")
    fill(console, "Name", "Hut")
    point(console, "0202", "0303")
    assert "Mill + New in 0101 + New in 0303" in text(console)
    click(console, "Add")
    assert game.world.feature("Hut").hex == game.world.cell("0101")


def test_a_pasted_report_can_be_had_back_after_typing_in_a_draft(table):
    game, console = table()
    game.start_expedition()
    click(console, "Report")
    editor(console).value = "Pasted"
    click(console, "Draft")
    editor(console).value += "x"
    click(console, "Put back")
    assert (editor(console).value, unsaved_reports(game)) == ("Pasted", [1])
    click(console, "Put back")
    assert editor(console).value == game.draft_report() + "x"
    click(console, "Save")
    assert unsaved_reports(game) == []
    click(console, "↶ Undo edit: Report of expedition 1")
    assert editor(console).value == ""


def test_a_real_die_outlasts_other_tools_and_takes_the_new_forage(table):
    game, console = table(at={"0504": "swamp"}, settings={"encounter_chance": 1})
    fill(console, "Real dice", True)
    click(console, "N", "6")
    fill(console, "Forage", "rations")
    click(console, "Party", "−", "✕ Back to play", "Hunt", "Cancel")
    game.set_setting("encounter_chance", 3)
    assert "1–3 For Move N. So far: navigation 6." in text(console)
    click(console, "6", "Roll the rest")
    assert game.rolls.query("typed").name.tolist() == ["navigation", "encounter"]
    assert game.journal.entries(last=1)[0].params["forage"] == "rations"
    assert "So far" not in text(console)


def test_real_dice_are_dropped_once_the_watch_has_been_played_otherwise(table):
    game, console = table(at={"0504": "swamp"})
    fill(console, "Real dice", True)
    click(console, "N", "6")
    game.camp()
    assert "Roll the rest" not in buttons(console)
    assert "the dice for Move N were dropped: navigation 6." in text(console)


def test_another_action_asks_before_it_drops_real_dice(table):
    game, console = table(at={"0504": "swamp"}, settings={"encounter_chance": 1})
    fill(console, "Real dice", True)
    click(console, "N", "6", "Camp")
    assert "Move N is still being rolled. So far: navigation 6." in text(console)
    click(console, "Go on with Move N", "N")
    assert "For Move N. So far: navigation 6." in text(console)
    click(console, "Camp", "Drop the dice: Camp")
    assert "For Camp." in text(console)
    click(console, "6")
    assert game.rolls.query("typed").name.tolist() == ["encounter"]
    assert "dropped" not in text(console)


def test_drafts_outlive_a_rerun_cell(table, tmp_path):
    game, console = table(path=tmp_path / "a.hexnb")
    click(console, "Party", "Add a member")
    fill(console, "Name", "Maddox")
    again = hexnb.Campaign.open(game.path).console()
    click(again, "Party", "Save")
    again.close()
    assert "Maddox" in game.party.index
