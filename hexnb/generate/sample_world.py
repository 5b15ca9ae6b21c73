"""The world that comes with hexnb."""

from functools import cache
from pathlib import Path

from hexnb.formats import read_world
from hexnb.world import World


@cache
def sample_world() -> World:
    """A small keyed region with a party, rumors and factions, ready to play."""
    return read_world(Path(__file__).with_name("sample"))
