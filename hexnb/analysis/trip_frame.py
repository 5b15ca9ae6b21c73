"""The frame that `simulate` returns: a row for each trip."""

from typing import Any, NamedTuple, TypeAlias

import pandas as pd
from numpy.typing import NDArray

from hexnb.formulas import as_word
from hexnb.world import Ruleset

TripColumns: TypeAlias = dict[str, NDArray[Any]]


def lacks_of(rules: Ruleset) -> list[str]:
    return list(dict.fromkeys(map(rules.lack_of, rules.supplies)))


class Trips(NamedTuple):
    days: NDArray[Any]
    lacks: TripColumns
    """Whether each trip ever had each lack."""
    counts: TripColumns
    supplies: TripColumns
    """What is left on arrival."""
    threat: NDArray[Any]

    def frame(self) -> pd.DataFrame:
        """A lack or supply whose name is taken gets `_lack` or `_left` after it."""
        columns, taken = {"days": self.days}, {"days", "threat", *self.counts}
        for lack, values in self.lacks.items():
            columns[f"{as_word(lack)}_lack" if as_word(lack) in taken else as_word(lack)] = values
        columns |= self.counts | {"threat": self.threat}
        for name, values in self.supplies.items():
            columns[f"{as_word(name)}_left" if as_word(name) in columns else as_word(name)] = values
        return pd.DataFrame(columns, pd.RangeIndex(len(self.days), name="trip"), copy=False)
