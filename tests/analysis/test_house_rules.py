"""A forecast never ignores a rule: it is exact where it can be, and says where it isn't."""

import pytest

import hexnb
from hexnb import RuleError
from hexnb.analysis import chain, check, ground
from hexnb.analysis.stepper import Stepper
from hexnb.world import stock
from hexnb.world.vocabulary import BUILT_IN
from tests.worlds import PARTY, make_game, make_world

NORTH = ["0504", "0503", "0502", "0501"]
THERE_AND_BACK = ["0504", "0505"] * 5
GUIDED = [PARTY[0] | {"traits": "guide"}, PARTY[1]]


def near(value):
    return pytest.approx(value, abs=1e-11)


def with_rules(*rules, terrain="plains", **world):
    game = make_game(terrain, **world)
    for rule in rules:
        game.add_rule(**rule)
    return game


def test_a_cost_on_the_move_counts():
    leeches = {"on": "move", "when": "swamp", "dice": "d6", "hit": "1", "then": "spend 2 rations"}
    game = with_rules(leeches, at={"0504": "swamp"}, party=GUIDED, settings={"rations": 3})
    odds = game.forecast(["0504"])
    assert odds.exact
    assert odds.mean_costs["rations"] == near(1)
    assert odds.p_hungry == near(3 * (1 / 6) ** 2 * (5 / 6) + (1 / 6) ** 3)
    assert (odds.rations_for(0.99), odds.rations_for(1)) == (4, 6)


def test_any_supply_has_its_own_odds_and_columns():
    thirst = {"on": "night", "when": "desert", "then": "spend eaters water"}
    supplies = [{"supply": "water", "start": 3, "lack": "thirsty"}]
    game = with_rules(thirst, terrain="desert", party=GUIDED, supplies=supplies)
    odds, trips = game.forecast(NORTH), game.simulate(NORTH, 5)
    nights = odds.mean_days - 1
    assert odds.exact
    assert (odds.p_thirsty, odds.lacks["thirsty"], odds.measures()["p_thirsty"]) == (near(1),) * 3
    assert (odds.water_for(0.95), odds.mean_costs["water"]) == (near(2 * nights),) * 2
    assert trips.thirsty.all()
    assert not trips.water.any()
    assert "Thirsty: 100%" in repr(odds)
    with pytest.raises(AttributeError, match="Did you mean “p_thirsty”"):
        _ = odds.p_thirst


def test_a_condition_counts_once_a_rule_reads_it():
    fever = {"on": "move", "when": "not fever", "dice": "d6", "hit": "1", "then": "add 1 fever"}
    game = with_rules(fever, settings={"encounter_chance": 0})
    assert game.forecast(NORTH[:2]).conditions["fever"] == near(2 * 11 / 36)
    game.add_rule(on="move", when="fever", then="encounter")
    odds = game.forecast(NORTH[:2])
    assert odds.exact
    assert odds.mean_encounters == near(1 / 6 + 11 / 36)


def test_a_condition_that_no_rule_reads_is_counted():
    fever = {"on": "move", "who": "pc", "dice": "d6", "hit": "1", "then": "add 2 fever"}
    assert with_rules(fever).forecast(NORTH).conditions == {"fever": near(4 * 2 * 2 / 6)}


def test_an_effects_own_if_is_tested_for_each_member_of_who():
    game = with_rules({"on": "move", "who": "pc", "then": "add 1 fever if hp > 5"})
    game.move("N", rolls={"encounter": 6})
    assert [member.condition("fever") for member in game.state.out] == [1, 0]


def test_a_step_that_no_watch_can_take_is_explained():
    travel = {"action": "travel", "kind": "travel", "use": "travel", "distance": "0.5"}
    with pytest.raises(RuleError, match=r"can't get across 0504.*\+ carried"):
        make_game(rules="three-watch", actions=[travel]).forecast(NORTH)


def test_hunger_that_slows_the_party_is_exact():
    game = with_rules({"on": "dawn", "when": "hungry", "then": "delay 1"}, settings={"rations": 2})
    # Three hexes a day until the second night, and then two.
    assert game.forecast(THERE_AND_BACK).days.to_dict() == {4: near(1)}
    assert game.forecast([*THERE_AND_BACK, "0504"]).days.to_dict() == {5: near(1)}
    assert set(game.simulate([*THERE_AND_BACK, "0504"], 20).days) == {5}


@pytest.mark.parametrize(
    ("when", "met"), [("morning", 2), ("not night", 4), ("day_number == 2", 1), ("spring", 5)]
)
def test_a_rule_may_read_the_time(when, met):
    rule = {"on": "watch", "when": when, "then": "encounter"}
    odds = with_rules(rule, settings={"encounter_chance": 0, "night_bonus": 0}).forecast(NORTH)
    assert odds.exact
    assert odds.mean_encounters == near(met)


def test_encounters_follow_the_variant_of_the_table():
    tables = [
        {"table": "wilds", "roll": "1", "result": "Owls", "when": "night"},
        {"table": "wilds", "roll": "1", "result": "Larks"},
    ]
    met = make_game(tables=tables).forecast(NORTH).encounters.set_index("result").expected
    assert met.to_dict() == {"Larks": near(4 / 6), "Owls": near(2 / 6)}


def test_an_entry_with_one_use_is_met_once_at_most():
    tables = [
        {"table": "wilds", "roll": "1", "result": "Dragon", "uses": 1, "then": "spend 1 wood"},
        {"table": "wilds", "roll": "2", "result": "Deer"},
    ]
    odds = make_game(tables=tables, settings={"encounter_chance": 6}).forecast(NORTH[:3])
    assert odds.exact
    assert odds.encounters.set_index("result").expected["Dragon"] == near(7 / 8)
    assert odds.mean_costs["wood"] == near(7 / 8)


def test_the_party_waits_while_a_rule_refuses_travel():
    game = with_rules({"on": "move", "when": "afternoon", "then": 'refuse "Too hot."'})
    assert game.forecast(NORTH[:3]).days.to_dict() == {2: near(1)}
    game.move("N", rolls={"encounter": 6})
    assert game.plan(NORTH[1:]).next_action(game.state, 0).name == "camp"


def test_a_question_gets_its_first_answer():
    toll = 'ask "Pay?" ("Yes": spend 1 rations | "No": delay 5)'
    game = with_rules({"on": "move", "then": toll})
    assert game.forecast(NORTH[:2]).mean_costs["rations"] == near(2)
    game.move("N", rolls={"encounter": 6})
    assert game.plan("0503").next_action(game.state, 0) == ("answer", {"answer": "Yes"})
    assert set(game.simulate("0503", 3).rations) == {18}


def test_a_usage_die_is_exact():
    supplies = [{"supply": "oil", "start": 4, "die": True}]
    game = with_rules({"on": "move", "then": "spend 1 oil"}, supplies=supplies)
    odds = game.forecast(NORTH[:3])
    assert odds.exact
    assert odds.p_no_oil == near(3 / 4)
    assert odds.oil_for(1) == 8
    assert set(game.simulate(NORTH[:3], 200, seed=1).oil) == {0, 4}


def test_no_amount_is_enough_for_what_is_never_spent():
    with pytest.raises(RuleError, match="No amount of wood"):
        make_game().forecast(NORTH, fire="none").wood_for(0.5)


def test_rules_that_feed_back_richly_are_sampled_and_say_so():
    game = with_rules(
        {"on": "move", "who": "pc", "dice": "d6", "hit": "1-3", "then": "add d6 strain"},
        {"on": "move", "dice": "d20", "hit": "<= min(total(strain) / 4, 10)", "then": "lost"},
    )
    odds = game.forecast(NORTH)
    assert not odds.exact
    assert f"Sampled: from {odds.trips:,} trips, so not exact: days ±" in repr(odds)
    assert odds.days.equals(game.forecast(NORTH).days)
    assert 0 < odds.errors["mean_days"] < 0.1
    assert game.routes("0501").fastest.estimated


def test_the_exact_attempt_ends_early_once_states_pile_up():
    game = with_rules(
        {"on": "move", "dice": "d6", "hit": "1", "then": "add 1 strain"},
        {"on": "move", "dice": "d6", "hit": "<= min(strain, 3)", "then": "lost"},
        {"on": "move", "then": "spend d6 rations"},
    )
    stepper = Stepper(game.plan(NORTH))
    with pytest.raises(chain.TooLargeError):
        chain.Chain(stepper, game.state.supplies)
    assert len(stepper.party_states) < chain.MAX_PARTY_STATES


def test_a_sample_agrees_with_the_exact_odds_within_its_error(monkeypatch):
    weak = {"on": "move", "when": "hungry", "dice": "d6", "hit": "1-2", "then": "lost"}
    game = with_rules(weak, terrain="forest", settings={"rations": 4, "lost": "veer"})
    policy = {"forage": "rations", "hunt_below": 1}
    exact = game.forecast(NORTH, **policy)
    monkeypatch.setattr(chain, "MAX_NODES", 3)
    sampled = game.forecast(NORTH, **policy)
    assert (exact.exact, sampled.exact) == (True, False)
    for name, error in sampled.errors.items():
        assert abs(getattr(sampled, name) - getattr(exact, name)) <= 4 * error + 1e-9, name
    assert abs(sampled.rations_for(0.8) - exact.rations_for(0.8)) <= 1
    assert abs(sampled.wood_for(0.8) - exact.wood_for(0.8)) <= 3


def test_a_sample_finds_the_supplies_needed(monkeypatch):
    game = make_game("swamp")
    exact = game.forecast(NORTH, forage="rations").rations_for(0.9)
    monkeypatch.setattr(chain, "MAX_NODES", 3)
    assert abs(game.forecast(NORTH, forage="rations").rations_for(0.9) - exact) <= 1


@pytest.mark.parametrize("rules", stock.PROCEDURES)
def test_every_stock_procedure_has_routes_odds_and_trips(rules):
    game = hexnb.Campaign.create(None, hexnb.sample_world(), rules, seed=1)
    way = game.routes("0508").fastest
    odds, trips = game.forecast(way), game.simulate(way, 4000, seed=1)
    error = trips.days.sem() + odds.errors["mean_days"]
    assert abs(trips.days.mean() - odds.mean_days) <= 4 * error + 1e-9
    assert list(trips)[-len(game.rules.supplies) :] == list(game.rules.supplies)


def test_a_route_feels_barriers_trails_and_a_hexs_own_danger():
    def way(kind="fastest", **world):
        return getattr(make_game(**world).routes("0503"), kind).hexes

    assert way() == ("0504", "0503")
    assert way(barriers=[{"kind": "cliff", "hexes": "0504-0503"}])[-2] != "0504"
    assert way(barriers=[{"kind": "river", "hexes": "0505-0504", "cost": 3}])[0] != "0504"
    assert "0504" not in way("safest", at={"0504": {"encounter_chance": 6}})
    trail = [{"kind": "trail", "hexes": "0505-0604-0603-0503"}]
    lost = {"lost_moderate": 3}
    assert way(terrain="forest", paths=trail, settings=lost) == ("0604", "0603", "0503")


def test_a_route_feels_a_rule_that_names_a_region():
    game = make_game(at={"0504": {"region": "Mire"}})
    game.add_rule(on="move", when="mire", dice="d6", hit="1-5", then="lost")
    assert "0504" not in game.routes("0503").fastest.hexes


def test_a_table_that_a_rule_or_an_entry_rolls_on_is_used():
    tables = [
        {"table": "omens", "roll": "1", "result": "A crow", "then": "encounter [ghosts]"},
        {"table": "ghosts", "roll": "1", "result": "A wraith"},
    ]
    assert list(check(make_world(tables=tables)).subject) == ["omens", "ghosts"]
    assert with_rules({"on": "dawn", "then": "roll [omens]"}, tables=tables).check().empty


def test_every_built_in_word_is_in_what_tells_steps_apart():
    """A new word has to be put in a node, a kind of ground or a key, and then listed here."""
    constant = {"hex_miles", "walking_miles"}
    of_time = {"night", "watch", "watches_left", "day_number", "season"}
    of_features = {"sheltered", "haven", "dark", "visiting"}
    of_step = {"barrier", "part_way", "arriving", "carried", "straight", "left"}
    of_memory = {"on_journey", "means", "encumbered", "fought"}
    assert (
        set(BUILT_IN) == ground.HEX_WORDS | constant | of_time | of_features | of_step | of_memory
    )
