"""Rows to a DataFrame with stated dtypes."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import pandas as pd

WHEN = {"day": "int64", "watch": "str"}
OUTING = {"session": "Int64", "expedition": "Int64"}


def frame_of(
    rows: Iterable[Sequence[object]], dtypes: Mapping[str, str], index: str | None = None
) -> pd.DataFrame:
    columns = list(zip(*rows, strict=True)) or [()] * len(dtypes)
    arrays: dict[str, Any] = {
        name: pd.array(list(values), dtype=dtype)  # type: ignore[call-overload]
        for (name, dtype), values in zip(dtypes.items(), columns, strict=True)
    }
    labels = pd.Index(arrays.pop(index), name=index) if index else None
    return pd.DataFrame(arrays, index=labels, copy=False)
