"""A trip's encounters and threat, entry by entry."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

import pandas as pd

from hexnb.analysis.limited_sampling import EntryTotals
from hexnb.analysis.tallies import Tally
from hexnb.dice import Table
from hexnb.frame_building import frame_of
from hexnb.rules.engine.rulebook import NOTHING_LEFT


def encounters_by_entry(tallies: Mapping[Tally, float]) -> pd.DataFrame:
    by_table: dict[Table, float] = defaultdict(float)
    for tally, often in tallies.items():
        for table in tally.encounters if often else ():
            by_table[table] += often
    # An entry has one row, whichever of its table's variants it comes from.
    expected: dict[tuple[str, str, int], float] = defaultdict(float)
    for table, met in by_table.items():
        chances = zip(table.entries, table.chances(), strict=True)
        live = [(entry.result, p) for entry, p in chances if entry.result != NOTHING_LEFT]
        total, repeats = sum(chance for _, chance in live), Counter[str]()
        for result, chance in live:
            repeats[result] += 1
            expected[table.name, result, repeats[result]] += met * chance / total
    rows = [(table, result, met) for (table, result, _), met in expected.items()]
    return _frame(rows, "expected")


def threat_by_entry(tallies: Mapping[Tally, float]) -> pd.DataFrame:
    expected, threat = (
        defaultdict[tuple[str, str], float](float),
        defaultdict[tuple[str, str], float](float),
    )
    for tally, often in tallies.items():
        for met in tally.met:
            for result, (chance, mean) in met.by_entry.items():
                expected[met.table, result] += often * chance
                threat[met.table, result] += often * mean
    rows = [(*entry, expected[entry], part) for entry, part in threat.items() if part]
    return _frame(rows, "expected", "threat")


def drawn_encounters(totals: EntryTotals) -> pd.DataFrame:
    return _frame([(*entry, met) for entry, (met, _) in totals.items()], "expected")


def drawn_threats(totals: EntryTotals) -> pd.DataFrame:
    rows = [(*entry, met, threat) for entry, (met, threat) in totals.items() if threat]
    return _frame(rows, "expected", "threat")


def _frame(rows: Sequence[tuple[Any, ...]], *figures: str) -> pd.DataFrame:
    kinds = {"table": "str", "result": "str"} | dict.fromkeys(figures, "float64")
    return frame_of(sorted(rows, key=lambda row: -row[-1]), kinds)
