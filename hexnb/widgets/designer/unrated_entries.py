"""Points out a new entry that has no threat, which would make a table look safer than it is."""

from hexnb.campaign.tunable_rows import table_rows
from hexnb.generate.creatures import stock_creatures_in
from hexnb.ui import kit
from hexnb.widgets.designer.model import BenchModel
from hexnb.words import fold
from hexnb.world import World, amend
from hexnb.world.creature_mentions import mentions
from hexnb.world.threat import has_threat


def _lacks_threat(world: World, row: dict[str, str]) -> bool:
    """An entry that calls a table takes that table's threat."""
    result = row.get("result", "")
    return not (row.get("threat") or "[" in result or mentions(world.own.creatures, result))


class UnratedEntries(kit.Page):
    def __init__(self, bench: BenchModel, notice: kit.Notice) -> None:
        super().__init__(add=notice.guard(self._add_creature))
        self._bench = bench

    def show(self, table: str | None) -> None:
        world, entries = self._bench.game.world, {}
        if table:
            old = {row["result"] for row in table_rows(self._bench.original.world, table)}
            rows = (row for row in table_rows(world, table) if row["result"] not in old)
            for result in (row["result"] for row in rows if _lacks_threat(world, row)):
                if (stock := stock_creatures_in(result)) or has_threat(world):
                    entries[result] = stock
        self.fill("designer/unrated", entries=entries)

    def _add_creature(self, name: str) -> None:
        world = self._bench.game.world
        rows = (row for row in stock_creatures_in(name) if row["name"] == name)
        changes = [amend(world, "creatures", fold(name), row) for row in rows]
        self._bench.edit_sheet(f"Add the creature “{name}”", changes, {})
