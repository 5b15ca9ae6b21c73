"""Finding a picture's grid, and painting its terrain by example.

HEXNB_PICTURES may name a folder of more pictures. Beside NAME.png, NAME-terrain.csv may give the
columns `hex` and `terrain`. Their true grid isn't known, so altered copies are held to the grid
that is found on the original.
"""

import csv
import io
import os
from pathlib import Path

import numpy as np
from PIL import Image

import hexnb
from benchmarks.measure import Result, timed
from hexnb.formats.sources import PICTURES
from hexnb.grid import Grid
from hexnb.pictures.finding import find_grid
from hexnb.pictures.key_matching import number_by_key
from hexnb.pictures.opening import read_picture
from hexnb.pictures.terrain import describe_hexes
from hexnb.pictures.working_copy import working_copy
from tests.pictures.drawn_maps import ALTERATIONS, Drawn, drawn_map, exported, rescaled, saved

CLICK_TARGETS = {"kraal": 5, "synthexia": 15, "hexenbracken": 50}


def _pictures(quick):
    yield "a drawn map", drawn_map(20, 16)
    yield "an exported map", exported(hexnb.generate_world(20, 14, seed=3), 70)
    if not quick:
        yield "a pointy drawn map", drawn_map(14, 16, Grid("pointy"), ink=120, seed=1)
        pointy = hexnb.generate_world(12, 9, seed=4, orientation="pointy", parity="odd")
        yield "a pointy exported map", exported(pointy, 140)
        yield "a large exported map", exported(hexnb.generate_world(70, 60, seed=6), 24)
    if folder := os.environ.get("HEXNB_PICTURES"):
        files = (file for file in Path(folder).iterdir() if file.suffix.lower() in PICTURES)
        yield from ((file.stem, _from_file(file)) for file in sorted(files))


def _from_file(file):
    copy = working_copy(read_picture(file.read_bytes(), file.name).data)
    if not (found := find_grid(copy)):
        return Drawn(copy.image, {}, {}, 1)
    terrain = {}
    if (key := file.with_name(f"{file.stem}-terrain.csv")).exists():
        rows = csv.DictReader(key.read_text("utf-8-sig").splitlines())
        terrain = {Grid().read(row["hex"]): row["terrain"] for row in rows}
    placement = number_by_key(copy, found, terrain)
    terrain = {at[:: -1 if placement.swapped else 1]: name for at, name in terrain.items()}
    lattice = copy.to_copy(placement.lattice)
    grid, positions = placement.grid, terrain or placement.positions
    centres = {at: lattice.centre(*grid.axial(grid.cell(*at))) for at in positions}
    return Drawn(copy.image, centres, terrain, lattice.spacing)


def _accuracy(name, drawn):
    misses = {}
    for how, alter in ALTERATIONS.items():
        altered = alter(drawn)
        found = find_grid(altered.copy())
        misses[how] = altered.worst_miss(found.lattice) if found and found.sure else np.inf
    worst = max(misses, key=misses.get)
    detail = f"{len(misses)} versions of {len(drawn.centres):,} hexes; the worst is “{worst}”"
    return Result(f"The worst centre on {name}", misses[worst], "hexes", 0.1, detail=detail)


def _speed(name, drawn, repeats):
    data = saved(rescaled(drawn, 2000 / max(drawn.image.size)).image)
    finding = timed(lambda: find_grid(working_copy(data)), repeats)
    floor = timed(lambda: saved(Image.open(io.BytesIO(data))), repeats)
    return Result(
        f"Finding the grid of {name} at 2,000 pixels, against decoding and saving it",
        float(finding.median / floor.median),
        at_most=10,
        detail=f"hexnb {finding}; Pillow {floor}",
    )


def _clicks(name, drawn, seeds):
    copy = drawn.copy()
    lattice = find_grid(copy).lattice
    hexes = {position: lattice.hex_at(*at) for position, at in drawn.centres.items()}
    looks = describe_hexes(copy, lattice, hexes)
    runs = [_corrections(looks, drawn.terrain, seed) for seed in range(seeds)]
    guessing = timed(lambda: looks.guess(runs[0]))
    counts = [len(examples) for examples in runs]
    return Result(
        f"Clicks until 95% of the terrain of {name} is right",
        float(np.median(counts)),
        "clicks",
        CLICK_TARGETS.get(name),
        detail=f"{min(counts)} to {max(counts)} in {seeds} runs, for "
        f"{len(set(drawn.terrain.values()))} terrains; a guess takes {guessing}",
    )


def _corrections(looks, terrain, seed):
    """A GM corrects a wrong hex, picked at random, until 95% of the terrain is right."""
    rng, examples, wrong = np.random.default_rng(seed), {}, list(terrain)
    while len(wrong) > 0.05 * len(terrain):
        hex = wrong[rng.integers(len(wrong))]
        examples[hex] = terrain[hex]
        guess = looks.guess(examples).terrain
        wrong = [hex for hex in terrain if guess[hex] != terrain[hex]]
    return examples


def run(quick=False):
    for name, drawn in _pictures(quick):
        yield _accuracy(name, drawn)
        if drawn.centres:
            yield _speed(name, drawn, 1 if quick else 3)
        if drawn.terrain:
            yield _clicks(name, drawn, 5 if quick else 21)
