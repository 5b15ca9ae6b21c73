"""Each command as a whole process, against starting Python and importing pandas."""

import itertools
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import hexnb
from benchmarks.campaigns import LONG, SIZES, campaign
from benchmarks.measure import Result, timed


def python(*arguments):
    subprocess.run([sys.executable, *map(str, arguments)], check=True, capture_output=True)


def child_time():
    """The processor time of the processes that have ended."""
    times = os.times()
    return times.children_user + times.children_system


def run(quick=False):
    repeats = 1 if quick else 3
    floor = timed(lambda: python("-c", "import pandas"), clock=child_time)
    with tempfile.TemporaryDirectory() as folder:
        fresh = (Path(folder, f"out-{n}") for n in itertools.count())
        for size, shape in list(SIZES.items())[: 1 if quick else None]:
            game, world = campaign(size, 0 if quick else LONG, folder=folder), next(fresh)
            hexnb.Campaign.open(game).export_world(world)
            width, height = shape or (16, 14)
            commands = {
                "new": lambda w=width, h=height: ("new", next(fresh), "--width", w, "--height", h),
                "check": lambda w=world: ("check", w),
                "convert": lambda w=world: ("convert", w, next(fresh)),
                "export (map)": lambda g=game: ("export", g, next(fresh).with_suffix(".svg")),
                "export (gazetteer)": lambda g=game: (
                    "export",
                    g,
                    next(fresh).with_suffix(".html"),
                ),
                "publish": lambda g=game: ("publish", g, next(fresh)),
            }
            for name, words in commands.items():
                timing = timed(lambda w=words: python("-m", "hexnb", *w()), repeats, child_time)
                what = f"hexnb {name}, against importing pandas: {size}"
                yield Result(what, timing.median / floor.median, detail=f"{timing}; {floor}")
