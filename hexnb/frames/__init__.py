"""The journal as DataFrames. Each has the same columns and dtypes when empty, and is a copy."""

from hexnb.frame_building import frame_of
from hexnb.frames.history import encounters, factions, log, resources, rolls, weather
from hexnb.frames.standing import features, party, rumors

__all__ = [
    "encounters",
    "factions",
    "features",
    "frame_of",
    "log",
    "party",
    "resources",
    "rolls",
    "rumors",
    "weather",
]
