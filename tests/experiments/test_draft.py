import pandas as pd
import pytest

import hexnb
from hexnb.experiments import Draft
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
    assert (game.world.config.fire, game.watch) == (1, "morning")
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
    assert (forest.going, forest.sight, game.world.config.fire) == ("hard", 2, 1)
    assert draft.game.watch == game.watch == "afternoon"


@pytest.mark.parametrize(("prefer", "fire"), [("draft", 5), ("campaign", 1)])
def test_a_clash_is_refused_until_a_side_is_picked(prefer, fire):
    game = make_game()
    draft = Draft(game)
    draft.settings = {"fire": 5, "lost_hard": 4}
    game.set_setting("fire", 1)
    with pytest.raises(hexnb.ConflictError, match="Setting “fire”"):
        draft.apply()
    assert game.world.config.lost_hard == 2
    draft.apply(prefer)
    assert (game.world.config.fire, game.world.config.lost_hard) == (fire, 4)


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
    for _ in range(3):
        draft.undo()
    assert draft.game.world.config.fire == 1
    assert draft.undoable is None
    draft.redo()
    assert draft.game.world.config.fire == 4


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
    assert game.world.config.lost_difficult == 4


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


def test_play_is_not_rerun_under_the_other_rules():
    with pytest.raises(hexnb.HexnbError, match="played under four-watch"):
        Draft(make_game(), rules="three-watch").rerun()


def test_under_the_other_ruleset_a_re_read_file_still_spares_the_gms_edits():
    game = make_game()
    game.key_hex("0101", "Keyed in the console.")
    switched = Draft(game)
    switched.switch_rules("three-watch")
    for draft in (switched, Draft(game, rules="three-watch")):
        draft.game.update_world(make_world(settings={"fire": 1}))
        assert draft.changes["what"].tolist() == ["Setting “fire”"]
