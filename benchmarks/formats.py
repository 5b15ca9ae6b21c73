"""Reading a world from CSV, against pandas and h3 doing the least that any reader must."""

import tempfile
from dataclasses import replace
from pathlib import Path

import h3
import pandas as pd

import hexnb
from benchmarks.measure import Result, timed
from hexnb.world import SHEETS, build_world


def _timings(side, folder, repeats):
    world = hexnb.generate_world(side, side, seed=side)
    hexnb.write_world(world, folder)
    anchor = world.grid.anchor
    places = [h3.cell_to_local_ij(anchor, cell) for cell in world.own.hexes]
    sheets = {name: world.sheet(name) for name in SHEETS}
    assert hexnb.read_world(folder) == world
    calls = {
        "read": lambda: hexnb.read_world(folder),
        "pandas": lambda: [pd.read_csv(file) for file in folder.iterdir()],
        "h3": lambda: [h3.local_ij_to_cell(anchor, i, j) for i, j in places],
        "reopen": lambda: build_world(sheets, trusted=True),
        "frame": lambda: replace(world).hexes,
    }
    return {name: timed(call, repeats) for name, call in calls.items()}


def run(quick=False):
    sides = (32, 101) if quick else (100, 316)
    with tempfile.TemporaryDirectory() as scratch:
        small, large = (_timings(side, Path(scratch, str(side)), 5) for side in sides)
    size = f"{sides[1] ** 2:,} hexes"
    read, floor = large["read"], large["pandas"]
    yield Result(
        f"Reading {size} from CSV, less h3's time, against pandas.read_csv",
        float((read.median - large["h3"].median) / floor.median),
        at_most=None if quick else 15,
        detail=f"hexnb {read}; pandas {floor}; h3 {large['h3']}",
    )
    for name, what in {
        "read": "Reading",
        "reopen": "Rebuilding a campaign's world",
        "frame": "world.hexes",
    }.items():
        yield Result(
            f"{what}, {size} against a tenth as many",
            float(large[name].median / small[name].median),
            at_most=12 if name == "read" else None,
            detail=f"{large[name]} against {small[name]}",
        )
