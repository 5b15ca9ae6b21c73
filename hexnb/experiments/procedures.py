"""Tries a world under a procedure that its house rules may not have been written for."""

from dataclasses import replace
from pathlib import Path
from typing import TypeAlias

from hexnb.world import Change, Procedure, World, replay, under
from hexnb.world.procedure import PROCEDURE_SHEETS
from hexnb.world.ruleset_checks import ruleset_faults

ProcedureLike: TypeAlias = str | Path | Procedure
"""A stock procedure's name, a folder or workbook, or a procedure that has been read."""


def same_procedure(one: Procedure, other: Procedure) -> bool:
    return one is other or (one.name, one.to_json()) == (other.name, other.to_json())


def fitted_under(world: World, procedure: Procedure) -> World:
    """As `under`, but the world's own rows that don't fit the procedure are left out."""
    if procedure is world.procedure:
        return world
    # Leaving out an action or a table can leave a rule without it, so this may take a few rounds.
    while misfits := _misfits(replace(world, procedure=procedure)):
        world = replay(world, misfits)
    return under(world, procedure)


def _misfits(world: World) -> list[Change]:
    keys = dict.fromkeys((fault.sheet, fault.key) for fault in ruleset_faults(world.ruleset))
    return [
        Change(sheet, key)
        for sheet, key in keys
        if sheet in PROCEDURE_SHEETS and key in getattr(world.own, sheet)
    ]
