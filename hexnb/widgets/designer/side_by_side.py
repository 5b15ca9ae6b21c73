"""Sets a frame before the changes beside the same frame after them."""

import pandas as pd


def side_by_side(before: pd.DataFrame, after: pd.DataFrame) -> pd.DataFrame:
    """Their numbers, under the headings `before`, `after` and `difference`.

    A row that one side lacks is blank there. A column that it lacks, such as the chance of going
    without a new supply, is zero.
    """
    after, before = (frame.select_dtypes("number").astype(float) for frame in (after, before))
    columns = after.columns.union(before.columns, sort=False)
    after, before = (frame.reindex(columns=columns, fill_value=0.0) for frame in (after, before))
    after, before = after.align(before, axis="index")
    sides = {"before": before, "after": after, "difference": after - before}
    return pd.concat(sides, axis="columns")
