"""What the GM prepares, validated."""

from hexnb.world.build import MAX_HEXES, build_world
from hexnb.world.edits import Change, amend, edit, replay, rows_of, table_change, vetted
from hexnb.world.hexes import Hex
from hexnb.world.raw import SHEETS, RawSheet
from hexnb.world.records import WILDS, Faction, Feature, PartyMember, Path, Region, Rumor
from hexnb.world.settings import Means, Pace, Settings
from hexnb.world.terrain import UNPAINTED, Terrain
from hexnb.world.world import Area, World

__all__ = [
    "MAX_HEXES",
    "SHEETS",
    "UNPAINTED",
    "WILDS",
    "Area",
    "Change",
    "Faction",
    "Feature",
    "Hex",
    "Means",
    "Pace",
    "PartyMember",
    "Path",
    "RawSheet",
    "Region",
    "Rumor",
    "Settings",
    "Terrain",
    "World",
    "amend",
    "build_world",
    "edit",
    "replay",
    "rows_of",
    "table_change",
    "vetted",
]
