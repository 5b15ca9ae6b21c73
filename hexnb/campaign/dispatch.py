"""Decides any action by name."""

from collections.abc import Collection, Mapping
from typing import Any

from hexnb.commands import perform
from hexnb.dice import Rolls
from hexnb.rules import Entry, Turn
from hexnb.rules.route_entries import FOLLOW_ACTION


def perform_any(
    turn: Turn,
    name: str,
    params: Mapping[str, Any],
    seed: int,
    rolls: Rolls | None = None,
    asking: Collection[str] = (),
) -> list[Entry]:
    """`perform`, and also following a route, whose plan comes from a layer above the commands."""
    if name != FOLLOW_ACTION:
        return perform(turn, name, params, seed, rolls, asking)
    from hexnb.analysis.follow import follow_route  # SciPy is slow to load.

    return follow_route(turn, params, seed, rolls, asking)
