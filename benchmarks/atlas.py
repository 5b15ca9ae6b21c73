"""An atlas against a forecast for each hex, and a heat map on a large map."""

import random
from contextlib import suppress
from functools import partial

import hexnb
from benchmarks.measure import Result, stopwatch
from hexnb.ui.map import HexMap
from hexnb.world.stock import PROCEDURES

SEEDS = (1501, 1502, 1503)
LIMITED, SMALL, LARGE = (24, 18), (50, 40), (160, 125)
OTHERS = [
    ("there and back", "four-watch", {"back": True}, None),
    (
        "there and back with a stay, no resupply",
        "four-watch",
        {"back": True, "stay": 2, "resupply": False},
        None,
    ),
    ("foraging for rations", "four-watch", {"forage": "rations"}, None),
    ("hunting", "four-watch", {"hunt_below": 8}, 8),
    ("three-watch", "three-watch", {}, 20),
    ("three-watch, there and back", "three-watch", {"back": True}, 8),
    ("classic", "classic", {}, 6),
    ("cairn", "cairn", {}, 6),
    ("5e", "5e", {}, 6),
]
ENTRIES = {
    "three entries that delay": (3, 0),
    "three limited entries that delay": (3, 3),
    "every entry limited": (0, None),
    "every entry limited, and three that delay": (3, None),
}
"""How many of each region's entries have `delay 1`, and how many one use. None is all."""


def game_on(size, seed, rules="four-watch"):
    game = hexnb.Campaign.create(None, hexnb.generate_world(*size, seed=seed), rules, seed)
    game.watches_from_party()  # Reads the map, which both sides need.
    return game


def against_forecasts(game, sample, within=None, **policy):
    """The seconds for an atlas, those for the same figures from forecasts, and its rows."""
    frames = []
    whole = stopwatch(lambda: frames.append(game.atlas(within=within, **policy)))
    labels = list(frames[0].index)
    some = random.Random(0).sample(labels, min(sample, len(labels)))

    def forecasts():
        for label in some:
            with suppress(hexnb.RuleError):
                game.forecast(label, **policy).measures()

    return whole, stopwatch(forecasts) * len(labels) / len(some), len(labels)


def compared(what, whole, each, rows, at_least=None):
    detail = f"{whole:,.1f} s against {each:,.0f} s (from a sample), for {rows:,} hexes in reach"
    return Result(what, each / whole, at_least=at_least, detail=detail)


def with_limited_entries(seed):
    """Five unique entries in every region's table, against the same world with none."""
    plain, limited = (game_on(LIMITED, seed) for _ in range(2))
    for name in set(plain.world.hexes.region) & set(plain.world.tables.table):
        table = limited.table(name)
        table.loc[table.index[: min(5, len(table) - 1)], "uses"] = 1
        limited.set_table(name, table)
    limited.watches_from_party()
    far = plain.watches_from_party().sort_values().index[100]
    for what, call, at_most in [
        ("A round trip's forecast", lambda game: game.forecast(far, back=True).measures(), 5),
        ("10,000 round trips", lambda game: game.simulate(far, 10_000, 1, back=True), 5),
        ("An atlas", lambda game: game.atlas(), 15),
    ]:
        before, after = (stopwatch(partial(call, game)) for game in (plain, limited))
        name = f"{what} with five limited entries in every region, against none"
        yield Result(name, after / before, at_most=at_most, detail=f"{after:,.2f} s")


def on_the_sample(rules, entries=None):
    game = hexnb.Campaign.create(None, hexnb.sample_world(), rules, 1)
    for name in set(game.world.hexes.region) & set(game.world.tables.table) if entries else ():
        table, (delaying, limited) = game.table(name), ENTRIES[entries]
        table.loc[table.index[:delaying], "then"] = "delay 1"
        table.loc[table.index[:limited], "uses"] = 1
        game.set_table(name, table)
    frames = []
    seconds = stopwatch(lambda: frames.append(game.atlas(standard_errors=True)))
    trips = frames[0].trips.max()
    what = f"An atlas of the sample, {rules}" + f", with {entries}" * bool(entries)
    return Result(what, seconds, "s", detail=f"from {trips:,} trips a hex" if trips else "exact")


def heat_maps(size):
    game = game_on(size, SEEDS[0])
    watches, hexes = game.watches_from_party(), f"{size[0] * size[1]:,} hexes"
    drawn = game.heat_map(watches)
    shown = HexMap(drawn.scene)
    for what, call in {
        "from a Series": lambda: game.heat_map(watches),
        "as SVG": drawn.svg,
        "on the widget, zoomed in": lambda: shown.show_heat(drawn.heat),
        "on the widget, zoomed out": shown.show_whole,
    }.items():
        yield Result(f"A heat map of {hexes}, {what}", stopwatch(call) * 1000, "ms")
    shown.close()


def run(quick):
    for seed in SEEDS[: 1 if quick else None]:
        small = against_forecasts(game_on(SMALL, seed), 40 if quick else 100)
        what = f"A one-way atlas of 2,000 hexes, seed {seed}: faster than a forecast for each by"
        yield compared(what, *small, at_least=20)
    large = stopwatch(game_on(LARGE, seed).atlas)
    what = f"An atlas of 20,000 hexes, against one of 2,000, seed {seed}"
    yield Result(what, large / small[0], at_most=40, detail=f"{large:,.1f} s")
    for name, rules, policy, within in OTHERS[: 1 if quick else None]:
        game, reach = game_on(SMALL, SEEDS[0], rules), f", within {within}" * bool(within)
        what = f"The same, {name}{reach}: faster than a forecast for each by"
        yield compared(what, *against_forecasts(game, 20, within, **policy))
    for rules in ["5e"] if quick else PROCEDURES:
        yield on_the_sample(rules)
    for entries in [] if quick else ENTRIES:
        yield on_the_sample("four-watch", entries)
    yield from with_limited_entries(SEEDS[0])
    yield from heat_maps(LARGE if quick else (400, 250))
