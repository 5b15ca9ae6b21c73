"""The whole map's odds, and heat maps. Both are the GM's alone."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import pandas as pd

from hexnb.campaign.base import Base
from hexnb.progress import Progress

if TYPE_CHECKING:
    from hexnb.exports.heat_map import HeatMap


class Atlas(Base):
    def atlas(
        self,
        *,
        within: int | None = None,
        progress: Progress = None,
        standard_errors: bool = False,
        **policy: Any,
    ) -> pd.DataFrame:
        """The main figures of `forecast` for each hex that a way leads to, a row for each.

        `within` is a limit in hexes from the party. `policy` is as for `forecast`, such as
        `back=True`. `progress` is True for a bar, or a function of `(done, total)`.
        `standard_errors` adds the size of each hex's sample, and the error of each mean and chance.
        """
        from hexnb.analysis.atlas import atlas

        now = self.journal.now
        world = now.prep.world
        return atlas(
            world.ruleset,
            world,
            now.state,
            within=within,
            progress=progress,
            standard_errors=standard_errors,
            **policy,
        )

    def heat_map(
        self,
        values: pd.Series,
        *,
        title: str | None = None,
        unit: str | None = None,
        diverging: bool | None = None,
        shared_with: pd.Series | Iterable[pd.Series] = (),
        limits: tuple[float, float] | None = None,
    ) -> "HeatMap":
        """Draw a Series by hex in colours over the GM's map. It has `save(path)` and a `widget`.

        The unit `"%"` writes shares as percentages. The scale runs from zero, and is `diverging`
        if any value is below zero. It also spans the Series that it is `shared_with`, or else it
        has the `limits` given.
        """
        from hexnb.exports.heat_map import HeatMap
        from hexnb.gm_map.gm_scene import gm_scene

        now = self.journal.now
        return HeatMap(
            gm_scene(now.prep, now.state),
            values,
            title=title,
            unit=unit,
            diverging=diverging,
            shared_with=shared_with,
            limits=limits,
        )
