"""Run tabletop hexcrawls in Jupyter."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from hexnb.collector import collector_paused
from hexnb.errors import ConflictError, HexnbError, RuleError, StorageError, WorldError

if TYPE_CHECKING:
    from hexnb.campaign import Campaign, Report
    from hexnb.dice import RollNeeded
    from hexnb.experiments import Draft, compare, rerun, sweep
    from hexnb.exports.gazetteer import export_gazetteer
    from hexnb.exports.maps import export_map
    from hexnb.formats.procedures import read_procedure, write_procedure
    from hexnb.formats.reading import read_tables, read_world
    from hexnb.formats.writing import write_world
    from hexnb.generate import generate_world, sample_world
    from hexnb.players import PlayerView
    from hexnb.playtesting import playtest
    from hexnb.widgets.designer import Bench
    from hexnb.widgets.launcher import launcher
    from hexnb.world import World
    from hexnb.world.procedure_list import procedures

# Each part loads when it is first used, so that the command line starts at once and the players'
# viewer needs none of the GM's code.
_HOMES = {
    "Campaign": "campaign",
    "Report": "campaign",
    "RollNeeded": "dice",
    "World": "world",
    "read_world": "formats.reading",
    "read_tables": "formats.reading",
    "write_world": "formats.writing",
    "procedures": "world.procedure_list",
    "read_procedure": "formats.procedures",
    "write_procedure": "formats.procedures",
    "sample_world": "generate",
    "generate_world": "generate",
    "PlayerView": "players",
    "launcher": "widgets.launcher",
    "export_map": "exports.maps",
    "export_gazetteer": "exports.gazetteer",
    "Bench": "widgets.designer",
    "Draft": "experiments",
    "rerun": "experiments",
    "compare": "experiments",
    "sweep": "experiments",
    "playtest": "playtesting",
}

__all__ = [
    "Bench",
    "Campaign",
    "ConflictError",
    "Draft",
    "HexnbError",
    "PlayerView",
    "Report",
    "RollNeeded",
    "RuleError",
    "StorageError",
    "World",
    "WorldError",
    "compare",
    "export_gazetteer",
    "export_map",
    "generate_world",
    "launcher",
    "playtest",
    "procedures",
    "read_procedure",
    "read_tables",
    "read_world",
    "rerun",
    "sample_world",
    "sweep",
    "write_procedure",
    "write_world",
]


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'hexnb' has no attribute {name!r}")
    with collector_paused():
        return getattr(import_module(f"hexnb.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
