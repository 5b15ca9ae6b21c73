"""Playing on a picture of 10,000 × 10,000 pixels, and what players get of it."""

import tempfile
from functools import partial
from pathlib import Path

import numpy as np
from PIL import Image

import hexnb
from benchmarks.console import Player, in_turn
from benchmarks.map_worlds import follow, scene_of, watches
from benchmarks.measure import Result, Timing, stopwatch
from hexnb.ui.map import HexMap
from tests.browser.lab import jupyterlab, launch
from tests.map_pictures import encoded, give_picture, lattice_for

SIDE, HEXES = 10_000, 40
PEAK_KILOBYTES = "__import__('resource').getrusage(0).ru_maxrss"


def picture(seed):
    """Blots of colour about a twentieth of a hex across, which compress about as a map does."""
    blots = np.random.default_rng(seed).integers(60, 220, (SIDE // 12, SIDE // 12, 3), np.uint8)
    return encoded(Image.fromarray(blots).resize((SIDE, SIDE), Image.Resampling.BILINEAR), "JPEG")


def campaign(path, **files):
    with hexnb.Campaign.create(path, hexnb.generate_world(HEXES, HEXES, seed=1), seed=11) as game:
        game.change_supplies(rations=10**6, wood=10**6)
        lattice = lattice_for(game.world.grid, SIDE / (HEXES + 3) / 3**0.5)
        for audience, file in files.items():
            give_picture(game, file, lattice, audience)
    return path


def clicks(home, art, pictured, quick):
    with launch() as browser, jupyterlab(browser, home) as lab:
        players = [Player(lab, path) for path in (art, pictured)]
        usual, timing = in_turn(players, 8 if quick else 40)
        yield Result(
            "Click on Move on a 10,000-pixel picture, against hexnb's art",
            timing.median / usual.median,
            at_most=1.1,
            detail=f"{timing}; {usual}",
        )
        players[1].ask("game.player_view().day")
        peak = players[1].ask(PEAK_KILOBYTES) / 1000
        yield Result(
            "Kernel's peak memory, with a second such picture for players", peak, "MB", 1500
        )
        lab.close_pages()


def kernel_share(art, pictured, quick):
    """Processor time, which a busy machine hardly changes."""
    totals = []
    for path in (art, pictured):
        with hexnb.Campaign.open(path) as game:
            view = HexMap(scene_of(game))
            steps = zip(range(40 if quick else 200), watches(game), strict=False)
            totals.append(Timing.of([stopwatch(partial(follow, view, game)) for _ in steps]))
            view.close()
    usual, timing = totals
    detail = f"{timing}; {usual}"
    yield Result(
        "The map's share of a watch in the kernel", timing.median / usual.median, detail=detail
    )


def publishing(path, quick):
    with hexnb.Campaign.open(path) as game:
        game.player_view()
        steps = zip(range(8 if quick else 40), watches(game), strict=False)
        timing = Timing.of([stopwatch(game.player_view) for _ in steps])
        view = game.player_view()
    yield Result("Players' view of it after a watch, at the slowest", timing.p99 * 1000, "ms")
    size = len(view.to_json()) / len(view.hexes) / 1000
    yield Result("Published size for each seen hex", size, "kB", 10)


def run(quick=False):
    with tempfile.TemporaryDirectory() as home:
        art = campaign(Path(home, "art.hexnb"))
        pictured = campaign(Path(home, "picture.hexnb"), gm=picture(1), players=picture(2))
        yield from clicks(home, art, pictured, quick)
        yield from kernel_share(art, pictured, quick)
        yield from publishing(pictured, quick)
