"""The bench's right half: a trip's route and choices, over its plots."""

import re
from collections.abc import Iterator
from typing import Any

import ipywidgets as w

from hexnb.analysis import RouteLike
from hexnb.analysis.policy import HUNT_BELOW
from hexnb.campaign import Campaign
from hexnb.errors import PlaceError
from hexnb.experiments.counterparts import sound_answers
from hexnb.experiments.trip_start import TripStart
from hexnb.rules.engine import Scope, Situation, Surroundings
from hexnb.rules.options import answers_to
from hexnb.ui import kit
from hexnb.widgets import fields
from hexnb.widgets.designer.controls import Submit
from hexnb.widgets.designer.model import BenchModel
from hexnb.widgets.designer.plots import PlotRequest, Plots
from hexnb.widgets.form import Form
from hexnb.world import World
from hexnb.world.comparing import changes_between

_MOST_PLACES = 300


def _route(world: World, text: str) -> RouteLike:
    """A place, or else hexes with spaces, commas or dashes between them."""
    try:
        world.locate(text)
    except PlaceError:
        hexes = world.grid.numbers.split(text)
        if len(hexes) > 1 and all(re.search("[0-9]", each) for each in hexes):
            return hexes
    return text


def _choices(game: Campaign, *, hunting: bool) -> Iterator[tuple[str, dict[Any, str]]]:
    """Each choice that the party has to make on a trip, with its answers and their labels."""
    rules = game.rules
    used = (row for row in rules.actions if row.use and (hunting or row.use != "food"))
    asked = {name for row in used for name in row.asks}
    for choice in rules.choices:
        answers = answers_to(game.world, game.state, choice)
        if choice.key in asked and len(answers) > 1:
            yield choice.key, answers


class TripPanel:
    def __init__(self, bench: BenchModel, notice: kit.Notice) -> None:
        self.bench = bench
        self._before: tuple[Campaign, TripStart] | None = None
        self._plotted: object = None
        self._features: object = None
        self.start = fields.line("From", "the party")
        self.route = fields.line("to", "a place, or every hex to enter")
        self.hunt_below = fields.number("Seek food below")
        self.form = Form(route=self.route, start=self.start, hunt_below=self.hunt_below)
        self.choices: dict[str, w.Dropdown] = {}
        """A menu for each choice that any procedure has had. Only the present ones are shown."""
        self._choices_form = Form()
        self.submit = Submit(notice.guard(self._choose))
        self._choices_form.on_change(self.submit.submit)
        self._choices_row = kit.row(self.hunt_below, css="hx-row hx-trip-choices")
        self._plots = Plots(notice)
        self.plots = self._plots.page
        self.widget = kit.column(
            kit.row(self.start, self.route), self._choices_row, self._plots.widget, self.submit
        )

    def _choose(self) -> None:
        trip, saved = self.form.changed, self.form.on_saved()
        if "route" in trip:
            trip["route"] = _route(self.bench.game.world, trip["route"].strip()) or None
        if "start" in trip:
            trip["start"] = trip["start"].strip() or None
        if HUNT_BELOW in trip:
            trip[HUNT_BELOW] = fields.whole_number(trip[HUNT_BELOW], "The amount of food")
        try:
            self.bench.set_trip(**self._choices_form.changed | trip)
        finally:
            self._choices_form.discard()
        saved()

    def _fill(self, after: TripStart) -> None:
        game, trip = self.bench.game, self.bench.trip
        route = trip["route"]
        saved = {
            "start": str(trip.get("start") or ""),
            "route": " ".join(map(str, route)) if isinstance(route, list) else str(route or ""),
            HUNT_BELOW: str(trip.get(HUNT_BELOW, 0)),
        }
        self.form.show(saved=saved)
        kit.show(self.hunt_below, bool(after.fitting({HUNT_BELOW: 1})))
        self._fill_choices()
        if (features := game.world.own.features) is not self._features:
            self._features = features
            majors = sorted({f.name for f in features if f.tier == "major"})[:_MOST_PLACES]
            self.start.suggestions = self.route.suggestions = majors

    def _fill_choices(self) -> None:
        game, trip, form = self.bench.game, self.bench.trip, self._choices_form
        offered = dict(_choices(game, hunting=bool(trip.get(HUNT_BELOW))))
        for name, answers in offered.items():
            if name not in self.choices:
                self.choices[name] = form.add(name, w.Dropdown())
                self._choices_row.children = (*self.choices.values(), self.hunt_below)
            choice = game.rules.choices[name]
            # Any other choice's label is a whole question.
            title = choice.label if choice.shown == "always" else ""
            self.choices[name].description = title or name.replace("_", " ").capitalize()
            form.offer(name, [(label, answer) for answer, label in answers.items()])
        given = sound_answers(
            Scope(Surroundings(game.world, game.state), Situation.of(game.state)), trip
        )
        # The engine reads a member's name as an id, but the menu lists names.
        answers = {k: trip[k] if isinstance(v, tuple) else v for k, v in given.items()}
        form.show(saved={name: answers[name] for name in answers.keys() & offered.keys()})
        for name, menu in self.choices.items():
            kit.show(menu, name in offered)

    def refresh(self) -> None:
        bench = self.bench
        if (plotted := (bench.game, bench.game.revision, dict(bench.trip))) == self._plotted:
            return
        self._plotted = plotted
        self._fill(after := TripStart.of(bench.game))
        if bench.trip["route"] is None:
            self._plots.say("Say where the party is going, to see the odds of its trip.")
            return
        if not self._before or self._before[0] is not bench.original:
            self._before = bench.original, TripStart.of(bench.original)
        changed = bool(changes_between(bench.original.world, after.world))
        self._plots.show(PlotRequest(self._before[1], after, dict(bench.trip), changed))

    def close(self) -> None:
        self._plots.close()
