"""What players have sent, from their phones or in a file."""

from collections.abc import Iterable
from pathlib import Path

import pandas as pd
from pandas.api.types import is_list_like

from hexnb.campaign.base import Base
from hexnb.frame_building import WHEN, frame_of
from hexnb.paths import as_path

_COLUMNS = {"number": "int64", **WHEN} | dict.fromkeys(
    ("author", "kind", "map", "hex", "text", "outcome"), "str"
)


class Submissions(Base):
    @property
    def submissions(self) -> pd.DataFrame:
        """All that players have sent, by number, with its `author` and `outcome`."""
        from hexnb.sharing.submission_rows import submission_rows

        return frame_of(submission_rows(self.journal), _COLUMNS, "number")

    def remove_submission(self, number: int | Iterable[int]) -> None:
        """Take something that a player sent, or several, off every map and page."""
        self._set_removed(number, removed=True)

    def restore_submission(self, number: int | Iterable[int]) -> None:
        """Put back what `remove_submission` took off."""
        self._set_removed(number, removed=False)

    def _set_removed(self, number: int | Iterable[int], *, removed: bool) -> None:
        from hexnb.sharing.submission_rows import set_removed

        numbers = list(number) if is_list_like(number) else [number]  # type: ignore[arg-type]
        set_removed(self.journal, numbers, removed)  # type: ignore[arg-type]

    def read_player_file(self, path: str | Path) -> pd.DataFrame:
        """What `take_player_file` would add to `submissions`. It changes nothing."""
        from hexnb.sharing.player_file import read_player_file

        rows = read_player_file(self.journal, as_path(path)).rows(self.journal)
        return frame_of(rows, _COLUMNS, "number")

    def take_player_file(self, path: str | Path) -> pd.DataFrame:
        """Take in the file that a player saved between games. Returns the rows that were new."""
        from hexnb.sharing.player_file import read_player_file

        file = read_player_file(self.journal, as_path(path))
        return frame_of(file.take(self.journal), _COLUMNS, "number")
