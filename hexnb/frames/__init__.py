"""The journal as DataFrames. Each has the same columns and dtypes when empty, and is a copy."""

from hexnb.frames.history import encounters, factions, log, resources, rolls, weather
from hexnb.frames.standing import features, party, rumors

__all__ = [
    "encounters",
    "factions",
    "features",
    "log",
    "party",
    "resources",
    "rolls",
    "rumors",
    "weather",
]
