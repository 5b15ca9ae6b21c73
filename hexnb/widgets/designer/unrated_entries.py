"""Says, above every view, that new entries with no threat make a table look safer than it is."""

from collections.abc import Iterator

from hexnb.campaign.tunable_rows import table_rows
from hexnb.generate.creatures import stock_creatures_in
from hexnb.ui import kit
from hexnb.widgets.designer.model import BenchModel
from hexnb.words import fold
from hexnb.world import World, amend
from hexnb.world.comparing import Row, changes_between
from hexnb.world.creature_mentions import mentions
from hexnb.world.threat import has_threat


def _has_own_threat(world: World, row: Row) -> bool:
    return bool(row.get("threat") or mentions(world.own.creatures, row["result"]))


def _unrated(before: World, after: World, table: str) -> Iterator[tuple[str, list[Row]]]:
    """Each new entry that has no threat, with the stock creatures that it names."""
    old = table_rows(before, table)
    known = {row["result"] for row in old}
    # A table of weather or of treasure has no need of threat.
    is_rated = any(_has_own_threat(before, row) for row in old) if old else has_threat(after)
    for row in table_rows(after, table):
        result = row["result"]
        # An entry that calls a table takes that table's threat.
        if result in known or "[" in result or _has_own_threat(after, row):
            continue
        if (stock := stock_creatures_in(result)) or is_rated:
            yield result, stock


class UnratedEntries(kit.Page):
    def __init__(self, bench: BenchModel, notice: kit.Notice) -> None:
        super().__init__(add=notice.guard(self._add_creature))
        self._bench = bench

    def refresh(self) -> None:
        before, after = self._bench.original.world, self._bench.game.world
        tables = (change.key for change in changes_between(before, after, ["tables"]))
        entries = dict(entry for table in tables for entry in _unrated(before, after, table))
        self.fill("designer/unrated", entries=entries)

    def _add_creature(self, name: str) -> None:
        world = self._bench.game.world
        rows = (row for row in stock_creatures_in(name) if row["name"] == name)
        changes = [amend(world, "creatures", fold(name), row) for row in rows]
        self._bench.edit_sheet(f"Add the creature “{name}”", changes, {})
