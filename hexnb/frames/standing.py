"""Frames of how things stand."""

import pandas as pd

from hexnb.frame_building import OUTING, frame_of
from hexnb.rules import History, State
from hexnb.rules.engine.destinations import has_clue
from hexnb.rules.events import RumorHeard
from hexnb.world import Ruleset, World


def party(rules: Ruleset, state: State) -> pd.DataFrame:
    """The whole roster, by name, with a column for each of the rules' conditions and stats."""
    first = {"name": "str", "kind": "str", "hp": "Int64", "max_hp": "Int64"}
    last = dict.fromkeys(("player", "status", "traits", "id"), "str")
    held = (name for member in state.members for name, _ in member.conditions)
    usual = dict.fromkeys((*rules.conditions, *held), 0) | rules.member_stats
    numbers = {name: value for name, value in usual.items() if name not in first | last}
    rows = (
        (
            *(m.name, m.kind, m.hp, m.max_hp),
            *(dict(m.conditions + m.stats).get(name, value) for name, value in numbers.items()),
            *(m.player, m.status, " ".join(m.traits), m.id),
        )
        for m in state.members
    )
    return frame_of(rows, first | dict.fromkeys(numbers, "int64") | last, "name")


def features(world: World, state: State) -> pd.DataFrame:
    """The world's features, with what the party knows of each."""
    frame: pd.DataFrame = world.features
    rows = [
        (state.chart.knows(f), f.id in state.chart.visited, has_clue(state, f))
        for f in world.own.features
    ]
    knowledge = frame_of(rows, dict.fromkeys(("known", "visited", "clue"), "bool"))
    # A GM's own column of the same name gives way here, and stays in `world.features`.
    rest = frame.drop(columns=["name", "hex", *knowledge], errors="ignore")
    return pd.concat([frame[["name", "hex"]], knowledge, rest], axis=1)


def rumors(history: History, world: World, state: State) -> pd.DataFrame:
    """The rumors that the party has heard, by id."""
    label = world.grid.label
    rows = (
        (
            *(r.id, r.text, r.status, r.source, r.heard, r.settled, r.truth),
            *(r.cell and label(r.cell), r.pin and label(r.pin), fact.session, fact.expedition),
        )
        for fact in history.facts(RumorHeard)
        for r in [state.rumors[fact.event.rumor.id]]
    )
    columns = dict.fromkeys(("id", "text", "status", "source"), "str")
    columns |= {"heard": "int64", "settled": "Int64", "truth": "str", "hex": "str", "pin": "str"}
    return frame_of(rows, columns | OUTING, "id")
