"""How generating a world grows with its size, and how much of its text repeats."""

from functools import partial

import hexnb
from benchmarks import repeats
from benchmarks.measure import Result, Timing, stopwatch, timed
from hexnb.generate import TONES, roll_key


def run(quick=False):
    sides = (32, 101) if quick else (100, 316)
    # The first world also loads the tables.
    worlds = [hexnb.generate_world(side, side, seed=0) for side in sides]
    seconds = [
        [stopwatch(partial(hexnb.generate_world, side, side, seed)) for side in sides]
        for seed in range(1, 6)
    ]
    small, large = map(Timing.of, zip(*seconds, strict=True))
    size = f"{sides[1] ** 2:,} hexes against a tenth as many"
    yield Result(
        f"Generating {size}",
        large.median / small.median,
        at_most=12,
        detail=f"{large} against {small}",
    )
    small, large = (
        timed(partial(roll_key, world, world.cell(world.config.start), 1), 200) for world in worlds
    )
    yield Result(
        f"Rolling one hex's key, {size}",
        large.median / small.median,
        at_most=2,
        detail=f"{large} against {small}",
    )
    for tone in TONES:
        yield from _repeats(tone)


def _repeats(tone):
    worlds = [hexnb.generate_world(seed=seed, tone=tone) for seed in range(1, 6)]
    texts = [sentence for world in worlds for sentence in repeats.sentences(world)]
    shares = {
        "blanking names and numbers": repeats.repeated(list(map(repeats.blanked, texts))),
        "fifth world's that share six words": repeats.echoed(worlds),
        "keys with one opening": max(map(repeats.commonest_opening, worlds)),
        "keys of one length": max(map(repeats.commonest_shape, worlds)),
    }
    yield Result(
        f"Sentences that repeat in five {tone} worlds",
        100 * repeats.repeated(texts),
        "%",
        at_most=10,
        detail=", ".join(f"{what} {share:.0%}" for what, share in shares.items()),
    )
