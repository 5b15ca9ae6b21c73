"""Odds and simulation beside what a designer would write by hand, and routes on a large map.

Every timing of hexnb includes its set-up: finding the tables by running the rules.
"""

import time
import tracemalloc
from contextlib import suppress
from functools import partial
from random import Random

import icepool
import numpy as np
import pandas as pd

import hexnb
from benchmarks.measure import Result
from benchmarks.plain_loops import EATERS, LOOPS, LOST, WATCHES
from hexnb.grid import distance
from tests.analysis.test_agreement import STORMS
from tests.worlds import make_game

TRIPS = 100_000
PATTERN = ["plains", "forest", "hills", "swamp", "forest"]
RATIONS_A_HEX = {"four-watch": 1.25, "cairn": 2.5, "5e": 10}
"""Under 5e, a party short of food or water can grow too exhausted ever to find its way."""
HUNTING_SEEDS = (41, 42, 43)


def corridor(hexes, rules="four-watch"):
    """A game on a map one hex wide, its route, its terrains, and barely enough rations."""
    terrains = (PATTERN * hexes)[:hexes]
    route = [f"01{row:02}" for row in range(2, hexes + 2)]
    rations = round(hexes * RATIONS_A_HEX.get(rules, 0.7))
    settings = {"start": "0101", "rations": rations}
    settings |= {"wood": 2 * hexes} if rules.endswith("watch") else {}
    settings |= {"water": rations} if rules == "5e" else {}
    at = dict(zip(route, terrains, strict=True))
    game = make_game(size=(1, hexes + 1), at=at, settings=settings, rules=rules)
    return game, route, terrains


def icepool_odds(terrains, supplies):
    """The chance of each arrival day, and of hunger. It is spared the encounters and the fire."""
    lose = [LOST[terrain] for terrain in terrains for _ in range(WATCHES[terrain])]
    on_course, finds = [icepool.d6 > n for n in range(3)], icepool.d6 <= 1

    def watch(done, rations, hungry):
        if done == len(lose):
            return done, 0, hungry
        return icepool.map(
            lambda step, found: (done + step, rations + found, hungry), on_course[lose[done]], finds
        )

    def night(done, rations, hungry):
        if done == len(lose):
            return done, 0, hungry
        return done, max(rations - EATERS, 0), hungry or rations < EATERS

    trip, arrived = icepool.Die([(0, supplies["rations"], False)]), [0]
    while 1 - arrived[-1] >= 1e-12:
        trip = trip.map(watch, star=True, repeat=3).map(night, star=True)
        arrived.append(float(trip.marginals[0].probability(len(lose))))
    return np.diff(arrived), float(trip.marginals[2].probability(True))


def best(call, repeats):
    """The least processor time, and the answer."""
    times = []
    for _ in range(repeats):
        start = time.process_time()
        answer = call()
        times.append(time.process_time() - start)
    return min(times), answer


def _ratio(what, theirs, ours, target):
    detail = f"{ours * 1000:,.1f} ms against {theirs * 1000:,.0f} ms"
    return Result(what, theirs / ours, at_least=target, detail=detail)


def _simulation(rules, loop, hexes, repeats):
    game, route, terrains = corridor(hexes, rules)
    # A loop over a long route takes many seconds, which is long enough to be steady.
    theirs, rows = best(lambda: loop(terrains, game, TRIPS), repeats if hexes <= 10 else 1)
    ours, trips = best(lambda: game.simulate(route, TRIPS, 1, forage="rations"), repeats + 2)
    shared = trips.reindex(columns=["days", "hungry", "no_fire", "encounters", "lost", "rations"])
    shared = shared.astype(float).fillna(0)
    apart = abs(shared.mean() - np.mean(rows, axis=0)[:6])
    assert (apart <= 8 * shared.sem() + 1e-4).all(), "The loop plays other rules than hexnb."
    return _ratio(f"simulate beside a plain loop, {rules}, {hexes} hexes", theirs, ours, 30)


def _forecast(repeats):
    game, route, terrains = corridor(10)
    theirs, (days, hungry) = best(lambda: icepool_odds(terrains, game.supplies), repeats)
    ours, odds = best(lambda: game.forecast(route, forage="rations"), repeats * 5)
    exact = odds.days.reindex(range(1, len(days) + 1), fill_value=0)
    yield _ratio("forecast beside icepool, 10 hexes", theirs, ours, 50)
    apart = max(abs(exact - days).max(), abs(odds.p_hungry - hungry))
    yield Result("forecast's greatest difference from icepool", apart, "", at_most=1e-9)
    game, route, _ = corridor(60)
    long, _ = best(lambda: game.forecast(route, forage="rations"), repeats)
    yield Result("forecast, 60 hexes beside 10", long / ours, detail=f"{long * 1000:,.1f} ms")


def _roughen(game):
    game.set_setting("lost", "veer")
    game.set_table("weather", pd.DataFrame(STORMS))
    game.set_setting("weather_table", "weather")


def _through_the_wilds(seed, rules):
    """A game, and 8 hexes of a route between two places in rough country."""
    game = hexnb.Campaign.create(None, hexnb.generate_world(30, 30, seed=seed), rules, seed=1)
    world, chance = game.world, Random(seed)
    rough = [c for c in world.own.hexes if world.terrain_at(c).going in {"moderate", "hard"}]
    while True:
        start, end = chance.sample(rough, 2)
        if distance(start, end) == 8:
            game.place(world.grid.label(start))
            with suppress(hexnb.RuleError):
                return game, game.plan(world.grid.label(end)).labels[:8]


def _hunting(rules, repeats):
    """The worst of several worlds."""
    timings = []
    for seed in HUNTING_SEEDS:
        game, route = _through_the_wilds(seed, rules)

        def summary(game=game, route=route):
            return repr(game.forecast(route, hunt_below=10))

        calm, _ = best(summary, repeats + 1)
        _roughen(game)
        timings.append((best(summary, repeats)[0], calm))
    rough, calm = max(timings, key=lambda pair: pair[0] / pair[1])
    return Result(
        f"an 8-hex forecast that hunts, with veers and storms beside without, {rules}",
        rough / calm,
        at_most=15,
        detail=f"{rough * 1000:,.0f} ms against {calm * 1000:,.0f} ms",
    )


def _open_country(repeats):
    """No hand-written loop could follow a veer across a real map, so these have no rival."""
    world = hexnb.generate_world(60, 60, seed=3)
    for rules in ("four-watch", "three-watch"):
        game = hexnb.Campaign.create(None, world, rules, seed=1)
        route = game.plan(game.watches_from_party().index[-1]).labels[:50]
        calm, _ = best(partial(game.simulate, route, TRIPS, 1), repeats)
        _roughen(game)
        calls = {
            "simulate with veers and storms": partial(game.simulate, route, TRIPS, 1),
            "forecast with hunting too": partial(game.forecast, route, hunt_below=4),
        }
        for what, call in calls.items():
            seconds, _ = best(call, repeats)
            yield Result(
                f"{what}, beside a calm simulate, {rules}, {len(route)} generated hexes",
                seconds / calm,
                detail=f"{seconds * 1000:,.0f} ms against {calm * 1000:,.0f} ms",
            )


def _memory():
    game, route, _ = corridor(60)
    tracemalloc.start()
    game.simulate(route, 1_000_000, seed=1)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return Result("a million trips of 60 hexes, at the peak", peak / 1e6, "MB", at_most=300)


def _routes(quick):
    def click(side, steps):
        game = hexnb.Campaign.create(None, hexnb.generate_world(side, side, seed=1), seed=1)
        watches = game.watches_from_party()
        near = watches.index[watches <= steps][-1]
        return [best(lambda h=h: repr(game.routes(h)), 3)[0] for h in (near, watches.index[-1])]

    side = 100 if quick else 316
    (small, _), (large, far) = click(20, 12), click(side, 12)
    for what, seconds in {"a near hex": large, "the furthest hex": far}.items():
        yield Result(
            f"routes to {what} of {side**2:,}, beside a near one of 400",
            seconds / small,
            detail=f"{seconds * 1000:,.0f} ms against {small * 1000:,.0f} ms",
        )


def run(quick=False):
    repeats = 1 if quick else 3
    for rules, loop in LOOPS.items():
        for hexes in (10, 60):
            yield _simulation(rules, loop, hexes, repeats)
    yield from _forecast(repeats)
    yield from (_hunting(rules, repeats) for rules in ("four-watch", "three-watch"))
    yield _hunting("cairn", 1)
    yield from _open_country(repeats)
    yield _memory()
    yield from _routes(quick)
