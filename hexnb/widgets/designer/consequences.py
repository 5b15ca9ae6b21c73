"""The bench's right half: what the changes do to a trip."""

import re
from typing import TYPE_CHECKING, Any

import ipywidgets as w

from hexnb.analysis import Odds, RouteLike
from hexnb.errors import HexnbError, PlaceError
from hexnb.experiments.prospects import SURENESS, Prospects
from hexnb.experiments.trips import Outset
from hexnb.widgets import kit
from hexnb.world import World

if TYPE_CHECKING:
    from hexnb.widgets.designer.bench import Bench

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


class Consequences:
    def __init__(self, bench: "Bench", notice: kit.Notice) -> None:
        self.bench = bench
        self._filling = False
        self._before: tuple[object, Odds | HexnbError] | None = None
        self.start = w.Combobox(
            description="From", placeholder="the party", continuous_update=False
        )
        self.route = w.Combobox(description="to", continuous_update=False)
        self.route.tooltip = "A hex, a place's name, or every hex to enter"
        forage = [("Forage wood", "wood"), ("Forage rations", "rations"), ("Don't forage", None)]
        self.forage = w.Dropdown(options=forage)
        self.pace = w.Dropdown(description="Pace")
        self.hunt_below = kit.number("Hunt when rations fall below", 0)
        self.plots = kit.Page()
        for name in ("start", "route", "forage", "pace", "hunt_below"):
            chosen = notice.guard(lambda change, name=name: self._choose(name, change["new"]))
            getattr(self, name).observe(lambda c, call=chosen: self._filling or call(c), "value")
        self.widget = kit.column(
            kit.row(self.start, self.route),
            kit.row(self.forage, self.pace, self.hunt_below),
            self.plots,
        )

    def _choose(self, name: str, value: Any) -> None:
        if name == "route":
            value = _route(self.bench.game.world, value.strip()) or None
        elif name == "start":
            value = value.strip() or None
        self.bench.set_trip(**{name: value})

    def opened(self) -> None:
        features = self.bench.game.world.own.features
        majors = sorted({f.name for f in features if f.tier == "major"})[:_MOST_PLACES]
        self.start.options = self.route.options = majors

    def _fill(self) -> None:
        game, trip = self.bench.game, self.bench.trip
        route, offered = trip["route"], {o.name: o.values for o in game.rules.options(game.world)}
        self.start.value = str(trip.get("start") or "")
        self.route.value = (
            " ".join(map(str, route)) if isinstance(route, list) else str(route or "")
        )
        self.forage.value = trip.get("forage", "wood")
        self.hunt_below.value = trip.get("hunt_below", 0)
        pace = trip.get("pace", "normal")
        kit.offer(self.pace, list(dict.fromkeys([*offered.get("pace", ()), pace])))
        self.pace.value = pace
        kit.show(self.forage, "forage" in offered)
        kit.show(self.pace, len(self.pace.options) > 1)

    def refresh(self) -> None:
        self._filling = True
        try:
            self._fill()
        finally:
            self._filling = False
        bench = self.bench
        if bench.trip["route"] is None:
            self.plots.say("Say where the party is going, to see the odds of its trip.", "hx-faint")
            return
        question = bench.original, dict(bench.trip)
        if not self._before or self._before[0] != question:
            self._before = question, self._odds(Outset.of(bench.original))
        sides = {"before": self._before[1], "after": self._odds(Outset.of(bench.game))}
        odds = {name: side for name, side in sides.items() if isinstance(side, Odds)}
        # One side's odds are worth seeing even if the other's trip can't be made.
        refusals = {str(side): name for name, side in sides.items() if name not in odds}
        # A change that this ruleset or this route never meets would look like a stuck plot.
        idle = bool(not refusals and _alike(*odds.values()) and bench.change_lines())
        # For a party that hunts, the rations needed take a long search, so the rest go first.
        for sureness in ([], [0.95]) if bench.trip.get("hunt_below") else [SURENESS]:
            plots = Prospects(odds).html(sureness) if odds else ""
            self.plots.fill(
                "designer/consequences", plots=plots, refusals=refusals, idle=idle, game=bench.game
            )

    def _odds(self, outset: Outset) -> Odds | HexnbError:
        try:
            return outset.forecast(**self.bench.trip)
        except HexnbError as refusal:
            return refusal
