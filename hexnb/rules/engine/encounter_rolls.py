"""The rolls that make up one encounter."""

from hexnb.dice import Table, number_in
from hexnb.rules.engine import happenings as h
from hexnb.rules.engine.recorder import Recorder
from hexnb.rules.engine.rulebook import NOTHING_LEFT
from hexnb.rules.engine.scope import limited_among
from hexnb.world import Area


def draw_encounter(run: Recorder, table: Table, area: Area) -> h.Met | None:
    """Roll the table, then the number where the entry doesn't say it, distance and reaction."""
    if not (run.listener or run.book.tables_with_effects):
        # No roll could change anything.
        return h.Met(table, run.position.cell, area, None, called=_called(run, table))
    told = run.draw(table, "table", first="number")
    if told and told.entry.result == NOTHING_LEFT:
        run.happen(h.Said(f"No encounter: every entry of “{table.name}” is used up."))
        return None
    number = told and (number_in(told.text) if told.number is None else max(told.number, 0))
    counted = run.draw(run.table("number"), "number") if told and number is None else None
    far, mood = (run.draw(run.table(n), n, retold=False) for n in ("distance", "reaction"))
    entries = [pair for each in (told, counted, far, mood) if each for pair in each.entries]
    details = None
    if run.listener and told and far and mood:
        number = number_in(counted.text) if counted else number
        details = h.Details(told, number, far.text, mood.text)
    return h.Met(
        *(table, run.position.cell, area, (told and told.entry.result) or None),
        then=tuple(entry.then for _, entry in entries if entry.then),
        uses=limited_among(entries),
        details=details,
        drawn=tuple(entry for _, entry in told.entries) if told and run.book.counts_threat else (),
        called=_called(run, table),
    )


def _called(run: Recorder, table: Table) -> tuple[tuple[str, Table], ...]:
    found: dict[str, Table] = {}
    names = ["number", *table.called] if run.book.counts_threat else []
    for name in names:
        if name not in found:
            found[name] = run.table(name)
            names += found[name].called
    return tuple(found.items())
