"""A hex's key and its features, rolled from the tables."""

import re
from collections.abc import Mapping, Sequence
from typing import TypeAlias

from hexnb.generate.teller import Teller
from hexnb.grid import Cell
from hexnb.world import World

Row: TypeAlias = dict[str, str]

MINOR_TABLES = {"overt": "landmark", "hidden": "find"}
_COPIED = ("seen_as", "read_aloud", "notes", "height", "dark", "haven")
_ARTICLE = re.compile(r"^(An?|The) ")


def feature_row(told: Mapping[str, str], label: str, tier: str, visibility: str) -> Row:
    """A rolled row of a table, as a row of the `features` sheet."""
    row = {"hex": label, "name": told["result"], "tier": tier, "visibility": visibility}
    return row | {column: told[column] for column in _COPIED if told.get(column)}


def in_sentence(name: str) -> str:
    return _ARTICLE.sub(lambda article: article[0].lower(), name)


def minor_features(teller: Teller, ground: tuple[str, ...], label: str) -> list[Row]:
    """Something in plain view, something hidden, or one of each."""
    kinds = teller.rng.choice([["overt"], ["overt"], ["hidden"], ["hidden"], ["overt", "hidden"]])
    return [minor_feature(teller, ground, label, visibility) for visibility in kinds]


def minor_feature(teller: Teller, ground: tuple[str, ...], label: str, visibility: str) -> Row:
    told = teller.row(MINOR_TABLES[visibility], native_or_any(teller, ground))
    return feature_row(told, label, "minor", visibility)


def native_or_any(teller: Teller, ground: tuple[str, ...]) -> tuple[str, ...]:
    """A terrain's own table serves some of the time, and on water always."""
    return ground if "water" in ground or teller.rng.random() < 0.35 else ()


def key_text(
    teller: Teller, ground: tuple[str, ...], features: Sequence[Row], scene: str = "", **facts: str
) -> str:
    """M2: a sentence on what is visible, one on each of two features, and one on the danger."""
    mentions = [
        teller.text(
            f"{feature['visibility']} key", ground, thing=in_sentence(feature["name"]), **facts
        )
        for feature in features[:2]
    ]
    danger = teller.text("danger", ground)
    return " ".join([scene or teller.text("view", ground), *mentions, danger])


def roll_key(world: World, cell: Cell, seed: object = 0) -> tuple[str, list[Row]]:
    """Key a bare hex on the spot: its key, and rows for the `features` sheet.

    The world's own tables come before the generator's. The same hex and seed give the same key.
    """
    found = world.hex(world.cell(cell))
    terrain = world.terrain(found.terrain)
    afloat = "water" if terrain.going == "water" else ""
    ground = tuple(filter(None, (terrain.name, terrain.like, afloat)))
    teller = Teller(world.own.tables, f"{seed}/{found.label}")
    features = minor_features(teller, ground, found.label)
    return key_text(teller, ground, features), features
