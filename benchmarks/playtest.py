"""A watch of `playtest` and of `rerun`, against one of `rerun` in the first release."""

import os
import subprocess
import sys
import tempfile

import numpy as np

import hexnb
from benchmarks.measure import Result, elapsed, stopwatch
from benchmarks.release import RELEASE, ROOT, unpack_release
from hexnb.analysis import check

SEEDS = (7301, 7302, 7303, 7304, 7305)

# It runs in a process of its own, since either version of hexnb may be on the path.
RERUN = """
import random, sys, time
import hexnb

seed, watches = map(int, sys.argv[1:])
game, choose = hexnb.Campaign.create(None, hexnb.sample_world(), seed=seed), random.Random(seed)
while (game.day - 1) * 4 < watches or game.state.encounter:
    try:
        if game.state.encounter:
            game.resolve("avoided")
        elif game.watch == "night":
            game.night_camp()
        elif game.state.position.origin:
            game.act("move")
        else:
            game.move(choose.choice(game.world.grid.directions))
    except hexnb.RuleError:
        pass
hexnb.rerun(game)
start = time.process_time()
again = hexnb.rerun(game, settings={"lost_hard": 3})
print((time.process_time() - start) / ((again.day - 1) * 4))
"""


def rerun_watch(folder, seed, watches):
    command = [sys.executable, "-c", RERUN, str(seed), str(watches)]
    environment = os.environ | {"PYTHONPATH": str(folder)}
    return float(subprocess.check_output(command, cwd=folder, env=environment))


def playtest_watch(seed, n):
    world = hexnb.sample_world()
    return stopwatch(lambda: hexnb.playtest(world, 60, n, seed=seed, progress=False)) / (240 * n)


def run(quick):
    seeds, watches, n = (SEEDS[:2], 400, 6) if quick else (SEEDS, 1200, 15)
    playtest_watch(0, 1)
    with tempfile.TemporaryDirectory() as folder:
        released = unpack_release(folder)
        rounds = [
            (
                rerun_watch(folder, seed, watches) if released else np.nan,
                rerun_watch(ROOT, seed, watches),
                playtest_watch(seed, n),
            )
            for seed in seeds
        ]
    before, *now = np.median(rounds, axis=0) * 1000
    for name, watch in zip(("rerun", "playtest"), now, strict=True):
        yield Result(f"A watch of `{name}`", watch, "ms")
        if released:
            what = f"A watch of `{name}`, times faster than one of `rerun` in {RELEASE}"
            yield Result(what, before / watch, at_least=5, detail=f"{before:.2f} ms then")
    default = elapsed(lambda: hexnb.playtest(hexnb.sample_world(), progress=False))
    yield Result("The default playtest of the sample, on one core", default, "s", at_most=30)
    side = 100 if quick else 316
    large = hexnb.generate_world(side, side, seed=SEEDS[0])
    seconds = stopwatch(lambda: hexnb.playtest(large, progress=False))
    yield Result(f"The same on {side**2:,} hexes", seconds, "s", at_most=30)
    yield Result(f"`check` on {side**2:,} hexes", stopwatch(lambda: check(large)), "s")
