"""What happened in two campaigns, side by side."""

from collections import Counter
from collections.abc import Mapping

import pandas as pd
from markupsafe import Markup

from hexnb.campaign import Campaign
from hexnb.drawing.comparison_charts import bars_svg, lines_svg
from hexnb.drawing.plots import COLOURS
from hexnb.experiments.divergence import first_divergence
from hexnb.frame_building import WHEN, frame_of
from hexnb.grid import Cell
from hexnb.markup import render
from hexnb.rules.events import (
    EncounterCorrected,
    EncounterEnded,
    GotLost,
    HazardMet,
    PartyMoved,
    PartyPlaced,
    WatchBegun,
)
from hexnb.world.threat import encounter_threat

_MOST_SUPPLIES = 8


def stacked(frames: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    """One tidy frame, whose first column says which `variant` each row is of."""
    return pd.concat(frames, names=["variant"]).reset_index("variant").reset_index(drop=True)


def _closing_balances(game: Campaign) -> pd.DataFrame:
    closing = game.resources.groupby(["day", "resource"], sort=False)["balance"].last().unstack()
    daily = closing.reindex(pd.RangeIndex(1, game.day + 1, name="day")).ffill().fillna(0)
    return daily.astype("int64").melt(value_name="balance", ignore_index=False).reset_index()


def _trail(game: Campaign) -> list[tuple[int, str, Cell]]:
    """The day and watch at which the party entered each hex, or was put there."""
    steps = []
    for fact in game.journal.facts(PartyPlaced, PartyMoved):
        match fact.event:
            case PartyMoved(entered=cells):
                steps += [(fact.day, fact.watch, cell) for cell in cells]
            case PartyPlaced(cell=cell):
                steps.append((fact.day, fact.watch, cell))
    return steps


def _threat(game: Campaign) -> float:
    """The total of every encounter that wasn't dismissed, as last corrected."""
    ended = (fact.event for fact in game.journal.facts(EncounterEnded, EncounterCorrected))
    latest = {event.encounter.id: event for event in ended}
    met = [event.encounter for event in latest.values() if event.outcome != "dismissed"]
    world, still_open = game.world, game.state.encounter
    return sum(encounter_threat(world, each) for each in (*met, still_open) if each)


def _totals(game: Campaign) -> dict[str, int]:
    ledger, met, rules = game.resources, game.encounters, game.rules
    short = ledger[ledger["shortfall"] > 0]
    return {
        "days": game.day,
        "watches": len(game.journal.facts(WatchBegun)),
        "times lost": len(game.journal.facts(GotLost)),
        "encounters": int((met["outcome"] != "dismissed").sum()),
        "threat": round(_threat(game)),
        "hazards": len(game.journal.facts(HazardMet)),
        "damage": int(met["damage"].sum()),
        **{
            f"{lack} nights": short.loc[
                short["resource"].map(rules.lack_of) == lack, "day"
            ].nunique()
            for lack in map(rules.lack_of, rules.supplies)
        },
        **{
            f"{name} in the party": sum(member.condition(name) for member in game.state.out)
            for name in rules.conditions_given
        },
        "features known": len(game.state.chart.known),
        **{f"{name} left": amount for name, amount in game.supplies.items()},
    }


class PlayComparison:
    """As a cell's last line, it shows where the two first differ, with plots."""

    def __init__(self, games: Mapping[str, Campaign]) -> None:
        self.parting = first_divergence(*games.values())
        """The first decision with another result, or None."""
        totals = {name: _totals(game) for name, game in games.items()}
        self.summary = pd.DataFrame(totals).fillna(0).astype("int64").rename_axis("measure")
        self.supplies = stacked({name: _closing_balances(game) for name, game in games.items()})
        """Each supply at the end of each day."""
        self.encounters = stacked({name: game.encounters for name, game in games.items()})
        trails = {name: _trail(game) for name, game in games.items()}
        self.trail_cells = {name: [cell for *_, cell in trail] for name, trail in trails.items()}
        labelled = {
            name: [(day, watch, game.world.grid.label(cell)) for day, watch, cell in trails[name]]
            for name, game in games.items()
        }
        columns = WHEN | {"hex": "str"}
        self.trails = stacked({name: frame_of(rows, columns) for name, rows in labelled.items()})
        """Each hex that the party entered, in order."""

    def __repr__(self) -> str:
        return f"{self.parting or 'The two play out alike.'}\n{self.summary}"

    def _repr_html_(self) -> str:
        return self.parting_html() + self.plots_html()

    @property
    def _colours(self) -> list[tuple[str, str]]:
        return list(zip(self.summary.columns, COLOURS, strict=False))

    def parting_html(self) -> Markup:
        return render("experiments/divergence.html", parting=self.parting, names=self._colours)

    def plots_html(self) -> Markup:
        names = list(self.summary.columns)
        plots = []
        for resource in self.supplies["resource"].unique()[:_MOST_SUPPLIES]:
            held = self.supplies[self.supplies["resource"] == resource].set_index("day")
            curves = {n: held.loc[held["variant"] == n, "balance"].to_dict() for n in names}
            plots.append(lines_svg(f"{resource.capitalize()}, by day", curves))
        met = self.encounters[self.encounters["outcome"] != "dismissed"]
        counts = {n: Counter(met.loc[met["variant"] == n, "region"]) for n in names}
        plots.append(bars_svg("Encounters, by region", counts))
        return render(
            "experiments/play_comparison.html",
            names=self._colours,
            rows=self.summary[self.summary.any(axis="columns")].itertuples(),
            plots=plots,
        )
