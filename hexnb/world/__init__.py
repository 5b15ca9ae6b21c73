"""What the GM prepares, validated."""

from hexnb.world.edits import Change, amend, edit, replay, rows_of, table_change, vetted
from hexnb.world.hexes import Hex
from hexnb.world.lookups import Area
from hexnb.world.procedure import Procedure, stock_procedure
from hexnb.world.procedure_building import build_procedure, under
from hexnb.world.raw import SHEETS, RawSheet
from hexnb.world.records import WILDS, Faction, Feature, PartyMember, Path, Region, Rumor
from hexnb.world.ruleset import Ruleset
from hexnb.world.settings import Means, Settings
from hexnb.world.terrain import UNPAINTED, Terrain
from hexnb.world.world import MAX_HEXES, World, build_world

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
    "PartyMember",
    "Path",
    "Procedure",
    "RawSheet",
    "Region",
    "Ruleset",
    "Rumor",
    "Settings",
    "Terrain",
    "World",
    "amend",
    "build_procedure",
    "build_world",
    "edit",
    "replay",
    "rows_of",
    "stock_procedure",
    "table_change",
    "under",
    "vetted",
]
