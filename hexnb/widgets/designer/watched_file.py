"""Reads a watched file, of a world or a procedure, as a world to merge into the draft."""

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from hexnb.errors import WorldError
from hexnb.experiments.procedures import fitted_under
from hexnb.formats.procedures import holds_a_procedure, procedure_and_notices
from hexnb.formats.reading import read_world
from hexnb.widgets.designer.model import BenchModel
from hexnb.world import Procedure, World
from hexnb.world.procedure_sheets import for_update


class WatchedFile(NamedTuple):
    world: World | None
    """None for a procedure whose differences can't be made as house rules."""
    procedure: Procedure | None = None


def read_watched(bench: BenchModel, path: Path) -> WatchedFile:
    if not holds_a_procedure(path):
        return WatchedFile(_read_world(bench, path))
    procedure, _ = procedure_and_notices(path)
    return WatchedFile(_as_house_rules(bench, procedure, path), procedure)


def _read_world(bench: BenchModel, path: Path) -> World:
    """Under another procedure than the source's, its house rules may be written for either."""
    ours, source = bench.game.world, bench.scratch.source.world
    try:
        return read_world(path, like=ours)
    except WorldError:
        if source.procedure is ours.procedure:
            raise
        return fitted_under(read_world(path, like=source), ours.procedure)


def _as_house_rules(bench: BenchModel, procedure: Procedure, path: Path) -> World | None:
    """The source's first world, with a house rule wherever the procedure differs.

    It has an origin of its own, so that each save is compared with the last that was taken.
    """
    ours = bench.game.world
    try:
        first = fitted_under(bench.scratch.source.journal.first_world, ours.procedure)
        world = for_update(replace(first, procedure=procedure), ours)
    except WorldError:
        return None
    origin = f"procedure {path.name}"
    return replace(world, origin=origin) if world.config.watches == ours.config.watches else None
