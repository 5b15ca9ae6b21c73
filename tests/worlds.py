"""Small worlds, built in one line."""

from functools import cache

import pandas as pd

import hexnb

PARTY = [
    {"name": "Wren", "kind": "pc", "hp": 8, "max_hp": 8},
    {"name": "Osk", "kind": "pc", "hp": 2, "max_hp": 9},
]


def make_world(terrain="plains", size=(9, 9), at=None, settings=None, **sheets):
    """A rectangle from 0101 with two PCs at 0505, 20 rations, 10 wood and 5 torches.

    `at` gives some hexes another terrain, or a dict of columns. Other sheets are lists of dicts.
    """
    hexes = {
        f"{x:02}{y:02}": {"terrain": terrain}
        for x in range(1, size[0] + 1)
        for y in range(1, size[1] + 1)
    }
    for label, given in (at or {}).items():
        columns = {"terrain": given} if isinstance(given, str) else given
        hexes[label] = hexes.get(label, {}) | columns
    settings = {"start": "0505", "rations": 20, "wood": 10, "torches": 5} | (settings or {})
    rows = {
        "hexes": [{"hex": label, **columns} for label, columns in hexes.items()],
        "settings": [{"setting": name, "value": value} for name, value in settings.items()],
        "party": PARTY,
    }
    frames = {name: pd.DataFrame(sheet, dtype=object) for name, sheet in (rows | sheets).items()}
    return hexnb.World.from_frames(**frames)


_plain_world = cache(make_world)
"""A world never changes, so the many games on a plain one can share it."""


def make_game(*args, rules="four-watch", seed=1, path=None, **kwargs):
    """A campaign on `make_world(...)`, in memory unless given a path."""
    world = make_world(*args, **kwargs) if kwargs else _plain_world(*args)
    return hexnb.Campaign.create(path, world, rules=rules, seed=seed)
