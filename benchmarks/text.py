"""Free rolls, a long key's HTML, and backlinks on a map where every hex links to others."""

import tempfile
from pathlib import Path

import pandas as pd

import hexnb
from benchmarks.measure import Result, elapsed, stopwatch, timed
from hexnb.exports.gm_text import gm_text
from hexnb.widgets.text_links import backlinks_in

_ROOM = """**The cellar** of [[Tower {n}|the tower]] holds 2d4 [[wolves]] (bite 1d6+1). See {hex}.

- A chest of 3d6x10 gp, under *wet* sacks that no one has moved for years
- At night, roll on [wilds]

| d4 | Noise |
|---|---|
| 1-3 | Dripping |

"""


def _linked_world(side):
    labels = [f"{x:03}{y:03}" for x in range(1, side + 1) for y in range(1, side + 1)]
    towers = len(labels) // 5
    keys = [_ROOM.format(n=n % towers, hex=labels[n - 7]) for n in range(len(labels))]
    places = {"hex": labels[::5][:towers], "name": [f"Tower {n}" for n in range(towers)]}
    return hexnb.World.from_frames(
        hexes=pd.DataFrame({"hex": labels, "terrain": "plains", "key": keys}),
        features=pd.DataFrame(places | {"notes": keys[:towers]}),
        creatures=pd.DataFrame({"name": ["Wolf"]}),
    )


def run(quick):
    world = _linked_world(100 if quick else 317)
    size, tower = f"{len(world.own.hexes):,} hexes", world.feature("Tower 9").id
    with (
        tempfile.TemporaryDirectory() as folder,
        hexnb.Campaign.create(Path(folder, "a.hexnb"), world) as game,
    ):

        def here():
            return backlinks_in(game, "hexes", "050050"), backlinks_in(game, "features", tower)

        def after_an_edit():
            game.update_feature(tower, notes=f"Changed in revision {game.revision}.")
            return stopwatch(here)

        key = _ROOM.format(n=9, hex="050050") * 40
        seconds = {
            "A free roll of 4d6kh3, saved": min(
                elapsed(lambda: game.roll("4d6kh3")) for _ in range(20)
            ),
            "A free roll on a table, saved": min(
                elapsed(lambda: game.roll("wilds")) for _ in range(20)
            ),
            f"A key of {len(key):,} characters as HTML": timed(lambda: gm_text(world, key)).median,
            f"The first backlinks, {size}": stopwatch(here),
            f"Backlinks of a hex and its feature, {size}": timed(here).median,
            "The same, after an edit": min(after_an_edit() for _ in range(5)),
            "Backlinks of a creature that every hex names": timed(
                lambda: backlinks_in(game, "creatures", "wolf")
            ).median,
        }
    for what, taken in seconds.items():
        yield Result(what, taken * 1000, "ms")
