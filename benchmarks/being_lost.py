"""A watch and its players' view while the party is astray, against the same when it isn't."""

import hexnb
from benchmarks.measure import Result, Timing, stopwatch
from tests.worlds import make_world

WATCHES = 40


def watches(side, veer_every):
    """In a swamp that has all been seen, going back and forth. A party with 0 never veers."""
    start = f"{side // 2:02}" * 2
    settings = {"start": start, "rations": 9999}
    world = make_world("swamp", (side, side), settings=settings)
    game = hexnb.Campaign.create(None, world, "three-watch", seed=1)
    game.start_expedition()
    game.reveal_hex(start, radius=2 * side)
    game.player_view()

    def watch(n):
        veers = veer_every and n % veer_every == 0
        rolls = {"navigation": 1 if veers else 6, "veer": 1, "event": 6}
        game.travel("N" if n // 5 % 2 else "S", rolls=rolls)
        game.player_view()

    times = [stopwatch(lambda n=n: watch(n)) for n in range(WATCHES)]
    assert game.astray == bool(veer_every)
    return Timing.of(times)


def run(quick=False):
    for side in (40,) if quick else (40, 99):
        usual, astray = watches(side, 0), watches(side, 5)
        yield Result(
            f"A watch and the players' view while astray, against not, {side**2:,} hexes seen",
            astray.median / usual.median,
            at_most=2,
            detail=f"{astray} against {usual}",
        )
