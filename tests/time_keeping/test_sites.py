import pytest

import hexnb
from hexnb.dice import RollNeeded
from hexnb.world.stock import PROCEDURES
from tests.worlds import make_game

CRYPT = {"hex": "0505", "name": "Crypt", "visibility": "overt", "dark": "yes"}
QUIET = {"wandering": 6}


def inside(feature=CRYPT, **options):
    game = make_game(features=[feature], **options)
    game.enter_site("Crypt")
    return game


def spent(game, supply):
    rows = game.resources
    return -rows.change[(rows.resource == supply) & (rows.change < 0)].sum()


@pytest.mark.parametrize("rules", PROCEDURES)
def test_a_day_of_turns_is_a_day_of_watches_with_only_its_own_torches_and_checks(rules):
    factions = [{"name": "Cult", "hex": "0101", "clock": 1}]
    game = inside(rules=rules, settings={"torches": 50, "wood": 0}, factions=factions)
    outside = make_game(rules=rules)
    outside.pass_time(days=1)
    for _ in range(144):
        game.pass_turn(rolls=QUIET)
    assert (game.day, game.state.watch, game.site_clock.minutes) == (2, 0, 1440)
    # Cairn's parties eat only in camp, and pay for a night without one.
    assert (spent(game, "torches"), spent(game, "rations")) == (24, 0 if rules == "cairn" else 2)
    assert bool(game.state.out[0].condition("deprived")) == (rules == "cairn")
    names = [fact.event.name for fact in game.journal.facts(hexnb.rules.events.Rolled)]
    assert names.count("wandering") == 72
    assert not {"encounter", "event", "navigation"} & set(names)
    assert game.state.weather == outside.state.weather
    assert len(game.prompts) == 1


def test_the_last_torch_leaves_the_party_in_the_dark():
    game = inside(settings={"torches": 1})
    assert "There is no light" in str(game.pass_turn(20, rolls=QUIET))
    game.pass_turn(2, rolls=QUIET)
    assert game.turns.light.tolist() == ["lit", *["burning"] * 5, *["none"] * 3]
    assert (game.resources.shortfall > 0).sum() == 1


def test_torches_may_be_a_usage_die_or_not_counted_or_not_needed():
    game = inside(supplies=[{"supply": "torches", "die": "yes"}], settings={"torches": 8})
    game.pass_turn(7, rolls=QUIET | {"usage": [5, 1]})
    assert game.state.supplies["torches"] == 6
    game = inside(settings={"site_light": "oil"})
    game.pass_turn(rolls=QUIET)
    assert (game.site_clock.light, game.site_clock.torches, game.state.lacks) == (5, None, ())
    game = inside()
    game.use_torches(False)
    game.pass_turn(7, rolls=QUIET)
    assert spent(game, "torches") == 0


@pytest.mark.parametrize("rules", PROCEDURES)
def test_the_torch_that_going_there_cost_is_the_first_to_burn(rules):
    game = make_game(features=[CRYPT], rules=rules)
    game.explore(go_to="Crypt", rolls={"encounter": 6, "event": 6})
    game.enter_site()
    game.pass_turn(6, rolls=QUIET)
    assert spent(game, "torches") == 1


@pytest.mark.parametrize(
    ("feature", "name", "table"),
    [(CRYPT, "crypt", "crypt"), (CRYPT | {"Table": "dead"}, "dead", "dead"), (CRYPT, "x", "wilds")],
)
def test_a_check_opens_an_encounter_from_the_sites_table_or_the_hexs(feature, name, table):
    game = inside(feature, tables=[{"table": name, "roll": "1", "result": "3 ghouls"}])
    game.pass_turn(9, rolls={"wandering": 1})
    assert (game.site_clock.turns, game.open_encounter.table) == (2, table)
    with pytest.raises(hexnb.RuleError, match="encounter is open"):
        game.pass_turn()
    game.resolve("fled")
    assert game.site_clock.turns_to_check == 2


def test_leaving_keeps_the_minutes_and_shifts_no_die_of_the_wilderness():
    game, other = inside(), make_game(features=[CRYPT])
    for _ in range(30):
        game.pass_turn()
        if game.open_encounter:
            game.resolve("avoided")
    assert len({f.event.value for f in game.journal.facts(hexnb.rules.events.Rolled)}) > 3
    game.leave_site()
    assert str(game.hunt()) == str(other.hunt())
    game.enter_site()
    assert (game.site_clock.turns, game.site_clock.turns_to_watch) == (0, 6)


def test_turns_take_real_dice_and_survive_undo_reload_and_a_rerun(tmp_path):
    game = inside(path=tmp_path / "a.hexnb")
    game.act("pass_turn", ask=True)
    with pytest.raises(RollNeeded, match="Wandering"):
        game.act("pass_turn", ask=True)
    for _ in range(40):
        game.pass_turn(rolls=QUIET)
    game.undo()
    state = game.state
    game.close()
    game = hexnb.Campaign.open(tmp_path / "a.hexnb")
    assert (game.state, game.site_clock.turns, game.watch) == (state, 40, "afternoon")
    assert hexnb.rerun(game).turns.equals(game.turns)
    assert spent(hexnb.rerun(game, settings={"site_torch_turns": 20}), "torches") == 2


def test_a_watch_that_a_question_holds_up_still_rolls_nothing_of_the_wilderness():
    game = inside(settings={"torches": 9})
    game.add_rule(id="thirst", on="watch", then='ask "Drink?" ("Yes": spend 1 rations | "No":)')
    game.add_rule(id="prowlers", on="watch", stage="end", then="encounter")
    game.pass_turn(99, rolls=QUIET)
    game.answer("Yes")
    assert (game.site_clock.turns, game.open_encounter, spent(game, "rations")) == (36, None, 1)
