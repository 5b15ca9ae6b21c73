"""Rules as rows: when they apply, what their effects do, and how they are edited."""

import pandas as pd
import pytest

import hexnb
from hexnb.dice import RollNeeded
from tests.rules.scenes import (
    QUIET,
    RULESETS,
    feature,
    names,
    pc,
    refused,
    road,
    sleep,
    step,
    three,
)
from tests.worlds import make_game, make_world

FEVER = {"on": "move", "when": "swamp", "roll": "fever", "dice": "d6", "hit": "1"}


def ruled(*rules, terrain="plains", under="four-watch", **sheets):
    game = make_game(terrain, rules=under, **sheets)
    for rule in rules:
        game.add_rule(**rule)
    return game


@pytest.mark.parametrize("rules", RULESETS)
@pytest.mark.parametrize(("face", "left"), [(1, 18), (2, 20)])
def test_a_rule_takes_real_dice_by_its_roll_s_name(rules, face, left):
    game = ruled(FEVER | {"then": "spend 2 rations"}, under=rules, at={"0504": "swamp"})
    assert "fever" not in names(step(game.copy(), "S"))
    report = step(game, "N", fever=face)
    assert f"Fever, d6: spend 2 rations on 1. Rolled {face}" in repr(report)
    assert game.supplies["rations"] == left


def test_the_console_is_asked_for_a_rule_s_die():
    game = ruled(FEVER | {"then": "harm 1"}, terrain="swamp")
    with pytest.raises(RollNeeded, match="Fever"):
        game.act("move", direction="N", rolls=QUIET, ask=True)


def test_adding_changing_and_removing_a_rule_are_each_one_edit(tmp_path):
    game = make_game("swamp", path=tmp_path / "game.hexnb")
    stock = game.procedure
    game.add_rule(**FEVER, then="add 1 fever")
    id = game.procedure.id.iloc[-1]
    game.update_rule(id, hit="1-6")
    step(game, "N")
    game.remove_rule("navigation")
    game.update_rule("night food", then="spend 1 rations")
    assert "navigation" not in names(game.move())
    assert list(game.party.fever) == [2, 2]
    with hexnb.Campaign.open(game.path) as reopened:
        assert reopened.procedure.equals(game.procedure)
    assert list(game.procedure.id[:2]) == ["haven", "night food"]
    for _ in range(4):
        game.undo_edit()
    assert game.procedure.equals(stock)
    assert list(game.party.fever) == [2, 2]
    game.close()


@pytest.mark.parametrize("rules", RULESETS)
def test_any_supply_has_its_own_upkeep_and_lack(rules):
    water = {"on": "night", "when": "desert", "then": "spend eaters water"}
    thirst = {"on": "dawn", "when": "no_water", "then": "harm 1"}
    game = ruled(water, thirst, terrain="desert", under=rules)
    game.change_supplies(water=3)
    assert game.nights_left["water"] == 1
    sleep(game)
    assert (game.supplies["water"], game.party.hp["Wren"]) == (1, 8)
    sleep(game)
    assert (game.state.lacks, game.party.hp["Wren"]) == (("no water",), 7)
    assert game.player_view().known.lacks == ("no water",)


@pytest.mark.parametrize("rules", ["four-watch", "5e"])
def test_a_supply_s_row_keeps_what_it_leaves_blank(rules):
    supplies = [{"supply": "rations", "start": 1}, {"supply": "torches", "lack": "benighted"}]
    sheets = {"hexes": [{"hex": "0101", "terrain": "plains"}], "supplies": supplies}
    world = hexnb.World.from_frames(**{name: pd.DataFrame(rows) for name, rows in sheets.items()})
    game = hexnb.Campaign.create(None, world, rules=rules)
    assert (game.supplies["rations"], game.supplies["torches"]) == (1, 6)
    assert [game.rules.lack_of(name) for name in ("rations", "torches")] == ["hungry", "benighted"]
    assert game.rules.amount_of(1, "rations") == "1 ration"


def test_the_dawn_s_rules_wait_for_the_night_s_encounter():
    hunger = {"on": "dawn", "when": "hungry", "then": "harm 1"}
    game = ruled(hunger, under="three-watch", settings={"rations": 0})
    sleep(game, event=1)
    assert (game.day, game.party.hp["Wren"]) == (2, 8)
    game.resolve("avoided")
    assert game.party.hp["Wren"] == 7


def test_a_rule_with_who_is_rolled_for_each():
    save = {"on": "camp", "who": "pc and hp < 8", "roll": "save", "dice": "d20", "hit": ">= hp + 8"}
    party = [pc("Wren", 5), pc("Osk", 2), {"name": "Mule", "kind": "mount"}]
    game = ruled(save | {"otherwise": "add 1d4 fever"}, party=party)
    report = game.camp(rolls=QUIET | {"save": [12, 10], "amount": 3})
    assert "Save, d20: for Wren, nothing on 13–20. Rolled 12: add 1d4 fever" in repr(report)
    assert list(game.party.fever) == [3, 0, 0]


def test_a_delay_takes_the_next_watches_of_travel():
    game = ruled({"on": "enter", "when": "hills", "then": "delay 1"}, under="three-watch")
    game.paint("0504", "hills")
    step(game, "N")
    assert (game.hex, game.state.delay) == ("0504", 1)
    assert "held up" in repr(step(game, "N"))
    sleep(game)
    step(game, "N")
    assert (game.hex, game.state.delay) == ("0503", 0)


def test_a_rule_can_refuse_an_action_before_any_die():
    game = ruled({"on": "move", "when": "evening", "then": 'refuse "Too late in the {watch}."'})
    game.pass_time(2)
    assert game.actions[0].refusal == "Too late in the evening."
    with refused(game, "Too late"):
        game.move("N")


def test_a_question_blocks_the_next_watch_until_it_is_answered():
    ask = 'ask "Push on?" ("Yes": add 1 fatigue; harm 1 | "No": delay 1)'
    game = ruled({"on": "camp", "who": "hp > 2", "then": ask})
    game.camp(rolls=QUIET)
    with refused(game, "Answer it first: Push on?"):
        game.camp()
    with refused(game, "Choose from Yes or No"):
        game.answer("perhaps")
    yes, _ = game.prompts[0].choices
    game.act(yes.name, **yes.params)
    assert (list(game.party.fatigue), list(game.party.hp), game.prompts) == ([1, 0], [7, 2], [])
    game.undo()
    game.answer("no")
    assert game.state.delay == 1


def test_two_encounters_in_a_watch_queue_and_the_watch_ends_after_both():
    ghosts = [{"table": "ghosts", "roll": "1", "result": "A ghost"}]
    game = ruled({"on": "night", "then": "encounter [ghosts]"}, under="three-watch", tables=ghosts)
    sleep(game, event=1)
    game.resolve("avoided")
    assert (game.open_encounter.result, game.open_encounter.watch) == ("A ghost", "night")
    assert game.supplies["rations"] == 20
    game.resolve("fought")
    assert (game.open_encounter, game.supplies["rations"]) == (None, 18)
    assert list(game.encounters.outcome) == ["avoided", "fought"]


def test_a_counter_is_set_at_every_dawn_even_in_downtime():
    game = ruled({"on": "dawn", "then": "set days_out to days_out + 1; harm 1"})
    sleep(game)
    game.downtime(3)
    assert (game.state.counters, game.party.hp["Wren"]) == ({"days out": 4}, 7)


def test_night_rules_hold_on_the_road_too():
    water = {"on": "night", "then": "spend 1 water"}
    game = ruled(water, paths=[road("0505-0504")], settings={"supplies.water": 3})
    game.place("0504")
    game.fast_travel("0505", rolls=QUIET)
    assert game.supplies["water"] == 2


def test_a_rule_s_roll_and_words_never_reach_players():
    rule = {"on": "camp", "roll": "xyzzy", "dice": "d1", "hit": "1", "notes": "xyzzy"}
    game = ruled(rule | {"id": "xyzzy", "then": 'spend 1 rations; tell "xyzzy"; set xyzzy to 1'})
    game.camp(rolls=QUIET)
    assert b"xyzzy" not in game.player_view().to_json()
    assert game.player_view().resources.reason.iloc[-1] == "camp"


def wilds(*rows):
    return [{"table": "wilds", **row} for row in rows]


@pytest.mark.parametrize(
    ("when", "change"),
    [
        ("night", lambda game: game.pass_time(3)),
        ("summer", lambda game: game.downtime(90)),
        ("forest", lambda game: game.paint("0505", "forest")),
        ("road", lambda game: game.draw_road("0505", "0504")),
        ("storm", lambda game: game.pass_time(days=1, rolls={"weather": 2})),
    ],
)
def test_a_table_has_a_variant_for_any_context(when, change):
    tables = wilds(
        {"roll": "1", "result": "A hare"}, {"roll": "1", "result": "A bat", "when": when}
    )
    tables += [{"table": "weather", "roll": "1", "result": "Calm", "dice": "d2"}]
    tables += [{"table": "weather", "roll": "2", "result": "A storm"}]
    game = hexnb.Campaign.create(None, make_world(tables=tables), seed=1, rolls={"weather": 1})
    assert game.copy().force_encounter().encounter.result == "A hare"
    change(game)
    assert game.force_encounter().encounter.result == "A bat"


def test_a_night_s_encounter_is_rerolled_on_the_night_s_table():
    rows = {"roll": "1", "result": "A hare"}, {"roll": "1", "result": "A bat", "when": "night"}
    game = make_game(tables=wilds(*rows))
    sleep(game, encounter=1)
    assert (game.watch, game.reroll_encounter().encounter.result) == ("morning", "A bat")


@pytest.mark.parametrize(
    ("ending", "spent"), [("fought", True), ("avoided", True), ("omen", False), ("dismiss", False)]
)
def test_an_entry_s_effects_and_uses_count_when_its_encounter_ends(ending, spent):
    dragon = {"roll": "1", "result": "The dragon", "uses": 1, "then": "spend 5 rations"}
    game = make_game(tables=wilds(dragon, {"roll": "2", "result": "A hare"}))
    game.camp(rolls={"encounter": 1, "table": 1})
    assert game.supplies["rations"] == 20
    game.dismiss_encounter() if ending == "dismiss" else game.resolve(ending)
    assert game.supplies["rations"] == 20 - 5 * spent
    again = game.camp(rolls={"encounter": 1, "table": 1}).encounter
    assert again.result == ("A hare" if spent else "The dragon")


def test_a_table_whose_entries_are_all_used_up_gives_no_encounter():
    game = make_game(tables=wilds({"roll": "1", "result": "The dragon", "uses": 1}))
    game.force_encounter()
    game.resolve("fought")
    assert "used up" in repr(game.camp(rolls={"encounter": 1}))
    assert game.open_encounter is None


def test_a_hazard_s_effects_are_carried_out_at_once():
    hazards = [{"table": "hazards", "roll": "1", "result": "Mud", "then": "harm 1; delay 1"}]
    game = three(tables=hazards)
    step(game, "N", event=2)
    assert (game.party.hp["Wren"], game.state.delay) == (7, 1)


def test_a_hex_s_own_encounter_chance_comes_before_its_region_s():
    regions = [{"name": "Fen", "centre": "0505", "encounter_chance": 3}]
    game = make_game(at={"0504": {"Encounter chance": 0}}, regions=regions)
    thresholds = [r.threshold for r in (*game.camp(rolls=QUIET).rolls, step(game, "N").rolls[0])]
    assert thresholds == [3, 0]


def test_a_usage_die_shrinks_on_a_one_or_two():
    oil = [{"supply": "oil", "start": 6, "die": "yes", "lack": "in the dark"}]
    game = ruled({"on": "camp", "then": "spend 1 oil"}, supplies=oil, features=[feature("Mill")])
    for face, sides in (3, 6), (2, 4), (1, 0):
        game.camp(rolls=QUIET | {"usage": face})
        assert game.supplies["oil"] == sides
    game.pass_time(1)
    assert "In the dark." in repr(game.camp(rolls=QUIET))


def test_a_campaign_keeps_the_procedure_that_it_began_with(tmp_path, monkeypatch):
    make_game(path=tmp_path / "game.hexnb").close()
    stock = hexnb.world.stock_procedure("four-watch")
    cold = hexnb.World.from_frames(
        hexes=make_world().hexes, rules=hexnb.Campaign.create(None, make_world()).procedure[["id"]]
    )
    later = stock.changed("four-watch", {"rules": cold.own.rules})
    assert not later.rules
    monkeypatch.setattr(hexnb.world.procedure, "_stock_procedure", lambda _: later)
    hexnb.world.procedure.procedure_from_json.cache_clear()
    with hexnb.Campaign.open(tmp_path / "game.hexnb") as game:
        game.pass_time(3)
        game.night_camp(rolls={"encounter": 6})
        assert game.supplies["rations"] == 18
    hexnb.world.procedure.procedure_from_json.cache_clear()


def test_a_world_s_rules_must_fit_the_procedure_that_it_is_played_under():
    rules = [{"on": "supply", "then": "gain 1 wood"}]
    with pytest.raises(hexnb.WorldError, match="name theirs in the setting “procedure”"):
        make_world(rules=rules)
    world = make_world(rules=rules, settings={"procedure": "three-watch"})
    assert hexnb.Campaign.create(None, world).rules.name == "three-watch"
    with pytest.raises(hexnb.WorldError, match=r"under four-watch.*“supply” is no action"):
        hexnb.Campaign.create(None, world, "four-watch")


def test_the_watches_of_a_campaign_are_fixed():
    with refused(game := make_game(), "fixed once"):
        game.set_setting("watches", "day night")


def test_a_usage_die_can_only_be_a_real_die():
    game = make_game(supplies=[{"supply": "oil", "start": 8, "die": "yes"}])
    with refused(game, "usage die: make it 0, 4, 6, 8, 10, 12 or 20, not 7"):
        game.change_supplies(oil=-1)
    game.change_supplies(oil=-2)
    assert game.supplies["oil"] == 6


def test_an_untired_party_is_asked_whether_a_night_at_a_place_is_a_full_rest():
    game = make_game(rules="three-watch")
    game.pass_time(2)
    (interact,) = (action for action in game.actions if action.name == "interact")
    assert {choice.params["rested"] for choice in interact.choices} == {True, False}


@pytest.mark.parametrize("stage", ["main", "end"])
def test_the_dawn_waits_for_the_night_s_question(stage):
    ask = 'ask "Drink?" ("Yes": add 1 drunk if night | "No":)'
    game = ruled(
        {"on": "night", "stage": stage, "then": ask},
        {"on": "dawn", "when": "drunk", "then": "spend 7 rations"},
    )
    odds = game.forecast(["0504", "0503", "0502", "0501"])
    sleep(game)
    assert game.supplies["rations"] == 18
    with refused(game, "Answer it first"):
        game.pass_time(1)
    game.answer("Yes")
    assert game.supplies["rations"] == 11
    assert list(game.log.day[game.log.action == "answer"]) == [1]
    assert (game.resources.day.iloc[-1], game.state.unfinished) == (2, None)
    assert odds.rations_for(0.5) >= 9


def test_an_entry_s_effects_see_the_watch_of_their_encounter():
    game = make_game(tables=wilds({"roll": "1", "result": "A bat", "then": "harm 1 if night"}))
    sleep(game, encounter=1)
    game.resolve("avoided")
    assert list(game.party.hp) == [7, 1]


def test_the_weather_s_effects_come_after_the_night_s_last_rules():
    sleet = [{"table": "weather", "roll": "1", "result": "Sleet", "then": "add 1 chill"}]
    game = ruled({"on": "night", "stage": "end", "then": "clear chill"}, tables=sleet)
    sleep(game, encounter=1)
    game.resolve("avoided")
    assert list(game.party.chill) == [1, 1]
