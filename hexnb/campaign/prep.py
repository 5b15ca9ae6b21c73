"""Edits and writing. These have their own undo, apart from play's."""

import pandas as pd

from hexnb.campaign.base import Base
from hexnb.campaign.report import Report
from hexnb.campaign.tunable_rows import one_table, table_rows
from hexnb.world import RawSheet
from hexnb.world.fields import as_text
from hexnb.world.frames import typed_frame


class Preparation(Base):
    def key_hex(self, hex: str | int, key: str | None = None, *, name: str | None = None) -> Report:
        """Write a hex's key, which is the GM's, or its name, which players see."""
        return self._act("key_hex", hex=hex, key=key, name=name)

    def table(self, name: str) -> pd.DataFrame:
        """A table, the world's own or the stock one, shaped like the `tables` sheet."""
        world = self.world
        rows = table_rows(world, world.table(as_text(name)).name)
        return typed_frame("tables", RawSheet.of_rows(rows, name))

    def set_table(self, name: str, frame: pd.DataFrame) -> Report:
        """Replace or add a table, from the next roll on. It needs `roll` and `result` columns."""
        sheet = one_table(RawSheet.of_frame(frame, f"Table “{name}”"))
        return self._act("set_table", name=name, rows=list(sheet.rows()))

    def set_setting(self, name: str, value: object) -> Report:
        """Change a rule's number or option, from the next roll on. None restores the default."""
        return self.act("set_setting", name=name, value=None if value is None else as_text(value))

    def note(self, text: str, hex: str | int | None = None) -> Report:
        """Add a note of the GM's own to the log, about the party's hex or another."""
        return self._act("note", text=text, hex=hex)

    def pin(self, hex: str | int, text: str) -> Report:
        """Set the Mapper's note on a hex, which players see. Empty text removes it."""
        return self._act("pin", hex=hex, text=text)

    def write_report(self, text: str, expedition: int | None = None) -> Report:
        """Save the Chronicler's Markdown report of an expedition, by default the latest."""
        return self._act("write_report", text=text, expedition=expedition)
