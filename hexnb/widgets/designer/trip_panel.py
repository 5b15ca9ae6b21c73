"""The bench's right half: what the changes do to a trip."""

import re

import ipywidgets as w

from hexnb.analysis import Odds, RouteLike
from hexnb.errors import HexnbError, PlaceError
from hexnb.experiments.odds_comparison import CONFIDENCE_LEVELS, OddsComparison
from hexnb.experiments.trip_start import TripStart
from hexnb.ui import kit
from hexnb.widgets import fields
from hexnb.widgets.designer.controls import Submit
from hexnb.widgets.designer.model import TRIP_FIELDS, BenchModel
from hexnb.widgets.form import Form
from hexnb.world import World

_MOST_PLACES = 300


def _route(world: World, text: str) -> RouteLike:
    """A place, or else hexes with spaces, commas or dashes between them."""
    try:
        world.locate(text)
    except PlaceError:
        hexes = re.split(r"[\s,;–-]+", text)
        if len(hexes) > 1 and all(re.search("[0-9]", each) for each in hexes):
            return hexes
    return text


def _alike(a: Odds, b: Odds) -> bool:
    names = "mean_days", "mean_hazards", "mean_lost", "p_hungry", "p_no_fire"
    same = all(getattr(a, name) == getattr(b, name) for name in names)
    return same and a.encounters.equals(b.encounters)


class TripPanel:
    def __init__(self, bench: BenchModel, notice: kit.Notice) -> None:
        self.bench = bench
        self._before: tuple[object, Odds | HexnbError] | None = None
        self._plotted: object = None
        self._features: object = None
        self.start = fields.line("From", "the party")
        self.route = fields.line("to", "a place, or every hex to enter")
        forage = [("Forage wood", "wood"), ("Forage rations", "rations"), ("Don't forage", None)]
        self.forage = w.Dropdown(options=forage)
        self.pace = w.Dropdown(description="Pace")
        self.hunt_below = fields.number("Hunt when rations fall below")
        self.form = Form(**{name: getattr(self, name) for name in TRIP_FIELDS})
        self.submit = Submit(notice.guard(self._choose))
        self.form.on_change(self.submit.submit, "forage", "pace")
        self.plots = kit.Page()
        self.widget = kit.column(
            kit.row(self.start, self.route),
            kit.row(self.forage, self.pace, self.hunt_below),
            self.plots,
            self.submit,
        )

    def _choose(self) -> None:
        trip, saved = self.form.changed, self.form.on_saved()
        if "route" in trip:
            trip["route"] = _route(self.bench.game.world, trip["route"].strip()) or None
        if "start" in trip:
            trip["start"] = trip["start"].strip() or None
        if "hunt_below" in trip:
            trip["hunt_below"] = fields.whole_number(trip["hunt_below"], "The rations")
        self.bench.set_trip(**trip)
        saved()

    def _fill(self) -> None:
        game, trip = self.bench.game, self.bench.trip
        route, offered = trip["route"], {o.name: o.values for o in game.options}
        self.form.offer("pace", offered.get("pace", ()))
        saved = {
            "start": str(trip.get("start") or ""),
            "route": " ".join(map(str, route)) if isinstance(route, list) else str(route or ""),
            "forage": trip.get("forage", "wood"),
            "pace": trip.get("pace", "normal"),
            "hunt_below": str(trip.get("hunt_below", 0)),
        }
        self.form.show(saved=saved)
        kit.show(self.forage, "forage" in offered)
        kit.show(self.pace, len(self.pace.options) > 1)
        if (features := game.world.own.features) is not self._features:
            self._features = features
            majors = sorted({f.name for f in features if f.tier == "major"})[:_MOST_PLACES]
            self.start.suggestions = self.route.suggestions = majors

    def refresh(self) -> None:
        bench = self.bench
        if (plotted := (bench.game, bench.game.revision, dict(bench.trip))) == self._plotted:
            return
        self._plotted = plotted
        self._fill()
        if bench.trip["route"] is None:
            self.plots.say("Say where the party is going, to see the odds of its trip.", "hx-faint")
            return
        question = bench.original, dict(bench.trip)
        if not self._before or self._before[0] != question:
            self._before = question, self._odds(TripStart.of(bench.original))
        sides = {"before": self._before[1], "after": self._odds(TripStart.of(bench.game))}
        odds = {name: side for name, side in sides.items() if isinstance(side, Odds)}
        # One side's odds are worth seeing even if the other's trip can't be made.
        refusals = {str(side): name for name, side in sides.items() if name not in odds}
        # Plots that a change doesn't affect would look as if they had failed to update.
        idle = bool(not refusals and _alike(*odds.values()) and bench.change_lines())
        # For a party that hunts, the rations needed take a long search, so the rest go first.
        for confidence in ([], [0.95]) if bench.trip.get("hunt_below") else [CONFIDENCE_LEVELS]:
            plots = OddsComparison(odds).html(confidence) if odds else ""
            self.plots.fill(
                "designer/trip", plots=plots, refusals=refusals, idle=idle, game=bench.game
            )

    def _odds(self, trip_start: TripStart) -> Odds | HexnbError:
        try:
            return trip_start.forecast(**self.bench.trip)
        except HexnbError as refusal:
            return refusal
