import itertools

import pytest

import hexnb
from hexnb.analysis.atlas import frame, graph, least_supply, sampled_figures
from hexnb.analysis.chain import TooLargeError
from tests.analysis.atlases import assert_equals_forecasts
from tests.analysis.test_threat import rows
from tests.worlds import make_game

LAND = {
    "size": (6, 6),
    "at": {"0303": "water", "0404": "forest", "0204": "swamp", "0402": "hills", "0102": "forest"},
    "paths": [{"kind": "road", "hexes": "0505-0504-0503-0502-0402"}],
    "regions": [{"name": "Fells", "centre": "0101", "dangerous": True}],
    "features": [
        {"hex": "0504", "name": "Inn", "haven": True, "visibility": "overt"},
        {"hex": "0405", "name": "Cave", "haven": True, "visibility": "hidden"},
    ],
    "tables": [
        {"table": "Fells", "roll": "1-2", "result": "Wolves", "threat": 3},
        {"table": "Fells", "roll": "3-6", "result": "A dragon", "threat": 40},
    ],
}
STORMS = [
    {"table": f"{season} weather", "roll": roll, "result": result, "travel": travel, "lost": travel}
    for season, rolls in (("spring", ("1-5", "6")), ("summer", ("1", "2-6")))
    for roll, result, travel in zip(rolls, ("Fair", "Storm"), (0, 1), strict=True)
]
CASES = {
    "one way": ({}, {}),
    "there and back": ({}, {"back": True, "stay": 2}),
    "with no resupply": ({}, {"back": True, "resupply": False, "fire": "wood"}),
    "on to another hex": ({}, {"back": "0102", "resupply": {"rations": 3}}),
    "a stay alone": ({}, {"stay": 4, "fire": "none"}),
    "by a waypoint": ({}, {"via": ["0502"], "resupply": True}),
    "foraging": ({}, {"back": True, "forage": "rations"}),
    "hunting": ({}, {"hunt_below": 3}),
    "hunting there and back": ({}, {"hunt_below": 3, "back": True, "within": 2}),
    "veering": ({"settings": {"lost": "veer"}}, {"within": 3}),
    "veering there and back": ({"settings": {"lost": "veer"}}, {"back": True, "within": 2}),
    "weather": ({"tables": STORMS, "settings": {"season_days": 3}}, {"within": 3}),
    "weather there and back": (
        {"tables": STORMS, "settings": {"season_days": 3}},
        {"back": True, "within": 2},
    ),
}


def game_on_land(settings=None, **changed):
    return make_game(
        **LAND | changed, settings={"rations": 5, "wood": 1, "torches": 1} | (settings or {})
    )


@pytest.fixture
def forecasts(monkeypatch):
    """The hexes that an atlas has left to a forecast of their own."""
    asked, forecast = [], frame._AtlasBuilder._forecast

    def noted(self, row):
        asked.append(self._ways.arrays.labels[row])
        forecast(self, row)

    monkeypatch.setattr(frame._AtlasBuilder, "_forecast", noted)
    return asked


@pytest.mark.parametrize(("changed", "policy"), CASES.values(), ids=CASES)
def test_it_shares_the_work_and_equals_the_forecasts(changed, policy, forecasts):
    assert assert_equals_forecasts(game_on_land(**changed), sample=7, **policy).exact.all()
    assert set(forecasts) <= {"0505", "0102"}


@pytest.mark.parametrize("rules", ["three-watch", "classic"])
def test_where_a_watch_covers_several_hexes(rules, forecasts):
    assert assert_equals_forecasts(game_on_land(rules=rules), within=2, sample=4).exact.all()
    assert forecasts == ["0505"]


@pytest.mark.parametrize(
    "rule",
    [
        {"on": "move", "when": "hungry", "dice": "d6", "hit": "1 to 2", "then": "lost"},
        {"on": "enter", "dice": "d6", "hit": "1", "then": "find; spend 1 rations; delay 1"},
        {"on": "move", "when": "rations < 2", "dice": "d6", "hit": "1", "then": "encounter"},
    ],
)
def test_under_house_rules(rule):
    game = game_on_land()
    game.add_rule(**rule)
    assert_equals_forecasts(game, within=2, sample=4, back=True)


@pytest.mark.parametrize("policy", [{}, {"back": True}])
def test_from_part_way_across_a_hex(policy):
    game = make_game(at={"0504": "swamp"}, settings={"encounter_chance": 0})
    game.move("N", rolls={"navigation": 6})
    assert game.state.position.origin
    assert_equals_forecasts(game, within=1, **policy)


def test_ties_fall_as_they_do_in_a_forecast():
    """The ways are equal, but the tables along them differ."""
    regions = {"0403": "East", "0304": "East", "0606": "East"}
    game = make_game(
        size=(30, 30),
        at={label: {"region": name} for label, name in regions.items()},
        tables=[{"table": "East", "roll": "1-6", "result": "Ogre", "threat": 9}],
    )
    assert assert_equals_forecasts(game, within=8, sample=12, back=True).mean_threat.any()


def test_on_a_generated_world_in_several_parts(monkeypatch):
    monkeypatch.setattr(frame, "_HEXES_AT_ONCE", 100)
    game = hexnb.Campaign.create(None, hexnb.generate_world(18, 16, seed=5), seed=1)
    assert_equals_forecasts(game, sample=15)


def test_a_sweep_that_is_too_wide_is_made_in_parts(monkeypatch, forecasts):
    bounds = least_supply._bounds

    def few_at_once(figures, *rest):
        if figures.graph.trips > 12:
            raise TooLargeError
        return bounds(figures, *rest)

    monkeypatch.setattr(least_supply, "_bounds", few_at_once)
    assert_equals_forecasts(game_on_land(), sample=12, back=True)
    assert forecasts == ["0505"]


def test_its_rows_and_columns():
    found = game_on_land().atlas()
    assert list(found) == [
        *("mean_days", "p_hungry", "p_no_fire", "p_no_light", "rations_95", "mean_encounters"),
        *("mean_hazards", "mean_lost", "mean_threat", "sd_threat", "exact", "error"),
    ]
    assert (found.index[0], found.index.name, len(found)) == ("0505", "hex", 35)
    assert list(game_on_land().atlas(within=0).index) == ["0505"]


def test_a_trip_that_cant_be_made_has_its_reason():
    game = make_game(size=(5, 5), at={"0504": "swamp"})
    game.add_rule(on="move", when="swamp", then="lost")
    found = assert_equals_forecasts(game, within=1)
    assert list(found.index[found.error != ""]) == ["0504"]


def sampled_atlas(game, monkeypatch, **options):
    def too_large(*_):
        raise TooLargeError

    with monkeypatch.context() as patch:
        patch.setattr(frame._AtlasBuilder, "_exactly", too_large)
        return game.atlas(standard_errors=True, **options)


SAMPLED_CASES = {
    **{name: CASES[name] for name in ("on to another hex", "a stay alone", "by a waypoint")},
    **{name: CASES[name] for name in ("hunting", "veering", "weather there and back")},
    "several hexes a watch": ({"rules": "three-watch"}, {}),
}


@pytest.mark.parametrize(("changed", "policy"), SAMPLED_CASES.values(), ids=SAMPLED_CASES)
def test_a_sample_is_within_its_errors_of_the_exact_odds(changed, policy, monkeypatch):
    game, policy = game_on_land(**changed), {"within": 3} | policy
    sampled = sampled_atlas(game, monkeypatch, **policy).query("trips > 0")
    exact = game.atlas(**policy).loc[sampled.index]
    assert len(sampled) > 10
    for name in exact.filter(regex="^(mean|p)_"):
        off = (sampled[name] - exact[name]).abs()
        assert (off <= 4.5 * sampled[f"se_{name}"] + 0.005).all(), name
    assert list(sampled.sd_threat) == pytest.approx(list(exact.sd_threat), rel=0.3, abs=1)
    off = (sampled.rations_95 - exact.rations_95).abs()
    assert (off.median(), off.max() <= 2) == (0, True)


@pytest.mark.parametrize(("then", "size"), [("", 8), ("delay 1", 6)])
def test_tables_that_run_out_share_one_sample(then, size, forecasts):
    entries = [{"result": f"Beast {n}", "threat": n, "uses": 1, "then": then} for n in range(size)]
    game = make_game(size=(5, 5), tables=rows("wilds", *entries), settings={"encounter_chance": 4})
    found = assert_equals_forecasts(game, within=2, sample=1, back=not then).drop(game.hex)
    assert forecasts == [game.hex]
    assert not found.exact.any()
    assert (found.trips >= 200).all()


@pytest.mark.parametrize("rules", ["classic", "cairn", "5e"])
def test_a_sample_agrees_with_forecasts_under_stock_rules(rules, monkeypatch, forecasts):
    monkeypatch.setattr(graph, "_MOST_NODES", 0)
    monkeypatch.setattr(sampled_figures, "_MOST_TRIPS", 400)
    game = make_game(rules=rules, size=(1, 4), at={"0103": "hills"}, settings={"start": "0101"})
    assert assert_equals_forecasts(game, sample=2).trips["0102":].all()
    assert forecasts == [game.hex]


def test_a_sample_says_which_trips_may_never_arrive(monkeypatch, forecasts):
    settings = {"start": "0101", "encounter_chance": 0}
    game = make_game(size=(1, 4), at={"0103": "swamp"}, settings=settings)
    game.add_rule(on="move", when="swamp", then="lost")
    found = sampled_atlas(game, monkeypatch)
    assert list(found.index[found.mean_days.notna()]) == ["0101", "0102"]
    assert found.error["0103":].str.contains("In 100% of trips .* short of 0103").all()
    assert forecasts == [game.hex]


def test_a_sample_leaves_a_refused_trip_to_its_forecast(monkeypatch, forecasts):
    game = make_game(size=(5, 5))
    game.add_rule(on="watch", then='refuse "No."')
    found = sampled_atlas(game, monkeypatch, within=1).drop(game.hex)
    assert found.error.str.contains("can neither travel nor wait").all()
    assert sorted(forecasts) == ["0404", "0405", "0504", "0505"]


def test_a_sample_finds_the_usage_die_to_set_out_with(monkeypatch):
    die = [{"supply": "rations", "start": 4, "lack": "hungry", "die": True}]
    game = game_on_land({"rations": 4}, supplies=die)
    exact, sampled = game.atlas(within=2), sampled_atlas(game, monkeypatch, within=2)
    assert list(sampled.rations_95) == list(exact.rations_95)


def test_progress_runs_to_the_end_and_can_stop_the_work():
    game, calls = game_on_land(), []
    game.atlas(progress=lambda *both: calls.append(both))
    assert (calls[0], calls[-1]) == ((0, 35), (35, 35))
    assert all(a <= b for a, b in itertools.pairwise(calls))

    def stop(done, total):
        if done:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        game.atlas(progress=stop)


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"within": -1}, "number of hexes"),
        ({"within": "far"}, "number of hexes"),
        ({"progress": "yes"}, "or a function"),
        ({"back": ["0504"]}, "way back of its own"),
        ({"pase": "fast"}, "no choice “pase”"),
    ],
)
def test_bad_arguments_are_refused(given, message):
    with pytest.raises(hexnb.RuleError, match=message):
        game_on_land().atlas(**given)
