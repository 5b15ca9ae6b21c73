import pandas as pd
import pytest

import hexnb
from hexnb.errors import WouldRevealError
from hexnb.experiments import Draft
from tests.experiments.reading import setting
from tests.worlds import make_game, make_world

OWLS = pd.DataFrame({"roll": ["1-6"], "result": ["2 owls"]})


def test_the_real_file_is_untouched_until_the_draft_is_applied(tmp_path):
    game = make_game(path=tmp_path / "vale.hexnb")
    saved = game.path.read_bytes()
    draft = Draft(game.path)
    draft.set_table("wilds", OWLS)
    draft.settings = {"fire": 1}
    draft.game.camp()
    assert list(tmp_path.iterdir()) == [game.path]
    assert game.path.read_bytes() == saved
    assert set(draft.changes["what"]) == {"Setting “fire”", "Table “wilds”"}
    assert "100.0%" in list(draft.changes["after"])

    draft.apply()
    assert (setting(game, "fire"), game.watch) == (1, "morning")
    assert draft.changes.empty
    game.undo_edit()
    assert game.world == make_world()


def test_applying_keeps_what_the_campaign_has_done_meanwhile():
    game = make_game()
    draft = Draft(game)
    draft.terrains = {"forest": {"class": "hard"}}
    game.interact()
    game.tune(settings={"fire": 1}, terrains={"forest": {"sight": 2}})
    draft.apply()
    forest = game.world.terrain("forest")
    assert (forest.going, forest.sight, setting(game, "fire")) == ("hard", 2, 1)
    assert draft.game.watch == game.watch == "afternoon"


@pytest.mark.parametrize(("prefer", "fire"), [("draft", 5), ("campaign", 1)])
def test_a_clash_is_refused_until_a_side_is_picked(prefer, fire):
    game = make_game()
    draft = Draft(game)
    draft.settings = {"fire": 5, "lost_hard": 4}
    game.set_setting("fire", 1)
    with pytest.raises(hexnb.ConflictError, match="Setting “fire”"):
        draft.apply()
    assert setting(game, "lost_hard") == 2
    draft.apply(prefer)
    assert (setting(game, "fire"), setting(game, "lost_hard")) == (fire, 4)


def test_undo_and_redo_never_reach_the_gms_own_edits():
    game = make_game()
    game.set_setting("fire", 1)
    game.set_setting("fire", 2)
    game.undo_edit()
    draft = Draft(game)
    for step in (draft.undo, draft.redo):
        with pytest.raises(hexnb.RuleError):
            step()
    draft.settings = {"fire": 4}
    draft.game.note("Try less")
    draft.discard()
    assert draft.changes.empty
    for _ in range(2):
        draft.undo()
    assert setting(draft.game, "fire") == 1
    assert draft.undoable is None
    draft.redo()
    assert setting(draft.game, "fire") == 4


def test_changes_survive_a_switch_of_rules_and_still_apply():
    game = make_game()
    game.interact()
    draft = Draft(game)
    draft.settings = {"lost_difficult": 4}
    draft.switch_rules("three-watch")
    assert (draft.game.watch, len(draft.changes)) == ("early", 1)
    draft.switch_rules("four-watch")
    assert (draft.game.watch, len(draft.changes)) == ("afternoon", 1)
    draft.apply()
    assert game.world.own.settings["lost_difficult"].value == "4"


def test_a_world_is_exported_and_never_overwritten_unasked(tmp_path):
    draft = Draft(rules="three-watch")
    draft.settings = {"rations": 7}
    assert draft.changes.loc[0, ["before", "after"]].tolist() == ["40", "7"]
    with pytest.raises(hexnb.RuleError, match="Export it instead"):
        draft.apply()
    path = draft.export(tmp_path / "vale")
    assert Draft(path).game.world == draft.game.world
    with pytest.raises(hexnb.StorageError, match="already there"):
        draft.export(path)


def test_play_is_rerun_under_the_drafts_procedure():
    game = make_game()
    game.move("N", rolls={"navigation": 6})
    again = Draft(game, rules="three-watch").rerun()
    assert (again.rules.name, again.hex) == ("three-watch", "0504")


def test_under_the_other_ruleset_a_re_read_file_still_spares_the_gms_edits():
    game = make_game()
    game.key_hex("0101", "Keyed in the console.")
    switched = Draft(game)
    switched.switch_rules("three-watch")
    for draft in (switched, Draft(game, rules="three-watch")):
        draft.game.update_world(make_world(settings={"fire": 1}))
        assert draft.changes["what"].tolist() == ["Setting “fire”"]


def test_changes_that_the_gm_undoes_can_be_applied_again():
    game = make_game()
    draft = Draft(game)
    draft.settings = {"fire": 1, "rations": None}
    draft.apply()
    game.undo_edit()
    assert set(draft.changes["key"]) == {"fire", "rations"}
    draft.settings = {"lost_hard": 5}
    draft.apply()
    assert [setting(game, name) for name in ("fire", "rations", "lost_hard")] == [1, 28, 5]
    game.set_setting("fire", 3)
    assert draft.changes.empty


def test_a_change_that_no_longer_fits_waits_and_spoils_no_other():
    game = make_game()
    game.set_table("birds", OWLS)
    draft = Draft(game)
    draft.set_table("wilds", OWLS.assign(result="[birds]"))
    draft.settings = {"fire": 1}
    game.tune(tables={"birds": None})
    assert list(draft.changes["key"]) == ["fire"]
    with pytest.raises(hexnb.ConflictError, match="Table “wilds”"):
        draft.apply("draft")
    game.undo_edit()
    draft.apply()
    assert list(game.table("wilds")["result"]) == ["[birds]"]


def test_applying_can_refuse_to_show_players_anything_new():
    game = make_game()
    draft = Draft(game)
    draft.game.key_hex("0505", "", name="Lich Tomb")
    with pytest.raises(WouldRevealError, match="Lich Tomb"):
        draft.apply(reveal=False)
    assert game.world == make_world()
    assert "Lich Tomb" in draft.apply().reveals[0]


def test_a_new_feature_does_not_inherit_what_players_know_of_a_removed_one():
    game = make_game(features=[{"hex": "0101", "name": "Bandit Lair", "notes": "TODO"}])
    draft = Draft(game)
    draft.game.remove_feature("Bandit Lair")
    draft.game.add_feature("0101", "Vampire Lair", notes="TODO")
    draft.game.add_feature("0102", "Well", read_aloud="A secret.")
    game.add_feature("0102", "Well")
    for name in ("Bandit Lair", "Well"):
        game.reveal_feature(name)
    game.remove_feature("Well")
    with pytest.raises(hexnb.ConflictError, match="Bandit Lair"):
        draft.apply()
    draft.game.update_feature("Well", notes="Dry")
    assert not draft.apply("draft").reveals
    assert sorted(game.world.features["name"]) == ["Vampire Lair", "Well"]
    assert not any(map(game.state.chart.knows, game.world.own.features))


@pytest.mark.parametrize("later", [(2, 1), (2,)])
def test_a_file_taken_around_an_undone_apply_changes_again_without_a_clash(later):
    game = make_game()
    draft = Draft(game)
    draft.game.update_world(make_world(settings={"fire": 1}))
    draft.apply()
    for fire in later:
        draft.game.update_world(make_world(settings={"fire": fire}))
    game.undo_edit()
    draft.refresh()
    assert not draft.game.update_world(make_world(settings={"fire": 5})).clashing
    assert setting(draft.game, "fire") == 5
