"""Rows to a DataFrame with stated dtypes."""

from collections.abc import Iterable, Mapping, Sequence

import pandas as pd

WHEN = {"day": "int64", "watch": "str"}
OUTING = {"session": "Int64", "expedition": "Int64"}


def frame_of(
    rows: Iterable[Sequence[object]], dtypes: Mapping[str, str], index: str | None = None
) -> pd.DataFrame:
    columns = list(zip(*rows, strict=True)) or [()] * len(dtypes)
    frame = pd.DataFrame(
        {
            name: pd.Series(list(values), dtype=dtype)
            for (name, dtype), values in zip(dtypes.items(), columns, strict=True)
        }
    )
    return frame.set_index(index) if index else frame
