"""Odds and simulation beside what a designer would write by hand, and routes on a large map.

Every timing of hexnb includes its set-up: finding the tables by running the rules.
"""

import time
import tracemalloc
from functools import partial
from random import random

import icepool
import numpy as np
import pandas as pd

import hexnb
from benchmarks.measure import Result
from tests.analysis.test_agreement import STORMS
from tests.worlds import make_game

TRIPS = 100_000
EATERS, FIRE, TORCHES = 2, 3, 5
PATTERN = ["plains", "forest", "hills", "swamp", "forest"]
WATCHES = {"plains": 1, "forest": 2, "hills": 2, "swamp": 3}
LOST = {"plains": 0, "forest": 1, "hills": 1, "swamp": 2}
EVENT_MODIFIER = {"plains": 0, "forest": -1, "hills": -1, "swamp": -2}


def corridor(hexes, rules="four-watch"):
    """A game on a map one hex wide, its route, its terrains, and barely enough rations."""
    terrains = (PATTERN * hexes)[:hexes]
    route = [f"01{row:02}" for row in range(2, hexes + 2)]
    rations = round(hexes * (1.25 if rules == "four-watch" else 0.7))
    settings = {"start": "0101", "rations": rations, "wood": 2 * hexes}
    at = dict(zip(route, terrains, strict=True))
    game = make_game(size=(1, hexes + 1), at=at, settings=settings, rules=rules)
    return game, route, terrains


def four_watch_loop(terrains, supplies, n):
    """The stock rules for this route alone, with every chance worked out beforehand."""
    lose = [LOST[terrain] / 6 for terrain in terrains for _ in range(WATCHES[terrain])]
    goal, start, rows = len(lose), (supplies["rations"], supplies["wood"], TORCHES), []
    for _ in range(n):
        rations, wood, torches = start
        done = encounters = lost = 0
        days, hungry, no_fire = 1, False, False
        while True:
            for _ in (0, 1, 2):
                chance = lose[done]
                if chance and random() < chance:
                    lost += 1
                else:
                    done += 1
                if random() < 1 / 6:
                    encounters += 1
                if random() < 1 / 6:
                    rations += 1
                if done == goal:
                    break
            if done == goal:
                break
            days += 1
            if random() < 2 / 6:
                encounters += 1
            rations -= EATERS
            if rations < 0:
                rations, hungry = 0, True
            wood -= FIRE
            if wood < 0:
                wood, torches = 0, torches + wood
                if torches < 0:
                    torches, no_fire = 0, True
        rows.append((days, hungry, no_fire, encounters, lost, rations, wood, torches))
    return rows


def three_watch_loop(terrains, supplies, n):
    """Likewise. On this map a veer is always blocked, which spares the loop any geography."""
    hard = [terrain != "plains" for terrain in terrains] + [False]
    meet = [(1 - EVENT_MODIFIER[terrain]) / 6 for terrain in ["plains", *terrains]]
    goal, start, rows = len(terrains), supplies["rations"], []
    for _ in range(n):
        done = encounters = hazards = lost = 0
        days, hungry, rations = 1, False, start
        while True:
            for travels in (True, True, False):
                if travels:
                    first = hard[done]
                    if (first or hard[done + 1]) and random() < 2 / 6:
                        lost += 1
                        done += not first
                    else:
                        done = min(goal, done + 2)
                event, chance = random(), meet[done]
                if event < chance:
                    encounters += 1
                elif event < chance + 1 / 6:
                    hazards += 1
                if done == goal:
                    break
            if done == goal:
                break
            days += 1
            rations -= EATERS
            if rations < 0:
                rations, hungry = 0, True
        rows.append((days, hungry, False, encounters, lost, rations, hazards))
    return rows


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
    theirs, rows = best(lambda: loop(terrains, game.supplies, TRIPS), repeats)
    ours, trips = best(lambda: game.simulate(route, TRIPS, 1, forage="rations"), repeats * 5)
    shared = trips[["days", "hungry", "no_fire", "encounters", "lost", "rations"]].astype(float)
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


def _open_country(repeats):
    """No hand-written loop could follow a veer across a real map, so these have no rival."""
    world = hexnb.generate_world(60, 60, seed=3)
    for rules in ("four-watch", "three-watch"):
        game = hexnb.Campaign.create(None, world, rules, seed=1)
        route = game.plan(game.watches_from_party().index[-1]).labels[:50]
        calm, _ = best(partial(game.simulate, route, TRIPS, 1), repeats)
        game.set_setting("lost", "veer")
        game.set_table("weather", pd.DataFrame(STORMS))
        game.set_setting("weather_table", "weather")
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
    for rules, loop in {"four-watch": four_watch_loop, "three-watch": three_watch_loop}.items():
        for hexes in (10, 60):
            yield _simulation(rules, loop, hexes, repeats)
    yield from _forecast(repeats)
    yield from _open_country(repeats)
    yield _memory()
    yield from _routes(quick)
