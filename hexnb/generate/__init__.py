"""The sample world, and generated ones."""

from hexnb.generate.decks import TONES
from hexnb.generate.generator import generate_world
from hexnb.generate.sample_world import sample_world
from hexnb.generate.stocking import roll_key
from hexnb.generate.tables import stock_tables

__all__ = ["TONES", "generate_world", "roll_key", "sample_world", "stock_tables"]
