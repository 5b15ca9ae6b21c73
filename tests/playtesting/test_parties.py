"""How a playtest's parties play."""

import pickle
from itertools import pairwise

import pytest

import hexnb
from hexnb.grid import distance
from hexnb.playtesting import HABITS
from hexnb.playtesting.briefing import Briefing
from hexnb.playtesting.habits import HABIT_RULES
from hexnb.playtesting.knowledge import ROAD as ROAD_STEP
from hexnb.playtesting.knowledge import Average, PartyKnowledge
from hexnb.playtesting.party import PlaytestParty
from hexnb.rules.events import HexesSeen, WentAstray
from hexnb.world import stock
from tests.worlds import make_world

TOWN = {"hex": "0505", "name": "Town", "visibility": "overt", "haven": True}
ROAD = [{"kind": "road", "hexes": "0501-0502-0503-0504-0505-0506-0507-0508-0509"}]


def playtest(world, days=12, n=1, **options):
    return hexnb.playtest(world, days, n, progress=False, **options)


@pytest.mark.parametrize("rules", stock.PROCEDURES)
def test_a_run_is_the_campaign_that_its_actions_give_by_hand(rules):
    result = playtest(hexnb.sample_world(), 14, 2, rules=rules, seed=3)
    run, row = result.campaign(1), result.runs.loc[1]
    by_hand = hexnb.Campaign.create(None, hexnb.sample_world(), rules, int(row.seed))
    for entry in run.journal.entries()[1:]:
        by_hand.act(entry.action, **entry.params)
    assert by_hand.journal.entries() == run.journal.entries()
    assert by_hand.state == run.state
    assert (run.day, len(run.state.chart.known), len(run.encounters), len(run.state.rumors)) == (
        *(15, row.found, row.encounters, row.rumors),
    )
    assert row.visited == len(run.state.chart.visited) > 2
    assert result.runs.stuck.isna().all()


def test_a_run_can_be_saved_undone_and_played_on(tmp_path):
    result = playtest(hexnb.sample_world())
    result.campaign(0, tmp_path / "run.hexnb").close()
    with hexnb.Campaign.open(tmp_path / "run.hexnb") as game:
        assert game.state == result.campaign(0).state
        game.interact()
        for _ in range(40):
            game.undo()
        assert 1 < game.day < 12


@pytest.mark.parametrize("rules", ["four-watch", "classic"])
@pytest.mark.parametrize("habit", HABITS)
def test_unseen_land_and_secrets_change_no_decision_until_they_are_seen(habit, rules):
    rumors = [{"text": "Gold", "hex": "0101", "heard": True, "truth": "true"}]
    plain = make_world("forest", features=[TOWN], paths=ROAD, rumors=rumors)
    far = {cell for cell in plain.own.hexes if distance(cell, plain.cell("0505")) > 2}
    labels = sorted(map(plain.grid.label, far))
    treasure = [{"hex": label, "name": f"Hoard {label}"} for label in labels]
    secrets = [{"hex": at, "name": at + "!", "visibility": "secret"} for at in ("0505", "0404")]
    other = make_world(
        "forest",
        at={label: ("water", "swamp", "plains")[int(label) % 3] for label in labels},
        features=[TOWN, *treasure, *secrets],
        paths=ROAD,
        rumors=[rumors[0] | {"truth": "false"}],
    )
    one, two = (
        playtest(world, 40 if rules == "classic" else 15, habits=habit, rules=rules)
        .campaign(0)
        .journal.entries()
        for world in (plain, other)
    )
    seen = next(
        at
        for at, entry in enumerate(one)
        if any(isinstance(f.event, HexesSeen) and far & set(f.event.cells) for f in entry.facts)
    )
    before, after = ([(e.action, e.params) for e in entries] for entries in (one, two))
    assert seen > 4
    assert before[:seen] == after[:seen]
    assert before != after


def test_a_party_holds_nothing_but_its_knowledge(monkeypatch):
    parties, decide = [], PlaytestParty.decide
    monkeypatch.setattr(PlaytestParty, "decide", lambda it: parties.append(it) or decide(it))
    playtest(hexnb.sample_world(), 4)
    held = pickle.dumps({k: v for k, v in vars(parties[-1]).items() if k != "_habit"})
    for absent in (b"hexnb.world", b"hexnb.rules", b"hoard", b"parley"):
        assert absent not in held


def test_each_habit_goes_its_own_way():
    rumors = [{"text": "Gold", "hex": "0102", "heard": True}]
    features = [TOWN, {"hex": "0102", "name": "Gold"}]
    world = make_world(features=features, paths=ROAD, rumors=rumors)
    by_habit = {habit: playtest(world, 5, 4, habits=habit) for habit in HABITS}
    gold = {habit: result.features.p_visited["gold-0102"] for habit, result in by_habit.items()}
    assert gold == {"rumors": 1, "explore": 0, "roads": 0}
    assert {at[:2] for at in by_habit["roads"].hexes.query("p_visited > 0").index} == {"05"}
    assert by_habit["explore"].hexes.p_visited.gt(0).sum() > 12


def test_a_clue_comes_before_any_number_of_nearer_rumors():
    hoard = {"hex": "0101", "name": "Hoard", "visibility": "secret", "unlocked_by": "Town"}
    near = ("0404", "0405", "0504", "0506", "0604", "0605")
    rumors = [{"text": at, "hex": at, "heard": True} for at in near]
    result = playtest(make_world(features=[TOWN, hoard], rumors=rumors), 4, 6, habits="rumors")
    assert result.features.p_visited["hoard-0101"] == 1


def test_a_party_goes_on_to_the_goal_that_it_went_home_to_stock_up_for():
    world = make_world()
    home, near = world.cell("0505"), world.cell("0504")
    pins = dict.fromkeys(map(world.cell, ("0501", "0509", "0105", "0905")))

    def goals(seed):
        known = PartyKnowledge(world.grid, Average(4), near, havens={home: None}, pins=pins)
        party = PlaytestParty(known, HABIT_RULES["rumors"], seed, 0)
        party.decide()
        put_off, known.cell, known.food = party._put_off, home, 40
        party.decide()
        return put_off, party._way[-1]

    assert all(first == then for first, then in map(goals, range(8)))


def test_home_is_the_quickest_haven_and_not_the_nearest():
    world = make_world()
    here, near, far = map(world.cell, ("0505", "0507", "0502"))
    known = PartyKnowledge(world.grid, Average(4), here, havens={near: None, far: None})
    for start, end in pairwise(map(world.cell, ("0505", "0504", "0503", "0502"))):
        known.steps[start][end] = ROAD_STEP
    assert known.way_home(here)[-1] == far


def test_a_party_turns_home_in_time_and_resupplies():
    world = make_world(features=[TOWN], settings={"rations": 10})
    result = playtest(world, 30, 3, habits="explore")
    assert result.runs.hungry_days.sum() == 0
    bought = [e for e in result.campaign(0).journal.entries() if e.action == "change_supplies"]
    assert len(bought) >= 4
    assert {world.grid.label(entry.cell) for entry in bought} == {"0505"}


def test_a_party_hunts_on_the_way_to_a_goal_beyond_its_food():
    rumors = [{"text": "Gold", "hex": "1605", "heard": True}]
    world = make_world(
        size=(16, 9), features=[TOWN], rumors=rumors, settings={"rations": 6, "hunt_per_pc": 3}
    )
    result = playtest(world, 12, habits="rumors")
    assert "hunt" in {entry.action for entry in result.campaign(0).journal.entries()}
    assert result.hexes.p_visited["1605"] == 1


@pytest.mark.parametrize("lost_map", ["believed", "held"])
def test_a_party_that_veers_gets_its_bearings_and_goes_on(lost_map):
    settings = {"lost": "veer", "lost_moderate": 2, "lost_map": lost_map}
    result = playtest(make_world("forest", features=[TOWN], settings=settings), 25, 3)
    assert result.campaign(0).journal.facts(WentAstray)
    assert result.runs.stuck.isna().all()
    assert result.runs.hexes.min() > 5


def test_a_party_that_is_astray_learns_nothing_of_where_it_really_is(monkeypatch):
    tell, astray = Briefing.tell, []

    def watched(briefing, facts, state):
        known = briefing.known
        before = len(known.seen), len(known.crossed), len(known.sights)
        tell(briefing, facts, state)
        if state.astray:
            assert (len(known.seen), len(known.crossed), len(known.sights)) == before
            astray.append(known.cell != state.cell)

    monkeypatch.setattr(Briefing, "tell", watched)
    settings = {"lost": "veer", "lost_moderate": 3}
    playtest(make_world("forest", features=[TOWN], settings=settings), 15, 2)
    assert sum(astray) > len(astray) / 2 > 0


def test_ground_that_only_looks_passable_is_learnt_by_trying_it():
    terrains = [{"terrain": "quicksand", "class": "water", "seen_as": "plains"}]
    world = make_world(at={"0504": "quicksand", "0506": "quicksand"}, terrains=terrains)
    result = playtest(world, 10, 3, habits="explore")
    assert result.runs.stuck.isna().all()
    assert result.hexes.p_visited["0504"] == 0 < result.hexes.p_visited["0404"]


def test_a_party_with_nowhere_to_go_waits():
    island = make_world("water", at={"0505": "plains"})
    assert playtest(island, 3, 3).runs.hexes.tolist() == [1, 1, 1]


def test_rules_that_leave_nothing_to_do_end_the_run_and_lead_the_findings():
    rules = [{"on": "watch", "when": "day_number >= 3", "then": 'refuse "Time has stopped."'}]
    result = playtest(make_world(rules=rules), 5, 2)
    assert result.runs.stuck.notna().all()
    assert result.findings.kind[0] == "stuck"
    assert result.campaign(1).day == 3
