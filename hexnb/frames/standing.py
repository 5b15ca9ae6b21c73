"""Frames of how things stand."""

import pandas as pd

from hexnb.frame_building import OUTING, frame_of
from hexnb.rules import History, State
from hexnb.rules.engine.destinations import has_clue
from hexnb.rules.events import RumorHeard
from hexnb.rules.members import columns_in, conditions_in
from hexnb.world import Ruleset, World
from hexnb.world.roster_columns import RosterColumn, Stat, formula_value, number_of_stat


def party(rules: Ruleset, state: State) -> pd.DataFrame:
    """The whole roster, by name, with a column for each condition and each roster column."""
    first = {"name": "str", "kind": "str", "hp": "Int64", "max_hp": "Int64"}
    last = dict.fromkeys(("player", "status", "traits", "id"), "str")
    members, further = state.members, dict[str, tuple[str, list[object]]]()
    for name in conditions_in(rules, state):
        further[name] = "int64", [member.condition(name) for member in members]
    for word, column in columns_in(rules, state).items():
        stats = [member.stats_under(rules).get(word, "") for member in members]
        further[word] = _typed(column, stats, has_default=word in rules.member_stats)
    further = {name: each for name, each in further.items() if name not in first | last}
    rows = (
        (
            *(m.name, m.kind, m.hp, m.max_hp),
            *(values[n] for _, values in further.values()),
            *(m.player, m.status, " ".join(m.traits), m.id),
        )
        for n, m in enumerate(members)
    )
    return frame_of(rows, first | {name: each[0] for name, each in further.items()} | last, "name")


def _typed(column: RosterColumn, stats: list[Stat], has_default: bool) -> tuple[str, list[object]]:
    """A roster column's dtype and values."""
    if column.is_text:
        return "str", [str(stat) or None for stat in stats]
    numbers = [
        formula_value(column, stat) if has_default else number_of_stat(stat) for stat in stats
    ]
    dtype = "Float64" if any(isinstance(number, float) for number in numbers) else "Int64"
    return dtype.lower() if has_default else dtype, [*numbers]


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
