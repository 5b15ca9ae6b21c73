"""A watch, the offers and a forecast under each stock procedure, and with house rules."""

import tempfile
from collections import defaultdict
from contextlib import ExitStack
from functools import partial
from pathlib import Path

import hexnb
from benchmarks.campaigns import Wanderer
from benchmarks.measure import Result, Timing, stopwatch
from hexnb.world import stock, under
from hexnb.world.house_rules import with_house_rules
from hexnb.world.procedure import stock_procedure

CASES = [(name, ()) for name in stock.PROCEDURES]
CASES += [("four-watch", ("water", "paces")), ("four-watch", ("water", "hunger", "weather"))]
ROUTE_HEXES = 10


def _name(procedure, house_rules):
    return f"{procedure} with {', '.join(house_rules)}" if house_rules else procedure


def _world(land, procedure, house_rules):
    return with_house_rules(under(land, stock_procedure(procedure)), house_rules)


def _against_first(what, seconds, notes=None):
    timings = {name: Timing.of(each) for name, each in seconds.items()}
    first, base = next(iter(timings.items()))
    for name, timing in timings.items():
        detail = f"{timing}{notes[name] if notes else ''}"
        yield Result(f"{what}: {name}, against {first}", timing.median / base.median, detail=detail)


def _watches(worlds, rounds):
    seconds = defaultdict(lambda: defaultdict(list))
    with tempfile.TemporaryDirectory() as folder, ExitStack() as opened:
        wanderers = {}
        for n, (name, world) in enumerate(worlds.items()):
            game = hexnb.Campaign.create(Path(folder, f"{n}.hexnb"), world, seed=1)
            game.change_supplies(**dict.fromkeys(game.rules.supplies, 10**5))
            wanderers[name] = Wanderer(opened.enter_context(game))
        for _ in range(rounds):
            for name, wanderer in wanderers.items():
                seconds["A watch"][name].append(stopwatch(wanderer.watch))
                wanderer.settle()
                offers = partial(getattr, wanderer.game, "actions")
                seconds["The actions on offer"][name].append(stopwatch(offers))
    for what, by_name in seconds.items():
        yield from _against_first(what, by_name)


def _forecasts(worlds, rounds):
    games = {name: hexnb.Campaign.create(None, world, seed=1) for name, world in worlds.items()}
    first = next(iter(games.values()))
    route = first.plan(first.watches_from_party().index[-1]).labels[:ROUTE_HEXES]
    notes = {}
    for name, game in games.items():
        odds = game.forecast(route)
        notes[name] = ", exact" if odds.exact else f", from {odds.trips:,} trips"
    seconds = defaultdict(lambda: defaultdict(list))
    for _ in range(rounds):
        for name, game in games.items():
            seconds["forecast"][name].append(stopwatch(partial(game.forecast, route)))
            seconds["routes"][name].append(stopwatch(lambda g=game: repr(g.routes(route[-1]))))
    yield from _against_first(f"forecast of {len(route)} hexes", seconds["forecast"], notes)
    yield from _against_first("routes to the same hex", seconds["routes"])


def run(quick=False):
    land = hexnb.sample_world()
    worlds = {_name(*case): _world(land, *case) for case in CASES}
    yield from _watches(worlds, 30 if quick else 200)
    yield from _forecasts(worlds, 1 if quick else 5)
