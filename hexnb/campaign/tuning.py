"""Tables, terrains, regions and settings, as a designer reads and changes them."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from hexnb.campaign.base import Base, whole_number
from hexnb.campaign.report import Report
from hexnb.campaign.tunable_rows import (
    KEYS,
    Given,
    changes_for,
    row_chances,
    rows_in_force,
    table_rows,
)
from hexnb.world import RawSheet
from hexnb.world.fields import as_text
from hexnb.world.frames import typed_frame
from hexnb.world.raw import known_columns


class Tuning(Base):
    def chances(self, table: str, modifier: int = 0) -> pd.DataFrame:
        """A table with each row's `chance`, when rolled at a modifier. `tune` takes it back."""
        world, table = self.world, as_text(table)
        chances = row_chances(world, table, whole_number("modifier", modifier, -(10**6), 10**6))
        frame = typed_frame("tables", RawSheet.of_rows(table_rows(world, table), table))
        frame.insert(3, "chance", chances)
        return frame

    def _in_force(self, sheet: str) -> pd.DataFrame:
        raw = RawSheet.of_rows(list(rows_in_force(self.world, sheet).values()), sheet)
        columns = {
            name: raw.columns.get(name, []) for name in (*known_columns(sheet), *raw.columns)
        }
        return typed_frame(sheet, RawSheet(columns, sheet)).set_index(KEYS[sheet])

    @property
    def settings(self) -> pd.DataFrame:
        """Every setting in force, by name, with its default and what it means."""
        return self._in_force("settings").astype({"value": object})

    @property
    def terrains(self) -> pd.DataFrame:
        """Every terrain in force, stock values included. Those on the map come first."""
        return self._in_force("terrains")

    @property
    def regions(self) -> pd.DataFrame:
        """The regions that the world names."""
        return self._in_force("regions")

    def tune(
        self,
        *,
        tables: Mapping[str, Any] | None = None,
        settings: Given | None = None,
        terrains: Given | None = None,
        regions: Given | None = None,
    ) -> Report:
        """Change any of these from the next roll on, as one edit that is made whole or not at all.

        `tables` holds a frame for each name. The others take a frame like the one that was read,
        or a dict such as `{"fire": 2}` or `{"forest": {"class": "hard"}}`. What isn't named stays,
        and None restores the stock value.
        """
        return self.act(
            "tune", changes=changes_for(self.world, tables, settings, terrains, regions)
        )
