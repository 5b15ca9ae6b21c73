"""House rules, crossed with edits, undo, journeys and what players get."""

import pandas as pd
import pytest

import hexnb
from tests.rules.scenes import QUIET, road
from tests.rules.test_house_rules import ruled, wilds
from tests.worlds import make_game

GHOSTS = {"roll": ["1"], "result": ["A ghost"]}


def test_a_day_without_progress_breaks_a_journey():
    game = ruled({"on": "watch", "then": "delay 1"}, paths=[road("0505-0504-0503")])
    for hex in ("0504", "0503"):
        game.place(hex)
    game.camp(rolls=QUIET)
    assert game.journey_to("0505").available
    game.fast_travel("0505", rolls=QUIET)
    assert (game.hex, game.day, game.state.journey.route[-1]) == (
        "0503",
        2,
        game.world.cell("0505"),
    )


@pytest.mark.parametrize(
    "change",
    [
        lambda game: game.update_region("Old Fen", name="Fen"),
        lambda game: game.remove_region("Old Fen"),
        lambda game: game.remove_barrier("0505", "0504"),
    ],
)
def test_what_a_rule_names_can_t_be_renamed_or_removed(change):
    game = ruled(
        {"id": "damp", "on": "move", "when": "old_fen or hedge", "then": "harm 1"},
        regions=[{"name": "Old Fen", "centre": "0505"}],
        barriers=[{"kind": "hedge", "hexes": "0505-0504", "cost": 1}],
    )
    with pytest.raises(hexnb.WorldError, match="would break the rule “damp”"):
        change(game)
    game.remove_rule("damp")
    change(game)


def test_a_new_condition_can_t_take_over_a_word_that_a_rule_reads():
    game = ruled({"on": "camp", "when": "farmland", "then": "gain 1 rations"})
    with pytest.raises(hexnb.WorldError, match="reads “farmland” as the terrain"):
        game.add_rule(on="move", then="add 1 farmland")


def test_a_question_can_be_answered_after_its_table_has_gone():
    game = make_game()
    game.set_table("ghosts", pd.DataFrame(GHOSTS))
    game.add_rule(on="camp", then='ask "Look?" ("Yes": encounter [ghosts] | "No":)')
    game.camp(rolls=QUIET)
    game.undo_edit()
    game.undo_edit()
    assert "left out, since the rules have changed" in repr(game.answer("Yes"))
    game.camp(rolls=QUIET)


def test_a_condition_can_be_cleared_after_its_rule_has_gone():
    game = ruled({"on": "camp", "then": "add 1 fever"})
    game.camp(rolls=QUIET)
    game.undo_edit()
    game.update_member("Wren", fever=0)
    assert list(game.party.fever) == [0, 1]


def test_players_don_t_get_a_secret_condition():
    game = ruled({"on": "camp", "then": "add 1 secret_curse; add 1 fever"})
    game.camp(rolls=QUIET)
    published = game.player_view().to_json()
    assert (b"fever" in published, b"curse" in published) == (True, False)


def test_a_reroll_can_t_give_the_creature_that_is_next_in_the_queue():
    rows = wilds(
        {"roll": "1", "result": "The dragon", "uses": 1}, {"roll": "2", "result": "A hare"}
    )
    game = ruled({"on": "camp", "then": "encounter; encounter"}, tables=rows)
    game.camp(rolls=QUIET | {"table": [2, 1]})
    for _ in range(8):
        assert game.reroll_encounter().encounter.result == "A hare"


def test_a_delay_ends_with_the_time_that_passes_or_with_its_expedition():
    game = ruled({"on": "camp", "then": "delay 3"})
    game.start_expedition()
    game.camp(rolls=QUIET)
    game.pass_time(1)
    assert game.state.delay == 2
    game.end_expedition()
    assert game.state.delay == 0


def test_a_rule_can_name_a_trait_that_was_given_in_play():
    game = make_game()
    game.update_member("Wren", traits="swimmer")
    game.add_rule(on="camp", who="swimmer", then="harm 1")
    game.camp(rolls=QUIET)
    assert list(game.party.hp) == [7, 2]
    game.undo_edit()
    assert "swimmer" not in game.world.config.traits


def test_the_gazetteer_prints_each_variant_of_a_table(tmp_path):
    owl = {"roll": "1-4", "result": "An owl", "when": "night", "then": "harm 1", "uses": 2}
    game = make_game(tables=wilds({"roll": "1-6", "result": "A hare"}, owl))
    page = game.export_gazetteer(tmp_path / "key.html").read_text(encoding="utf-8")
    day, night = page.split("wilds, when night <small>d4")
    assert ("A hare" in day, "An owl" in day) == (True, False)
    assert "An owl <i>Then: lose 1 HP.</i> <i>Uses: 2.</i>" in night


def test_a_new_terrain_can_t_take_over_a_word_that_a_rule_reads():
    game = ruled(
        {"on": "camp", "when": "old_fen", "then": "gain 1 rations"},
        regions=[{"name": "Old Fen", "centre": "0505"}],
    )
    with pytest.raises(hexnb.WorldError, match="reads “old_fen” as the region"):
        game.class_terrain("old fen", like="swamp")
    game.class_terrain("new fen", like="swamp")


def with_slain_dragon():
    rows = wilds(
        {"roll": "1", "result": "The dragon", "uses": 1}, {"roll": "2", "result": "A hare"}
    )
    game = make_game(tables=rows)
    game.force_encounter(rolls={"table": 1})
    game.resolve("fought")
    return game


def first_entry_after_writing(game, words, uses=1):
    rows = {"roll": [1, 2], "result": [words, "A hare"], "uses": [uses, None]}
    game.set_table("wilds", pd.DataFrame(rows))
    met = game.force_encounter(rolls={"table": 1}).encounter
    game.dismiss_encounter()
    return met.result


def test_a_used_up_entry_stays_so_however_often_it_is_reworded():
    game = with_slain_dragon()
    for words in "The dragonn", "An old dragonn, asleep", "An old dragonn, asleep", "The dragon":
        assert first_entry_after_writing(game, words) == "A hare"
    assert "“The dragonn” keeps the 1 use of “The dragon”." in game.log.text.str.cat()


@pytest.mark.parametrize(("words", "uses"), [("A lich", 1), ("The dragon's mate", 2)])
def test_a_used_up_entry_gives_way_to_another_or_to_more_uses(words, uses):
    assert first_entry_after_writing(with_slain_dragon(), words, uses) == words


def test_a_rule_can_tell_a_column_of_text_or_a_large_number():
    party = [{"name": "Wren", "class": "Thief"}, {"name": "Osk", "class": "Cleric"}]
    game = ruled({"on": "camp", "then": 'tell "{class} find {1500000} gp."'}, party=party)
    assert "cleric and thief find 1500000 gp." in str(game.camp(rolls=QUIET))


@pytest.mark.parametrize("column", ["then", "otherwise"])
def test_a_repaint_is_marked_wherever_a_rule_can_make_the_party_veer(column):
    rule = {"rule": "navigation", "on": "travel", "when": "swamp", "dice": "d6", "hit": "1"}
    game = make_game(rules="three-watch")
    game.update_rule(**rule | {"then": 'tell "On course."'} | {column: "veer"})
    game.travel("N", rolls=QUIET)
    game.paint("0505", "forest")
    assert [each.was for each in game.journal.now.prep.repaints] == ["plains"]
