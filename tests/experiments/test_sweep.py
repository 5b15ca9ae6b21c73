import multiprocessing
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial

import pandas as pd
import pytest

import hexnb
from tests.worlds import make_game, make_world

GRID = {"lost_moderate": [0, 1, 3], "night_rations": [1, 4], "forage": ["wood", "rations"]}


@contextmanager
def dask():
    distributed = pytest.importorskip("distributed")
    local = {"host": "127.0.0.1", "dashboard_address": None, "worker_dashboard_address": None}
    with (
        distributed.LocalCluster(
            n_workers=1,
            threads_per_worker=2,
            scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
            **local,
        ) as cluster,
        distributed.Client(cluster, set_as_default=False) as client,
    ):
        yield client.get_executor()


@pytest.fixture(scope="module")
def game():
    game = make_game("forest")
    game.key_hex("0504", "An edit, so that the world's edits travel too.")
    game.interact()
    return game


def test_each_row_is_the_forecast_under_its_settings(game, capsys):
    world, frame = game.world, hexnb.sweep(game, "0501", GRID)
    assert "12/12" in "".join(capsys.readouterr())
    assert len(frame) == 12
    assert game.world is world
    row, variant = frame.iloc[-1], game.copy()
    variant.tune(settings={"lost_moderate": 3, "night_rations": 4})
    odds = variant.forecast("0501", forage="rations")
    assert row[list(GRID)].tolist() == [3, 4, "rations"]
    assert (row["mean_days"], row["p_hungry"]) == (odds.mean_days, odds.p_hungry)


@pytest.fixture(scope="module")
def sweeps(game):
    """Exact, simulated and partly impossible, each with its frame from no executor."""
    run = partial(hexnb.sweep, game, "0501", progress=False)
    runs = (
        partial(run, GRID),
        partial(run, GRID, n=50, seed=4),
        partial(run, {"lost_moderate": [6, 1]}),
    )
    return [(each, each()) for each in runs]


@pytest.mark.parametrize(
    "executor",
    [
        partial(ThreadPoolExecutor, 5),
        partial(ProcessPoolExecutor, 2, multiprocessing.get_context("spawn")),
        dask,
    ],
    ids=["five threads", "spawned processes", "dask"],
)
def test_results_do_not_depend_on_the_workers(sweeps, executor):
    with executor() as pool:
        for run, alone in sweeps:
            pd.testing.assert_frame_equal(run(executor=pool), alone, check_exact=True)


def test_what_is_no_executor_is_refused(game):
    with pytest.raises(hexnb.RuleError, match=r"get_executor\(\), not int"):
        hexnb.sweep(game, "0501", GRID, executor=4, progress=False)


def test_an_impossible_combination_leaves_the_others(game):
    run = partial(hexnb.sweep, game, "0501", progress=False)
    odds = run({"lost_moderate": [6, 1]})
    assert odds["error"].notna().tolist() == odds["mean_days"].isna().tolist() == [True, False]
    assert odds.loc[1, "mean_days"] == run({"lost_moderate": [1]}).loc[0, "mean_days"]
    trips = run({"lost_moderate": [6, 1]}, n=3)
    assert trips["lost_moderate"].tolist() == [6, 1, 1, 1]
    assert trips["hungry"].dtype == "boolean"
    with pytest.raises(hexnb.RuleError, match="With lost_moderate = 6"):
        run({"lost_moderate": [6]})


def test_a_worlds_starting_supplies_can_be_swept_under_either_rules():
    options = {"rules": "three-watch", "start": "0109", "n": 3, "progress": False}
    trips = hexnb.sweep(make_world(), "0101", {"rations": [0, 50]}, **options)
    assert trips["rations"].tolist() == [0] * 3 + [50] * 3
    assert trips["hungry"].tolist() == [True] * 3 + [False] * 3
    assert trips["rations_result"].max() < 50


@pytest.mark.parametrize(
    ("grid", "why"),
    [
        ({"fires": [1]}, "Did you mean “fire”"),
        ({"lost_hard": [1, 9]}, "lost_hard can't be “9”"),
        ({"forage": ["gold"]}, "There is no forage"),
        ({"rations": [1]}, "only when a campaign begins"),
        ({"fire": []}, "1 to 100,000 combinations"),
        ({"stale_days": range(10**9)}, "1 to 100,000 combinations"),
        ([1, 2], "by name"),
    ],
)
def test_a_bad_grid_is_refused_before_any_work(game, grid, why):
    with pytest.raises(hexnb.HexnbError, match=why):
        hexnb.sweep(game, "0501", grid, executor=object())
