"""The sample world, and generated ones."""

from hexnb.generate.generator import generate_world
from hexnb.generate.keys import roll_key
from hexnb.generate.sample_world import sample_world
from hexnb.generate.tables import stock_tables

__all__ = ["generate_world", "roll_key", "sample_world", "stock_tables"]
