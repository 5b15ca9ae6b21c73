"""The frames of events and of turns inside sites."""

from collections.abc import Iterator
from typing import Any

import pandas as pd

from hexnb.frame_building import OUTING, WHEN, frame_of
from hexnb.rules import History
from hexnb.rules.events import (
    Announced,
    ReminderClosed,
    ReminderPutOff,
    RemindersDue,
    SiteTurnPassed,
)


def _rows(event: object) -> Iterator[tuple[Any, ...]]:
    match event:
        case RemindersDue(names):
            yield from ((key.partition(":")[0], name, "due", "") for key, name in names.items())
        case ReminderPutOff(key, name, until):
            yield key.partition(":")[0], name, "put off", f"until day {until}"
        case ReminderClosed(key, name, how):
            yield key.partition(":")[0], name, how, ""
        case Announced(words):
            yield "news", "", "told", words


def events(history: History) -> pd.DataFrame:
    """A row for each time that something fell due or was dealt with, and for all that was told."""
    rows = (
        (fact.day, fact.watch, *row, fact.session, fact.expedition)
        for fact in history.facts(RemindersDue, ReminderPutOff, ReminderClosed, Announced)
        for row in _rows(fact.event)
    )
    return frame_of(rows, WHEN | dict.fromkeys(("kind", "name", "status", "text"), "str") | OUTING)


def turns(history: History) -> pd.DataFrame:
    rows = (
        (f.day, f.watch, e.name, e.visit.turns, e.visit.minutes, e.light, f.session, f.expedition)
        for f in history.facts(SiteTurnPassed)
        for e in [f.event]
    )
    columns = {"site": "str", "turn": "int64", "minutes": "int64", "light": "str"}
    return frame_of(rows, WHEN | columns | OUTING)
