"""The kernel's time for each of the console's panels, in large and small campaigns."""

import tempfile

import hexnb
from benchmarks.campaigns import LONG, SIZES, campaign
from benchmarks.measure import Result, Timing, stopwatch
from hexnb.grid import disk
from hexnb.widgets.console.tools import GROUP_OF


def timings(path, repeats):
    game = hexnb.Campaign.open(path)
    game.start_expedition()
    console = game.console()
    near = [cell for cell in disk(game.state.cell, 4) if cell in game.world]
    times = {"a click on a hex": [stopwatch(lambda c=c: console.map.click(c)) for c in near]}
    for name in ("Log", *GROUP_OF):
        for _ in range(repeats):
            console.tabs.open("Last watch")
            game.change_supplies(rations=1)
            times.setdefault(name, []).append(stopwatch(lambda n=name: console.tabs.open(n)))
    console.close()
    return {name: Timing.of(taken[1:]) for name, taken in times.items()}


def run(quick=False):
    size, watches = (list(SIZES)[1], 0) if quick else (list(SIZES)[-1], LONG)
    with tempfile.TemporaryDirectory() as folder:
        small = timings(campaign("sample", folder=folder), 11)
        large = timings(campaign(size, watches, folder=folder), 11)
    for name, timing in large.items():
        what = f"Showing {name}: {size} and {watches:,} watches, against the new sample"
        yield Result(what, timing.median / small[name].median, detail=f"{timing}; {small[name]}")
