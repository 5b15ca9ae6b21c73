"""A campaign's procedure, and the GM's house rules."""

from pathlib import Path

import pandas as pd

from hexnb.campaign.base import Base, as_texts
from hexnb.campaign.report import Report
from hexnb.world import Procedure, RawSheet
from hexnb.world.frames import typed_frame
from hexnb.world.raw import known_columns


def procedure_from(given: str | Path | Procedure) -> Procedure:
    """A procedure as it is, the stock one of a name, or the one in a folder or workbook."""
    from hexnb.formats import procedures

    return procedures.procedure_from(given)


class HouseRules(Base):
    @property
    def procedure(self) -> pd.DataFrame:
        """The `rules` sheet in force, in order: the procedure's own rows and any house rules."""
        world = self.world
        rows = [rule.text(world.grid) for rule in world.ruleset.rules]
        columns = {name: [row[name] for row in rows] for name in ("id", *known_columns("rules"))}
        return typed_frame("rules", RawSheet(columns, "rules"))

    def add_rule(self, *, id: str | None = None, **columns: object) -> Report:
        """Add a house rule, with any columns of the `rules` sheet. It needs `on` and `then`."""
        return self._act("add_rule", id=id, details=as_texts(columns))

    def update_rule(self, rule: str, **columns: object) -> Report:
        """Change some columns of a rule, by its id in `procedure`. None clears one."""
        return self._act("update_rule", rule=rule, details=as_texts(columns))

    def remove_rule(self, rule: str) -> Report:
        """Take a rule out, whether it is a house rule or the procedure's own."""
        return self._act("remove_rule", rule=rule)
