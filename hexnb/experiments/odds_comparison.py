"""The odds of one trip under several variants, side by side."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from typing import Any, Self

import pandas as pd
from markupsafe import Markup

from hexnb.analysis import Odds
from hexnb.drawing.comparison_charts import bars_svg, columns_svg
from hexnb.drawing.plots import COLOURS
from hexnb.errors import RuleError
from hexnb.experiments.play_comparison import stacked
from hexnb.experiments.trip_start import TripStart
from hexnb.formulas import as_word
from hexnb.markup import render
from hexnb.words import percent

CONFIDENCE_LEVELS = (0.5, 0.95, 0.99)
_MEANS = {
    "mean_days": "days",
    "mean_encounters": "encounters",
    "mean_threat": "threat",
    "mean_hazards": "hazards",
    "mean_lost": "lost watches",
}


def mean_conditions(odds: Odds) -> dict[str, float]:
    return {f"mean_{as_word(name)}": amount for name, amount in odds.conditions.items()}


class OddsComparison:
    """As a cell's last line, it shows plots. Each frame is tidy, with a `variant` column."""

    def __init__(self, odds: Mapping[str, Odds]) -> None:
        self.odds = dict(odds)

    @classmethod
    def of_trip(cls, starts: Mapping[str, TripStart], trip: Mapping[str, Any]) -> Self:
        """A variant that lacks a choice or an answer, which another has, takes its default."""
        trips = {name: start.fitting(trip) for name, start in starts.items()}
        unknown = {k: v for k, v in trip.items() if all(k not in each for each in trips.values())}
        return cls({n: start.forecast(**trips[n] | unknown) for n, start in starts.items()})

    @property
    def summary(self) -> pd.DataFrame:
        """A row for each variant."""
        figures = {
            name: odds.measures() | mean_conditions(odds) for name, odds in self.odds.items()
        }
        summary = stacked({name: pd.DataFrame([row]) for name, row in figures.items()})
        # A variant can't have a lack or a condition that only another's rules bring.
        return summary.fillna(
            {name: 0 for name in summary if str(name).startswith(("p_", "mean_"))}
        )

    @property
    def days(self) -> pd.DataFrame:
        """The chance of arriving on each day."""
        return stacked({name: odds.days.reset_index() for name, odds in self.odds.items()})

    @property
    def encounters(self) -> pd.DataFrame:
        """How often each entry is met, on average."""
        return stacked({name: odds.encounters for name, odds in self.odds.items()})

    @property
    def threats(self) -> pd.DataFrame:
        """Each entry's part of the mean threat."""
        return stacked({name: odds.threats for name, odds in self.odds.items()})

    def html(
        self, confidence: Sequence[float] = CONFIDENCE_LEVELS, awaited: Collection[str] = ()
    ) -> Markup:
        """`confidence` lists the chances for which to find the supplies needed.

        `awaited` names the conditions, to draw their plot empty in place of working it out.
        """
        every = self.odds.items()
        means = {label: [getattr(o, name) for _, o in every] for name, label in _MEANS.items()}
        return render(
            "experiments/odds_comparison.html",
            variants=[(*pair, COLOURS[n % len(COLOURS)]) for n, pair in enumerate(every)],
            means={label: values for label, values in means.items() if any(values)},
            days=columns_svg(
                "Days there and back" if any(o.returns for _, o in every) else "Days to arrive",
                {name: dict(zip(o.days.index, o.days, strict=True)) for name, o in every},
            ),
            sampled={name: odds for name, odds in every if not odds.exact},
            conditions=self._conditions_plot(awaited),
            short=self._lacks_plot(),
            needed=[self._needed_plot(s, confidence) for s in self._supplies() if confidence],
            threat=self._threat_plots(),
            met=bars_svg(
                "Encounters expected, by entry",
                {name: _by_entry(odds.encounters) for name, odds in every},
                "{:.2f}".format,
            ),
        )

    def _threat_plots(self) -> list[Markup]:
        every = self.odds.items()
        if not any(odds.mean_threat for _, odds in every):
            return [Markup(), Markup()]
        totals = {name: {"mean": o.mean_threat, "spread (sd)": o.sd_threat} for name, o in every}
        parts = {name: _by_entry(odds.threats) for name, odds in every}
        return [
            bars_svg("Threat of the whole trip", totals, "{:,.1f}".format, narrow=True),
            bars_svg("Threat, by entry", parts, "{:,.1f}".format),
        ]

    def _supplies(self) -> list[str]:
        """The main supply, and any that only some variants spend."""
        spent = [odds.mean_costs for odds in self.odds.values()]
        unshared = (name for each in spent for name in each if not all(name in s for s in spent))
        main = (odds.main_supply for odds in self.odds.values())
        return list(dict.fromkeys(filter(None, [*main, *unshared])))

    def _lacks_plot(self) -> Markup:
        """The first lack is always shown, and so is one that only some variants have."""
        lacks = {name: odds.lacks for name, odds in self.odds.items()}
        names = dict.fromkeys(lack for each in lacks.values() for lack in each)
        shown = [
            lack
            for nth, lack in enumerate(names)
            if not nth or any(each.get(lack, 1) for each in lacks.values())
        ]
        chances = {n: {lack: each.get(lack, 0) for lack in shown} for n, each in lacks.items()}
        title = "Chance of going without"
        return bars_svg(title, chances, percent, narrow=True, full=1) if shown else Markup()

    def _conditions_plot(self, awaited: Collection[str]) -> Markup:
        amounts = {
            name: dict.fromkeys(awaited, 0.0) or odds.conditions for name, odds in self.odds.items()
        }
        spell = ("…" if awaited else "{:.2f}").format
        title = "Conditions given, on average"
        return bars_svg(title, amounts, spell, narrow=True) if any(amounts.values()) else Markup()

    def _needed_plot(self, supply: str, confidence: Sequence[float]) -> Markup:
        """A chance that no amount gives is left out."""
        needed: dict[str, dict[str, int]] = {name: {} for name in self.odds}
        for chance in confidence:
            with suppress(RuleError):
                amounts = [
                    odds.supply_for(supply, chance) if supply in odds.mean_costs else 0
                    for odds in self.odds.values()
                ]
                for variant, amount in zip(needed.values(), amounts, strict=True):
                    variant[f"{chance:.0%} sure"] = amount
        title = f"{supply.capitalize()} needed"
        return bars_svg(title, needed, narrow=True) if any(needed.values()) else Markup()

    def _repr_html_(self) -> str:
        exact = all(odds.exact for odds in self.odds.values())
        return self.html(CONFIDENCE_LEVELS if exact else [0.95])

    def __repr__(self) -> str:
        return str(self.summary.set_index("variant").T)


def _by_entry(entries: pd.DataFrame) -> dict[str, float]:
    met: dict[str, float] = {}
    for table, result, *_, figure in entries.itertuples(index=False):
        met[f"{table}: {result}"] = met.get(f"{table}: {result}", 0) + figure
    return met
