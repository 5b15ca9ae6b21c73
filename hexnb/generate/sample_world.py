"""The world that comes with hexnb."""

from dataclasses import replace
from functools import cache
from pathlib import Path

from hexnb.formats.reading import read_world
from hexnb.world import World


@cache
def sample_world() -> World:
    """A small keyed region with a party, rumors and factions, ready to play."""
    # A reader's notices are for files that the GM wrote.
    return replace(read_world(Path(__file__).with_name("sample")), notices=())
