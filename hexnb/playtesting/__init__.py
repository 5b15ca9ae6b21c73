"""Parties with simple habits play whole campaigns, to show a designer a world's weak spots."""

from hexnb.playtesting.habits import HABITS
from hexnb.playtesting.hex_frame import HEX_COLUMNS
from hexnb.playtesting.result import Playtest
from hexnb.playtesting.running import playtest

__all__ = ["HABITS", "HEX_COLUMNS", "Playtest", "playtest"]
