"""Frames of the world's people, and of the pictures that players have."""

import pandas as pd

from hexnb.frame_building import frame_of
from hexnb.rules import State
from hexnb.rules.shown import KIND_OF, acquaintance_of, record_shown_as
from hexnb.world import World
from hexnb.world.images import digest_in
from hexnb.world.person_ties import cell_of


def people(world: World, state: State) -> pd.DataFrame:
    """The `people` sheet by name, with each one's hex and what the party knows."""
    rows = []
    for person in world.own.people:
        cell, met = cell_of(world, person), acquaintance_of(world, state, person)
        told = (met.day, met.name, met.known) if met else (None, None, None)
        rows.append((cell and world.grid.label(cell), bool(met), *told))
    columns = {"hex": "str", "met": "bool", "day_met": "Int64"}
    knowledge = frame_of(rows, columns | {"known_as": "str", "party_knows": "str"})
    sheet: pd.DataFrame = world.people.reset_index(drop=world.people.index.name is None)
    first = ["name", "role", "place", "faction"]
    # A GM's own column of the same name gives way here, and stays in `world.people`.
    rest = sheet.drop(columns=[*first, *knowledge], errors="ignore")
    return pd.concat([sheet[first], knowledge, rest], axis=1).set_index("name")


def handouts(world: World, state: State) -> pd.DataFrame:
    """The pictures that players have, oldest first."""
    rows = []
    for each in state.handouts:
        record = record_shown_as(world, each.sheet, each.key)
        current = bool(record and digest_in(record.picture) == each.source)
        name = record.name if record else each.key
        rows.append((each.day, KIND_OF[each.sheet], name, each.caption, current))
    words = dict.fromkeys(("kind", "name", "caption"), "str")
    return frame_of(rows, {"day": "int64"} | words | {"current": "bool"})
