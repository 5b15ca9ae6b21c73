"""Play knows a person, a creature, an event or a faction by name, and keeps up with a rename."""

import pytest

from hexnb import RuleError
from tests.worlds import make_game


@pytest.fixture
def game():
    return make_game(
        people=[{"name": "Edda", "role": "Smith"}, {"name": "Bo"}],
        creatures=[{"name": "Wolf", "hp": 4, "xp": 5}],
        events=[{"name": "Rent", "repeat": "daily", "notes": "5 gp", "read_aloud": "Pay up"}],
        factions=[{"name": "Elk", "hex": "0101", "clock": 1, "goal": "Win"}],
    )


def update_from_files(game, folder, sheet, old, new):
    path = game.export_world(folder) / f"{sheet}.csv"
    path.write_text(path.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")
    game.update_world(folder)


def test_a_person_renamed_in_a_file_is_still_met_and_linked(game, tmp_path):
    game.meet_person("Edda")
    game.key_hex("0101", "Ask [[Edda]].")
    update_from_files(game, tmp_path / "world", "people", "Edda", "Maud")
    assert game.people.met.to_dict() == {"Maud": True, "Bo": False}
    assert game.player_view().people.name.tolist() == ["Edda"]
    assert "broken link" not in set(game.check().kind)
    assert "nothing new" in str(game.update_world(tmp_path / "world"))


@pytest.mark.parametrize(("old", "new"), [("Edda,,Smith", "Maud,,Spy"), ("Bo", "Maud")])
def test_a_row_with_nothing_in_common_is_someone_else(game, tmp_path, old, new):
    game.meet_person("Edda")
    game.meet_person("Bo")
    update_from_files(game, tmp_path / "world", "people", old, new)
    assert not game.people.met["Maud"]


def test_a_creature_renamed_in_a_file_keeps_its_place_in_a_fight(game, tmp_path):
    game.force_encounter("2 wolves")
    update_from_files(game, tmp_path / "world", "creatures", "Wolf", "Warg")
    assert game.spoils.xp == 10


def test_a_fight_keeps_its_stats_through_a_rename_and_its_undoing(game):
    game.force_encounter("2 wolves")
    game.update_creature("Wolf", name="Warg")
    game.update_encounter(creatures={"Warg": 3})
    assert (game.spoils.xp, game.default_wording) == (15, "3 wolves")
    game.undo_edit()
    assert game.spoils.xp == 15


def test_a_rename_stands_while_play_has_only_the_new_name(game):
    game.update_person("Edda", name="Maud")
    game.meet_person("Maud")
    with pytest.raises(RuleError, match="the party has met Maud"):
        game.undo_edit()
    game.undo()
    game.undo_edit()


def test_what_the_party_knows_never_passes_to_a_namesake(game):
    game.meet_person("Edda")
    game.update_person("Edda", name="Maud")
    with pytest.raises(RuleError, match="met Maud as “Edda”"):
        game.add_person("Edda")
    game.update_person("Maud", name="Edda")
    assert game.people.met["Edda"]


def test_a_prompt_follows_its_event_or_faction(game):
    game.downtime(1)
    game.update_event("Rent", name="Tax")
    game.downtime(29)
    game.update_faction("Elk", name="Deer")
    tax, deer = sorted((prompt.question for prompt in game.prompts), key=lambda q: "Deer" in q)
    assert tax == "Tax: 31 times, from day 1 to day 31. 5 gp"
    assert deer.startswith("The clock of Deer is full")
    assert deer.endswith("Win")
    game.mark_done("Tax")
    game.mark_done("Deer")
    assert not game.prompts


def test_a_meeting_that_is_redone_after_a_rename_still_counts(game):
    game.meet_person("Edda")
    game.undo()
    game.update_person("Edda", name="Maud")
    game.redo()
    assert game.people.met["Maud"]


def test_an_undo_after_a_rename_brings_back_what_play_had_under_the_old_name(game):
    game.meet_person("Edda")
    game.force_encounter("2 wolves")
    game.resolve("avoided")
    game.hide_person("Edda")
    game.update_person("Edda", name="Maud")
    game.update_creature("Wolf", name="Warg")
    game.undo()
    game.undo()
    assert (game.people.met["Maud"], game.spoils.xp) == (True, 10)


def test_a_faction_stays_where_it_is_when_play_is_undone_past_its_rename(game):
    game.set_faction("Elk", hex="0303")
    game.update_faction("Elk", name="Stag")
    game.undo()
    game.pass_time(days=1)
    assert tuple(game.factions.iloc[-1][["faction", "hex"]]) == ("Stag", "0303")


def test_undoing_a_faction_s_rename_never_sets_it_back(game):
    game.pass_time(days=1)
    game.update_faction("Elk", name="Stag")
    game.set_faction("Stag", hex="0303")
    with pytest.raises(RuleError, match="Stag has moved on"):
        game.undo_edit()
    game.undo()
    game.undo_edit()
    game.redo_edit()
