"""Odds stay quick and right where many table entries have limited uses."""

import numpy as np
import pytest

from hexnb.analysis import relevance
from hexnb.analysis.atlas.frame import _AtlasBuilder
from hexnb.analysis.chain import Chain
from hexnb.analysis.stepper import Stepper
from tests.analysis.test_threat import rows
from tests.worlds import make_game

TRIP = {"route": "0103", "back": True}
ALWAYS = {"encounter_chance": 6}


def once(name, threat, **columns):
    return {"result": name, "threat": threat, "uses": 1, **columns}


def uniques(**more):
    """Five limited entries in two tables. The last of one passes its roll round to the first."""
    tables = rows("wilds", once("Hag", 40), {"result": "Deer"}, "[lair]", once("Giant", 20, uses=2))
    tables += rows("lair", once("Wyrm", 90), once("Lich", 7), {"result": "Rats", "threat": 1})
    return make_game(tables=tables, **{"settings": ALWAYS} | more)


@pytest.fixture
def following_every_use(monkeypatch):
    def follow():
        monkeypatch.setattr(relevance, "MOST_USE_STATES", 1000)
        relevance.trip_rulebook.cache_clear()

    yield follow
    relevance.trip_rulebook.cache_clear()


def test_many_limited_entries_add_no_states():
    def sizes(uses):
        entries = [once(f"Beast {n}", n, uses=uses) for n in range(19)]
        plan = make_game(tables=rows("wilds", *entries, "Deer")).plan(**TRIP)
        chain = Chain(Stepper(plan), plan.state.supplies)
        return chain.size, len(chain.stepper.party_states), chain.stepper.runs

    assert sizes(uses=1) == sizes(uses=None)


def test_drawing_entries_apart_agrees_with_following_every_use(following_every_use):
    game = uniques()
    odds, simulated = game.forecast("0104"), game.simulate("0104", 40_000, seed=1).threat
    assert (odds.exact, odds.exact_course, odds.trips) == (False, True, 2000)
    assert [name for name, error in odds.errors.items() if error] == ["mean_threat"]
    assert "Sampled: only the entries met and threat" in repr(odds)
    met, measures = odds.encounters.set_index("result").expected, odds.measures()
    assert odds.threats.threat.sum() == pytest.approx(odds.mean_threat)

    following_every_use()
    true = game.forecast("0104")
    assert true.exact
    for name, value in true.measures().items():
        assert measures[name] == pytest.approx(value, rel=0.06 if "threat" in name else 1e-9)
    wanted = true.encounters.groupby("result").expected.sum()
    assert met.to_dict() == pytest.approx(wanted.to_dict(), abs=0.07)
    assert abs(simulated.mean() - true.mean_threat) < 4 * simulated.sem()
    assert simulated.std() == pytest.approx(true.sd_threat, rel=0.02)


@pytest.mark.parametrize("rules", ["four-watch", "5e"])
def test_no_trip_meets_an_entry_more_often_than_it_has_left(rules):
    entries = [once(f"Beast {n}", 10**n) for n in range(5)]
    game = make_game(tables=rows("wilds", *entries, "Deer"), rules=rules)
    game.add_rule(on="watch", then="encounter; encounter")
    threats = game.simulate(n=300, seed=1, **TRIP).threat
    assert set("".join(f"{threat:.0f}" for threat in threats)) <= {"0", "1"}
    assert threats.max() == 11111
    beasts = game.forecast(**TRIP).encounters.query("result != 'Deer'").expected
    assert 0.5 < beasts.min() <= beasts.max() <= 1 + 1e-9


def test_uses_spent_in_play_stay_spent():
    entries = [once(f"Beast {n}", 10**n) for n in range(5)]
    game = make_game(tables=rows("wilds", *entries, "Deer"), settings=ALWAYS)
    progress = game.plan("0101").start()
    while not game.state.used:
        step = progress.next_action(game.state)
        progress.record(game.act(step.name, **step.params).facts, game.state)
    gone = 10 ** int(next(iter(game.state.used))[-1])
    threats = game.simulate("0601", 2000, seed=1).threat
    assert threats.max() == 11111 - gone


def test_a_table_whose_uses_can_change_the_trip_is_still_followed():
    tables = rows("wilds", once("Thief", 0, then="spend 1 wood"), "[lair]")
    tables += rows("lair", *(once(f"Beast {n}", 10**n) for n in range(5)), "Rats")
    game = make_game(tables=tables, settings=ALWAYS)
    odds = game.forecast("0104")
    assert game.plan("0104").book.drawn_apart == {"lair"}
    assert odds.exact_course
    met = 1 - 0.5**odds.mean_encounters
    fires = make_game(settings=ALWAYS).forecast("0104").mean_costs["wood"]
    assert odds.mean_costs["wood"] == pytest.approx(fires + met)
    assert odds.encounters.set_index("result").expected["Thief"] == pytest.approx(met, abs=0.03)


@pytest.mark.parametrize("policy", [{}, {"back": True, "stay": 1}, {"hunt_below": 8}])
def test_the_atlas_shares_its_work_and_agrees_with_forecasts(policy, monkeypatch):
    game = uniques(settings={"encounter_chance": 3})
    with monkeypatch.context() as patch:
        patch.setattr(_AtlasBuilder, "_forecast", lambda *_: None)
        frame = game.atlas(within=2, **policy).drop(game.hex)
    assert not frame.exact.any()
    for label, row in frame[::3].iterrows():
        odds = game.forecast(label, **policy)
        measures, margin = odds.measures(), 6 * odds.errors["mean_threat"]
        for name in frame.select_dtypes(np.float64):
            near = margin if "threat" in name else 1e-9
            assert row[name] == pytest.approx(measures[name], abs=near), (label, name)
