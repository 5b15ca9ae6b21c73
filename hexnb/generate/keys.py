"""A hex's key and its features, rolled from the tables."""

import re
from collections.abc import Mapping, Sequence
from typing import TypeAlias

from hexnb.generate.tables import FEATURE_COLUMNS
from hexnb.generate.text_generator import TextGenerator
from hexnb.grid import Cell
from hexnb.world import World

Row: TypeAlias = dict[str, str]

SETTLED = ("city",)
"""The ground of any hex with a settlement, whatever its terrain."""

KEY_TABLES = ("view", "danger", "overt key", "hidden key", "landmark", "find")
"""What keying a bare hex rolls."""

_MINOR_TABLES = {"overt": "landmark", "hidden": "find"}
_MIXES = (("overt",), ("overt",), ("hidden",), ("hidden",), ("overt", "hidden"))
ANYWHERE = {"town": "the nearest town", "where": "out in the wilds"}
_ARTICLE = re.compile(r"^(An?|The) ")


def feature_row(told: Mapping[str, str], label: str, tier: str, visibility: str) -> Row:
    """A rolled row of a table, as a row of the `features` sheet."""
    row = {"hex": label, "name": told["result"], "tier": tier, "visibility": visibility}
    return row | {column: told[column] for column in FEATURE_COLUMNS if told.get(column)}


def in_sentence(name: str) -> str:
    return _ARTICLE.sub(lambda article: article[0].lower(), name)


def minor_features(
    writer: TextGenerator,
    ground: tuple[str, ...],
    label: str,
    facts: Row,
    kinds: Sequence[str] = (),
) -> list[Row]:
    """Unless `kinds` says which: something in plain view, something hidden, or one of each."""
    rows = []
    for visibility in kinds or writer.rng.choice(_MIXES):
        told = writer.finish(
            writer.draw_mixed(_MINOR_TABLES[visibility], ground), ground, {**facts}
        )
        rows.append(feature_row(told, label, "minor", visibility))
    return rows


def key_text(
    writer: TextGenerator,
    ground: tuple[str, ...],
    features: Sequence[Row],
    facts: Row,
    scene: str = "",
) -> str:
    """A sentence on what is visible, one on each of two features, and one on the danger."""
    sentences = [scene or writer.text("view", ground, **facts)]
    for feature in features[:2]:
        thing = in_sentence(feature["name"])
        sentences.append(writer.text(f"{feature['visibility']} key", ground, thing=thing, **facts))
    return " ".join([*sentences, writer.text("danger", ground, **facts)])


def roll_key(world: World, cell: Cell, seed: object = 0) -> tuple[str, list[Row]]:
    """Key a bare hex on the spot: its key, and rows for the `features` sheet.

    The world's own tables come before the generator's. The same hex and seed give the same key.
    """
    found = world.hex(world.cell(cell))
    terrain = world.terrain(found.terrain)
    afloat = "water" if terrain.going == "water" else ""
    ground = tuple(filter(None, (terrain.name, terrain.like, afloat)))
    writer = TextGenerator(world.own.tables, f"{seed}/{found.label}")
    features = minor_features(writer, ground, found.label, ANYWHERE)
    return key_text(writer, ground, features, ANYWHERE), features
