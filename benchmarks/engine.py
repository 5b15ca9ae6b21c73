"""The engine from Python, on files: does anything slow down as the map or the campaign grows?

Every campaign takes its turn in each round, so that a busy machine slows them all alike.
"""

import tempfile
from collections import defaultdict
from contextlib import ExitStack
from functools import partial

import hexnb
from benchmarks.campaigns import LONG, SIZES, Wanderer, campaign
from benchmarks.measure import Result, Timing, elapsed, stopwatch

HISTORY_FRAMES = ("resources", "encounters", "log", "rolls", "weather", "factions")
STANDING_FRAMES = ("party", "rumors")


def run(quick=False):
    sizes = list(SIZES)[: 2 if quick else None]
    long = LONG // 20 if quick else LONG
    with tempfile.TemporaryDirectory() as folder, ExitStack() as opened:
        paths = {
            (size, watches): campaign(size, watches, folder=folder)
            for size in sizes
            for watches in (0, long)
        }
        yield from _opening(paths, sizes, long)
        games = {key: opened.enter_context(hexnb.Campaign.open(p)) for key, p in paths.items()}
        yield from _clicks(games, 60 if quick else 300)
        yield _with_the_disk(games[sizes[0], 0], 60 if quick else 300)
        shorter = campaign(sizes[0], long // 10, folder=folder)
        yield from _frames(games, opened.enter_context(hexnb.Campaign.open(shorter)), sizes, long)


def _name(size, watches):
    return f"{size}, {f'{watches:,} watches' if watches else 'new'}"


def _timings(calls, rounds):
    seconds = defaultdict(list)
    for _ in range(rounds):
        for key, call in calls.items():
            seconds[key].append(stopwatch(call))
    return {key: Timing.of(each) for key, each in seconds.items()}


def _against(what, timing, base, at_most):
    return Result(what, timing.median / base.median, at_most=at_most, detail=f"{timing} vs {base}")


def _opening(paths, sizes, long):
    calls = {key: lambda p=path: hexnb.Campaign.open(p).close() for key, path in paths.items()}
    timings = _timings(calls, 5)
    for size in sizes:
        what = f"Opening: {_name(size, long)}, against new"
        yield _against(what, timings[size, long], timings[size, 0], 2)


def _clicks(games, rounds):
    seconds = defaultdict(lambda: defaultdict(list))
    wanderers = {key: Wanderer(game) for key, game in games.items()}
    for n in range(rounds):
        for key, game in games.items():
            for what, call in (
                ("A watch", wanderers[key].watch),
                ("An undo", game.undo),
                ("A redo", game.redo),
                (None, wanderers[key].settle),
                ("The actions on offer", lambda game=game: game.actions),
                ("Keying a hex", lambda game=game, n=n: game.key_hex(game.hex, f"Visit {n}.")),
            ):
                seconds[what][key].append(stopwatch(call))
    del seconds[None]
    smallest, *others = games
    for what, by_game in seconds.items():
        base = Timing.of(by_game[smallest])
        for key in others:
            yield _against(f"{what}: {_name(*key)}", Timing.of(by_game[key]), base, 1.5)
    # The first change after opening starts a backup.
    firsts = {key: each[0] for key, each in seconds["A watch"].items()}
    slowest = max(firsts, key=firsts.get)
    yield Result(
        f"The first watch after opening, at worst: {_name(*slowest)}", firsts[slowest] * 1e3, "ms"
    )


def _with_the_disk(game, rounds):
    wanderer, seconds = Wanderer(game), []
    for _ in range(rounds):
        seconds.append(elapsed(wanderer.watch))
        wanderer.settle()
    timing = Timing.of(seconds)
    what = "A watch by the clock, with its wait for the disk"
    return Result(what, timing.median * 1e3, "ms", detail=str(timing))


def _frames(games, shorter, sizes, long):
    """Time per row, which stays level if a frame grows no faster than its output."""
    largest = games[sizes[-1], long]
    for name in (*HISTORY_FRAMES, "features", *STANDING_FRAMES):
        small = shorter if name in HISTORY_FRAMES else games[sizes[-2], 0]
        pair = {"small": small, "large": largest}
        calls = {key: partial(getattr, game, name) for key, game in pair.items()}
        timings = _timings(calls, 5 if name in HISTORY_FRAMES else 30)
        rows = {key: max(len(getattr(game, name)), 1) for key, game in pair.items()}
        each = {key: timings[key].median / rows[key] for key in pair}
        detail = " vs ".join(f"{rows[k]:,} rows in {timings[k]}" for k in ("large", "small"))
        yield Result(
            f"game.{name}, per row: {_name(sizes[-1], long)}, against a smaller campaign",
            each["large"] / each["small"],
            at_most=2,
            detail=detail,
        )


if __name__ == "__main__":
    for result in run():
        print(f"{result.what}: {result.value:.2f}{result.unit} [{result.detail}]", flush=True)
