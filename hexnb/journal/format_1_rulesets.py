"""The part of the migration to format 2 that gives a campaign its procedure as data.

Format 1 had two rulesets, in Python. This is the one place that knows what they stored.
"""

import json
from collections.abc import Callable, Collection
from typing import Any

from hexnb.journal.database import Database
from hexnb.journal.entries import PROCEDURE
from hexnb.world import SHEETS, Procedure, stock_procedure
from hexnb.world.raw import column_among
from hexnb.world.records import Setting
from hexnb.world.rows import Rows

_NEW_COLUMNS = {
    "tables": ("when", "then", "uses", "threat"),
    "hexes": ("encounter_chance",),
    "regions": ("encounter_chance",),
    "paths": ("seen_as",),
    "terrains": ("seen_as",),
    "settings": ("meaning", "allowed"),
}
_NEW_KINDS = {
    "FatigueChanged": "ConditionChanged",
    "MarchForced": "ActionDeclared",
    "NightPaid": "LacksChanged",
}
_RULESETS = ("four-watch", "three-watch")


def store_procedure(database: Database, name: str) -> None:
    run = database.run
    for sheet, text in database.query("SELECT name, columns FROM sheets"):
        if sheet in _NEW_COLUMNS:
            columns = json.dumps(_kept_as_own(sheet, json.loads(text)), ensure_ascii=False)
            run("UPDATE sheets SET columns = ? WHERE name = ?", columns, sheet)
    database.run_many("INSERT OR IGNORE INTO sheets VALUES (?, '{}')", [(s,) for s in SHEETS])
    procedure = stock_procedure(name) if name in _RULESETS else _stand_in(database, name)
    run("INSERT INTO sheets VALUES (?, ?)", PROCEDURE, procedure.to_json())
    night = len(procedure.settings["watches"].value.split()) - 1
    _rewrite(database, ("WorldEdited", "WorldImported"), _with_own_columns)
    _rewrite(database, ("FatigueChanged",), _condition)
    _rewrite(database, ("MarchForced",), lambda _: {"action": "force_march"})
    _rewrite(database, ("MemberChanged",), _member)
    _rewrite(database, ("WatchHeld",), lambda event: _held(event, night))
    _rewrite(database, ("JourneyChanged",), _journey)
    for old, new in _NEW_KINDS.items():
        run("UPDATE facts SET kind = ? WHERE kind = ?", new, old)


def _stand_in(database: Database, name: str) -> Procedure:
    """For a ruleset that a user wrote in Python: three-watch, with the watches that were played."""
    played = database.query(
        "SELECT json_extract(event, '$.watch') AS nth, watch FROM facts WHERE kind = 'TimePassed' "
        "UNION SELECT 0, watch FROM entries WHERE id = 1 ORDER BY nth"
    )
    ((days,),) = database.query("SELECT max(day) FROM facts")
    names = dict.fromkeys([*(watch for _, watch in played), *["night"] * (days == 1)])
    watches = Rows.of([Setting(setting="watches", value=" ".join(names))])
    return stock_procedure("three-watch").changed(name, {"settings": watches})


def _rewrite(database: Database, kinds: Collection[str], change: Callable[[Any], Any]) -> None:
    for kind in kinds:
        rows = database.query("SELECT id, event FROM facts WHERE kind = ?", kind)
        changed = [(json.dumps(change(json.loads(text))), id) for id, text in rows]
        database.run_many("UPDATE facts SET event = ? WHERE id = ?", [*changed])


def _kept_as_own(sheet: str, columns: dict[str, Any]) -> dict[str, Any]:
    """A GM's own column under a name that now has a meaning must not become a rule, or public."""
    taken = _NEW_COLUMNS.get(sheet, ())
    return {f"own {k}" if column_among(taken, k) else k: v for k, v in columns.items()}


def _with_own_columns(event: Any) -> Any:
    for change in event["changes"]:
        change["rows"] = [_kept_as_own(change["sheet"], row) for row in change["rows"]]
    return event


def _condition(event: Any) -> Any:
    return {"member": event["member"], "condition": "fatigue", "value": event["fatigue"]}


def _member(event: Any) -> Any:
    fatigue = event["member"].pop("fatigue")
    return {"member": event["member"] | {"conditions": [["fatigue", fatigue]] if fatigue else []}}


def _held(event: Any, night: int) -> Any:
    """Under four-watch, `rested` meant that the day's camps had earned a rest."""
    action, day, watch, rested, forced = event["unfinished"]
    moments = [action, "watch", *["night"] * (watch == night)]
    earned = action == "night_camp" and rested
    today = [*["camp"] * 3 * earned, *["force_march"] * forced, action]
    fought = action == "night_camp" and not rested
    return {"unfinished": [action, day, watch, moments, [["rested", rested]], today, fought, []]}


def _journey(event: Any) -> Any:
    return {"journey": event["journey"] and [*event["journey"], "fast_travel"]}
