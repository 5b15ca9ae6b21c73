"""Marks hexes that the GM repaints near the party's trail.

A lost party's map marks its mistakes. If nothing else were marked, a mark would give that away.
"""

from collections.abc import Iterable, Iterator

from hexnb.grid import disk
from hexnb.rules.believed_hexes import why_map_is_held
from hexnb.rules.state import State
from hexnb.rules.state.belief import Repaint
from hexnb.world import UNPAINTED, Change, World


def _can_stray_unawares(world: World) -> bool:
    rules = world.ruleset
    stays = (setting := rules.settings.get("lost")) and setting.value == "stay"
    veers = any(effect.verb == "veer" for effect in rules.effects)
    return veers and not (stays or why_map_is_held(world))


def repaints(old: World, new: World, state: State, changes: Iterable[Change]) -> Iterator[Repaint]:
    """Only land seen before the last move counts, so that a slip in a new hex is mended quietly."""
    if not (any(change.sheet == "hexes" for change in changes) and _can_stray_unawares(new)):
        return
    for cell in sorted({near for step in state.chart.trail[:-1] for near in disk(step, 1)}):
        was, now = old.own.hexes.get(cell), new.own.hexes.get(cell)
        if was and now and was.terrain not in {now.terrain, UNPAINTED} and cell in state.chart.seen:
            yield Repaint(cell, state.day, was.terrain)
