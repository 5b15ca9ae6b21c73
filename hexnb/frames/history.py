"""Frames of what has happened."""

from functools import cache

import pandas as pd

from hexnb.frame_building import OUTING, WHEN, frame_of
from hexnb.rules import Fact, History, State
from hexnb.rules.events import (
    EncounterCorrected,
    EncounterEnded,
    EncounterOpened,
    EncounterUpdated,
    Event,
    FactionsMoved,
    FreeRoll,
    Rolled,
    SupplyChanged,
    SupplyLacked,
    WeatherRolled,
)
from hexnb.rules.factions import whereabouts
from hexnb.rules.record import Log
from hexnb.world import World


def _outing(fact: Fact[Event]) -> tuple[int | None, int | None]:
    return fact.session, fact.expedition


def resources(history: History) -> pd.DataFrame:
    """The ledger. A shortfall is a row of its own, with no change."""
    rows = []
    for fact in history.facts(SupplyChanged, SupplyLacked):
        event = fact.event
        assert isinstance(event, SupplyChanged | SupplyLacked)
        change, short = (
            (event.change, 0) if isinstance(event, SupplyChanged) else (0, event.shortfall)
        )
        told = event.resource, change, event.balance, event.reason, short
        rows.append((fact.day, fact.watch, *told, *_outing(fact)))
    columns = {"resource": "str", "change": "int64", "balance": "int64", "reason": "str"}
    return frame_of(rows, WHEN | columns | {"shortfall": "int64"} | OUTING)


def encounters(history: History, world: World) -> pd.DataFrame:
    """A row for each encounter, by its number, as last corrected."""
    label = cache(world.grid.label)
    rows = {}
    outings: dict[int, tuple[int | None, int | None]] = {}
    kinds = EncounterOpened, EncounterUpdated, EncounterEnded, EncounterCorrected
    for fact in history.facts(*kinds):
        event = fact.event
        assert isinstance(event, EncounterOpened | EncounterUpdated | EncounterCorrected)
        met = event.encounter
        outcome, seen_as, damage, down = "open", "", 0, None
        if isinstance(event, EncounterCorrected):
            outcome, seen_as, damage = event.outcome, event.seen_as, event.damage
            down = sum(group.down for group in met.creatures)
        outings.setdefault(met.id, _outing(fact))
        rows[met.id] = (
            *(met.id, met.day, met.watch, label(met.cell), met.region, met.text, outcome),
            *(met.number, met.distance, met.reaction, damage, seen_as, *outings[met.id]),
            met.surprise,
            "; ".join(f"{group.number} {group.name}" for group in met.creatures),
            down,
        )
    columns = dict.fromkeys(("hex", "region", "result", "outcome"), "str") | {"number": "Int64"}
    columns |= {"distance": "str", "reaction": "str", "damage": "int64", "seen_as": "str"}
    columns |= OUTING | {"surprise": "str", "creatures": "str", "down": "Int64"}
    return frame_of(rows.values(), {"encounter": "int64"} | WHEN | columns, "encounter")


def rolls(history: History) -> pd.DataFrame:
    """Every die, with the threshold that it was rolled against."""
    rows = (
        (f.day, f.watch, r.name, r.dice, r.value, r.threshold, r.result, r.typed, *_outing(f))
        for f in history.facts(Rolled, FreeRoll)
        for r in (f.event.rolls if isinstance(f.event, FreeRoll) else [f.event])
        if isinstance(r, Rolled)
    )
    columns = {"name": "str", "dice": "str", "value": "int64", "threshold": "Int64"}
    return frame_of(rows, WHEN | columns | {"result": "str", "typed": "bool"} | OUTING)


def log(history: Log, world: World) -> pd.DataFrame:
    """A row for each entry of play and prep, and each free roll."""
    label = cache(world.grid.label)
    rows = (
        (
            *(entry.day, entry.watch, label(entry.cell), entry.action, entry.title),
            *(entry.text, entry.history, entry.session, entry.expedition),
        )
        for entry in history.summaries()
    )
    columns = dict.fromkeys(("hex", "action", "title", "text", "history"), "str")
    return frame_of(rows, WHEN | columns | OUTING)


def weather(history: History) -> pd.DataFrame:
    """A row for each day."""
    rows = (
        (fact.day, fact.event.season, *fact.event.weather[:4], *_outing(fact))
        for fact in history.facts(WeatherRolled)
    )
    modifiers = dict.fromkeys(("travel", "navigation", "sight"), "int64")
    return frame_of(rows, {"day": "int64", "season": "str", "weather": "str"} | modifiers | OUTING)


def factions(history: History, world: World) -> pd.DataFrame:
    """A row for each faction on each day, from where it began."""
    label = cache(world.grid.label)
    days = {(1, row.key): (start, None, None) for row, start in whereabouts(world, State())}
    moves = {
        (fact.day, key): (now, *_outing(fact))
        for fact in history.facts(FactionsMoved)
        for key, now in fact.event.factions.items()
    }
    rows = (
        (day, now.name, now.cell and label(now.cell), now.progress, row and row.clock, *outing)
        for (day, key), (now, *outing) in (days | moves).items()
        for row in [world.own.factions.get(key)]
    )
    columns = {"day": "int64", "faction": "str", "hex": "str", "progress": "int64"}
    return frame_of(rows, columns | {"clock": "Int64"} | OUTING)
