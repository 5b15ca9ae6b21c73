"""Frames of how things stand."""

import pandas as pd

from hexnb.frames.building import OUTING, frame_of
from hexnb.rules import History, State
from hexnb.rules.discovery import has_clue
from hexnb.rules.events import RumorHeard
from hexnb.world import World


def party(state: State) -> pd.DataFrame:
    """The whole roster, by name."""
    rows = (
        (m.name, m.kind, m.hp, m.max_hp, m.fatigue, m.player, m.status, " ".join(m.traits), m.id)
        for m in state.members
    )
    columns = {"name": "str", "kind": "str", "hp": "Int64", "max_hp": "Int64", "fatigue": "int64"}
    columns |= dict.fromkeys(("player", "status", "traits", "id"), "str")
    return frame_of(rows, columns, "name")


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
