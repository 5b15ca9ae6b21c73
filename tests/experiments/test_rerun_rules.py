"""Re-runs with house rules, and under rules that aren't the campaign's."""

import pytest

import hexnb
from hexnb.experiments.replay import decisions
from hexnb.rules.events import GotLost, PartyMoved
from tests.experiments.test_rerun import assert_same, sample, walk, wander
from tests.worlds import make_game

CALM = {"encounter_chance": 0, "night_bonus": 0, "lost_clear": 0}
TOLL = 'ask "Pay the toll?" ("Pay": spend 1 rations | "Refuse": add 1 fever)'


def test_house_rules_questions_and_queued_encounters_are_reproduced():
    game = hexnb.Campaign.create(None, hexnb.sample_world(), seed=2)
    game.add_rule(on="move", dice="d6", hit="1-2", then="encounter; encounter")
    game.add_rule(on="enter", then=TOLL)
    wander(game, 40)
    again = hexnb.rerun(game)
    assert {"answer", "resolve"} <= {entry.action for entry in game.journal.entries()}
    assert again.journal.entries() == game.journal.entries()
    assert again.departures.empty
    slower = hexnb.rerun(game, settings={"watches_clear": 3})
    assert slower.hex == game.hex
    assert_same(slower, hexnb.rerun(slower))


def test_an_answer_is_repeated_a_new_question_gets_its_first_and_a_gone_one_is_skipped():
    game = make_game(settings=CALM)
    game.add_rule(id="toll", on="enter", then=TOLL)
    game.move("N")
    game.answer("Refuse")
    game.camp()
    draft = hexnb.Draft(game)
    draft.add_rule(on="move", stage="start", then='ask "Sing?" ("Yes": gain 1 wood | "No": harm 1)')
    again = draft.rerun()
    answers = [e.params["answer"] for e in again.journal.entries() if e.action == "answer"]
    assert answers == ["Yes", "Refuse"]
    draft.discard()
    draft.remove_rule("toll")
    assert list(draft.rerun().departures["why"]) == ["This time nothing asks: Pay the toll?"]


@pytest.mark.parametrize(
    ("was", "now"),
    [
        ("four-watch", "classic"),
        ("three-watch", "cairn"),
        ("classic", "5e"),
        ("cairn", "four-watch"),
        ("5e", "three-watch"),
    ],
)
def test_under_another_procedure_the_party_keeps_to_its_itinerary(was, now, tmp_path):
    game = sample(was)
    again = hexnb.rerun(game, rules=now, path=tmp_path / "again.hexnb")
    assert again.rules.name == now
    meant = (
        d.after.cell
        for d in decisions(game.journal)
        if d.led_to(PartyMoved) and not d.led_to(GotLost)
    )
    assert set(meant) <= {entry.cell for entry in again.journal.entries()} | {
        *again.state.chart.crossed
    }
    assert set(again.log["watch"]) <= set(again.rules.watches)
    assert_same(again, hexnb.rerun(hexnb.Campaign.open(again.path)))
    assert "part ways" in hexnb.compare(game, again)._repr_html_()


def test_moves_are_joined_where_a_watch_of_travel_covers_several_hexes():
    game = make_game(settings=CALM | {"start": "0509"})
    game.update_member("Wren", traits="guide")
    walk(game, *["N"] * 4)
    again = hexnb.rerun(game, rules="classic")
    (travel,) = (entry for entry in again.journal.entries() if entry.action == "travel")
    assert travel.params["steps"] == ["N"] * 4


def test_an_action_gives_way_to_the_one_with_its_use_or_is_skipped():
    game = make_game(rules="three-watch")
    game.act("force_march")
    game.act("supply", favourable=True)
    departures = hexnb.rerun(game, rules="classic").departures.query("kind != 'added'")
    assert list(departures["why"])[:3] == [
        "The classic rules now have no action like “force_march”.",
        "These rules call it Hunt.",
        "Hunt no longer takes favourable “True”.",
    ]


def test_a_house_rule_that_does_not_fit_the_other_procedure_is_skipped():
    game = make_game()
    game.add_rule(on="night_camp", then="harm 1")
    game.add_rule(id="thirst", on="night", then="spend 1 water")
    again = hexnb.rerun(game, rules="cairn")
    assert [rule.id for rule in again.world.own.rules] == ["thirst"]
    assert "night_camp" in again.departures["why"][0]


def test_a_new_supply_and_condition_reach_the_comparisons():
    game = walk(make_game(settings=CALM), *["N"] * 4)
    draft = hexnb.Draft(game)
    draft.add_rule(on="night", then="spend eaters water; add 1 fever")
    summary = hexnb.compare(game, draft.rerun()).summary
    assert list(summary.loc["no water nights"]) == [0, 1]
    assert list(summary.loc["fever in the party"]) == [0, len(game.state.out)]
    trip = hexnb.compare(game, draft.game, "0509")
    assert list(trip.summary["p_no_water"]) == pytest.approx([0, 1])
    assert list(trip.summary["mean_fever"] > 0) == [False, True]
    swept = hexnb.sweep(draft.game, "0509", {"lost_clear": [0, 3]}, conditions=True, progress=False)
    assert swept["mean_fever"].is_monotonic_increasing
    assert "Water needed" in trip._repr_html_()


def test_a_sweep_takes_any_choice_or_setting_of_the_procedure():
    world = make_game().world
    grid = {"hours": [8, 10], "pace": ["slow", "fast"]}
    odds = hexnb.sweep(world, "0501", grid, rules="5e", start="0507", progress=False)
    assert odds["mean_days"].nunique() == 4
    both = hexnb.sweep(world, "0101", {"fire": [0, 1, "none"]}, start="0909", progress=False)
    assert list(both["p_no_fire"] > 0.99) == [False, False, True]
