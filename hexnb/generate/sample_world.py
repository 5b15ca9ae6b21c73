"""The world that comes with hexnb."""

from dataclasses import replace
from functools import cache
from pathlib import Path

from hexnb.formats import read_world
from hexnb.formats.table_rules import USES_NOTICE
from hexnb.world import World


@cache
def sample_world() -> World:
    """A small keyed region with a party, rumors and factions, ready to play."""
    world = read_world(Path(__file__).with_name("sample"))
    # That notice is for a GM whose own column may mean something else.
    return replace(world, notices=tuple(n for n in world.notices if USES_NOTICE not in n))
