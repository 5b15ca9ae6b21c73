"""A frame of results as text for a page, and as a CSV file."""

import pandas as pd

from hexnb.drawing.comparison_charts import Spell
from hexnb.formats.delimited import csv_bytes
from hexnb.words import percent
from hexnb.world import RawSheet
from hexnb.world.fields import as_text


def number_format(column: str) -> Spell:
    return percent if column.startswith("p_") else lambda number: as_text(round(number, 2))


def as_shown(frame: pd.DataFrame, *, signed: bool = False) -> pd.DataFrame:
    """Chances as percentages, other numbers rounded, and a missing value as a blank."""

    def text(column: str, value: object) -> str:
        if not isinstance(value, float):
            return as_text(value)
        sign = "−" if value < 0 else "+" * signed
        size = number_format(column)(abs(value))
        return size if size in {"0", "0%"} else sign + size

    cells = frame.astype(object).where(frame.notna(), None)
    return pd.DataFrame({name: [text(str(name), value) for value in cells[name]] for name in cells})


def as_csv(frame: pd.DataFrame) -> bytes:
    return csv_bytes("results", RawSheet.of_frame(frame, "The results").columns)
