"""The exact odds of one trip under several variants, side by side."""

from collections.abc import Mapping, Sequence

import pandas as pd
from markupsafe import Markup

from hexnb.analysis import Odds
from hexnb.drawing.contrasts import bars_svg, columns_svg, percent
from hexnb.drawing.plots import COLOURS
from hexnb.experiments.play_comparison import stacked
from hexnb.experiments.trip_start import measures
from hexnb.markup import render

CONFIDENCE_LEVELS = (0.5, 0.95, 0.99)
_MEANS = {
    "mean_days": "days",
    "mean_encounters": "encounters",
    "mean_hazards": "hazards",
    "mean_lost": "lost watches",
}


class OddsComparison:
    """As a cell's last line, it shows plots. Each frame is tidy, with a `variant` column."""

    def __init__(self, odds: Mapping[str, Odds]) -> None:
        self.odds = dict(odds)

    @property
    def summary(self) -> pd.DataFrame:
        """A row for each variant."""
        return stacked({name: pd.DataFrame([measures(o)]) for name, o in self.odds.items()})

    @property
    def days(self) -> pd.DataFrame:
        """The chance of arriving on each day."""
        return stacked({name: odds.days.reset_index() for name, odds in self.odds.items()})

    @property
    def encounters(self) -> pd.DataFrame:
        """How often each entry is met, on average."""
        return stacked({name: odds.encounters for name, odds in self.odds.items()})

    def html(self, confidence: Sequence[float] = CONFIDENCE_LEVELS) -> Markup:
        """`confidence` lists the chances for which to find the rations needed."""
        every = self.odds.items()
        short = {name: {"hungry": o.p_hungry, "no fire": o.p_no_fire} for name, o in every}
        if not any(chances["no fire"] for chances in short.values()):
            short = {name: {"hungry": odds.p_hungry} for name, odds in every}
        needed = {n: {f"{s:.0%} sure": o.rations_for(s) for s in confidence} for n, o in every}
        means = {label: [getattr(o, name) for _, o in every] for name, label in _MEANS.items()}
        return render(
            "experiments/odds_comparison.html",
            variants=[(*pair, COLOURS[n % len(COLOURS)]) for n, pair in enumerate(every)],
            means={label: values for label, values in means.items() if any(values)},
            days=columns_svg(
                "Day of arrival",
                {name: dict(zip(o.days.index, o.days, strict=True)) for name, o in every},
            ),
            short=bars_svg("Chance of a night short", short, percent, narrow=True, full=1),
            needed=bars_svg("Rations needed", needed, narrow=True) if confidence else "",
            met=bars_svg(
                "Encounters expected, by entry",
                {name: _by_entry(odds) for name, odds in every},
                "{:.2f}".format,
            ),
        )

    def _repr_html_(self) -> str:
        return self.html()

    def __repr__(self) -> str:
        return str(self.summary.set_index("variant").T)


def _by_entry(odds: Odds) -> dict[str, float]:
    met: dict[str, float] = {}
    for table, result, expected in zip(*odds.encounters.to_dict("list").values(), strict=True):
        met[f"{table}: {result}"] = met.get(f"{table}: {result}", 0) + expected
    return met
