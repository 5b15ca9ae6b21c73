"""A playtest's frames, findings and arguments."""

import multiprocessing
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial
from itertools import groupby

import pandas as pd
import pytest

import hexnb
from hexnb.playtesting import HEX_COLUMNS
from tests.experiments.test_sweep import dask
from tests.playtesting.test_parties import TOWN, playtest
from tests.worlds import make_game, make_world

FRAMES = ("runs", "features", "chains", "entries", "empty_runs", "hexes", "findings")


def secret(name, hex, key):
    return {"hex": hex, "name": name, "visibility": "secret", "unlocked_by": key}


def test_a_chain_stalls_at_the_link_that_cannot_be_reached():
    moat = dict.fromkeys(["0102", "0201"], "water")
    chain = [secret("Map", "0504", "Town"), secret("Isle", "0101", "Map")]
    world = make_world(at=moat, features=[TOWN, *chain, secret("Hoard", "0506", "Isle")])
    result = playtest(world, n=3, habits="rumors")
    links = result.chains.set_index("feature")
    assert links.p_clue.to_dict() == {"Town": 1, "Map": 1, "Isle": 1, "Hoard": 0}
    assert links.p_stalled.to_dict() == {"Town": 0, "Map": 0, "Isle": 1, "Hoard": 0}
    assert result.features.p_found.tolist() == [1, 1, 0, 0]
    assert result.features.median_day["town-0505"] == 1
    worst = result.findings.iloc[0]
    assert (worst.kind, worst.subject, worst.hex) == ("stalled chain", "Isle", "0101")
    assert "link 3 of 4" in worst.message


def test_a_rumor_of_a_first_link_counts_as_knowing_where_to_go():
    moat = dict.fromkeys(["0102", "0201"], "water")
    chain = [{"hex": "0101", "name": "Isle"}, secret("Hoard", "0506", "Isle")]
    rumors = [{"text": at, "hex": at, "heard": True} for at in ("0101", "0506")]
    result = playtest(make_world(at=moat, features=[TOWN, *chain], rumors=rumors), 5, 1)
    assert result.chains.p_clue.tolist() == [1, 0]
    assert "Most know of it" in result.findings.message[0]


def test_chains_are_judged_by_the_parties_that_follow_them():
    world = make_world(features=[TOWN, secret("Hoard", "0101", "Town")])
    result = playtest(world, 4, 3)
    assert result.features.p_visited["hoard-0101"] < 1
    assert result.chains.p_visited.tolist() == [1, 1]


def test_entries_are_counted_as_written_through_the_tables_that_call_them():
    tables = [
        {"table": "wilds", "roll": "1", "result": "[beasts]"},
        {"table": "beasts", "roll": "1", "result": "2d6 <b>wolves</b>", "threat": 5},
    ]
    result = playtest(make_world(tables=tables, settings={"encounter_chance": 6}), 3, 2)
    assert result.entries.to_numpy().tolist() == [["beasts", "2d6 <b>wolves</b>", 1, 12, 12, 1]]
    assert result.hexes[["mean_encounters", "mean_watches"]].sum().tolist() == [12, 12]
    assert result.runs.threat.tolist() == [60, 60]
    assert result.hexes.mean_threat.sum() == 60
    assert result.empty_runs.empty
    assert "met “2d6 <b>wolves</b>” 3 times" in repr(result)
    assert "&lt;b&gt;wolves" in result._repr_html_()


def test_hunger_and_empty_watches_are_placed_and_counted():
    settings = {"encounter_chance": 0, "night_bonus": 0, "rations": 2, "hunt_max": 0}
    rumors = [{"text": "Gold", "hex": "2005", "heard": True}]
    world = make_world(size=(20, 9), features=[TOWN], settings=settings, rumors=rumors)
    result = playtest(world, 4, habits="rumors")
    game = result.campaign(0)
    lacked = game.journal.facts(hexnb.rules.events.SupplyLacked)
    hungry = [fact for fact in lacked if fact.event.resource == "rations"]
    assert result.runs.hungry_days[0] == len({fact.day for fact in hungry}) > 0
    where = {world.grid.label(fact.cell) for fact in hungry}
    assert set(result.hexes.query("p_hungry == 1").index) == where
    ends = (e.cell for e in game.journal.entries() if e.action in game.rules.actions)
    away = max(len(list(run)) for home, run in groupby(ends, world.cell("0505").__eq__) if not home)
    assert result.empty_runs.watches.item() == result.runs.longest_empty[0] == away
    assert (result.empty_runs.start.item(), result.hexes.p_empty["0505"]) == ("0505", 0)
    assert result.findings.kind[0] == "hunger"


def test_a_region_with_far_more_threat_than_the_rest_is_a_finding():
    tables = [
        {"table": "wilds", "roll": "1", "result": "Mice", "threat": 1},
        {"table": "Lair", "roll": "1", "result": "A dragon", "threat": 50},
    ]
    lair = {"0504": {"region": "Lair"}, "0506": {"region": "Lair"}}
    world = make_world(at=lair, tables=tables, settings={"encounter_chance": 6})
    findings = playtest(world, 12, 3).findings
    assert findings.query("kind == 'high threat'").subject.tolist() == ["Lair"]
    assert "is not marked dangerous" in findings.set_index("kind").message["high threat"]


def test_a_long_run_of_empty_watches_is_a_finding():
    settings = {"encounter_chance": 0, "night_bonus": 0}
    rumors = [{"text": "Gold", "hex": "2005", "heard": True}]
    result = playtest(make_world(size=(20, 9), settings=settings, rumors=rumors), 4)
    assert result.findings.kind.tolist() == ["empty watches"]


def test_every_column_by_hex_can_be_mapped():
    result = playtest(make_world(size=(6, 6)), 2)
    for column, title in HEX_COLUMNS.items():
        assert title in result.map(column).svg()
    with pytest.raises(hexnb.RuleError, match="Did you mean “p_hungry”"):
        result.map("hungry")


@pytest.mark.parametrize(
    "executor",
    [
        partial(ThreadPoolExecutor, 3),
        partial(ProcessPoolExecutor, 1, multiprocessing.get_context("spawn")),
        dask,
    ],
    ids=["threads", "a spawned process", "dask"],
)
def test_results_do_not_depend_on_the_workers(executor):
    run, told = partial(hexnb.playtest, hexnb.sample_world(), 15, 4, rules="classic"), []
    with executor() as pool:
        shared = run(executor=pool, progress=lambda *both: told.append(both))
    alone = run(progress=False)
    for name in FRAMES:
        pd.testing.assert_frame_equal(getattr(shared, name), getattr(alone, name), check_exact=True)
    assert told == [(done, 60) for done in range(0, 61, 15)]


def test_a_run_depends_on_the_seed_and_not_on_how_many_there_are():
    few, more, other = (
        playtest(make_world(), 5, n, seed=s).runs for n, s in [(2, 1), (3, 1), (2, 2)]
    )
    assert few.seed.tolist() == more.seed.tolist()[:2]
    assert few.encounters.tolist() == more.encounters.tolist()[:2]
    assert set(few.seed).isdisjoint(other.seed)


def test_it_takes_a_campaign_or_a_path_and_changes_neither(tmp_path):
    with make_game(path=tmp_path / "vale.hexnb", rules="cairn") as game:
        game.interact()
        hexnb.write_world(game.world, tmp_path / "vale")
        expected, revision = playtest(game.world, 3).runs, game.revision
        for source in (game, game.path, str(tmp_path / "vale")):
            pd.testing.assert_frame_equal(playtest(source, 3).runs, expected)
        assert game.revision == revision


def test_the_policy_and_the_start_are_those_given():
    result = playtest(make_world(), 2, start="0202", forage="rations", hunt_below=21)
    entries = result.campaign(0).journal.entries()
    assert result.world.grid.label(entries[0].cell) == "0202"
    assert {e.params["forage"] for e in entries if e.action == "move"} == {"rations"}
    assert "hunt" in {entry.action for entry in entries}


def test_progress_is_a_bar_or_a_function_that_can_cancel(capsys):
    hexnb.playtest(make_world(), 3, 2)
    assert "6/6" in "".join(capsys.readouterr())
    told = []

    def cancel(done, total):
        told.append((done, total))
        if done == 2:
            raise hexnb.RuleError("Stop")

    with pytest.raises(hexnb.RuleError, match="Stop"):
        hexnb.playtest(make_world(), 3, 2, progress=cancel)
    assert told == [(0, 6), (1, 6), (2, 6)]
    game = playtest(make_world(), 2).campaign(0)
    with pytest.raises(hexnb.RuleError, match="Stop"):
        hexnb.rerun(game, progress=cancel)
    assert told[-1] == (2, len(game.journal.entries()) - 1)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"source": 3}, "not int"),
        ({"source": "nowhere.hexnb"}, "nowhere.hexnb"),
        ({"days": 0}, "`days` must be a whole number from 1 to 3,650"),
        ({"n": 2.5}, "`n` must be"),
        ({"seed": "x"}, "seed must be"),
        ({"habits": "rumours"}, "Did you mean “rumors”"),
        ({"habits": []}, "Choose from"),
        ({"rules": "clasic"}, "classic"),
        ({"start": "9999"}, "not on the map"),
        ({"executor": 4}, "concurrent.futures"),
        ({"progress": "yes"}, "`progress` is"),
        ({"forage": "gold"}, "no forage “gold”"),
        ({"back": True}, "takes no “back”"),
        ({"source": make_world(party=[{"name": "Ann", "status": "home"}])}, "No PC is out"),
    ],
)
def test_a_bad_argument_is_refused_by_name(options, message):
    with pytest.raises(hexnb.HexnbError, match=message):
        hexnb.playtest(**{"source": make_world(), "days": 1, "n": 1} | options)


def test_a_run_that_is_not_there_is_refused():
    with pytest.raises(hexnb.RuleError, match="numbered 0 to 1"):
        playtest(make_world(), 1, 2).campaign(2)
