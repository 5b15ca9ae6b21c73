"""The trip's route and choices, which several of the bench's views share."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

import ipywidgets as w

from hexnb.analysis import RouteLike
from hexnb.analysis.policy import HUNT_BELOW
from hexnb.analysis.trip_options import MAX_STAY, places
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
from hexnb.widgets.form import Form
from hexnb.world import World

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


def read_waypoints(world: World, text: str) -> list[str] | None:
    """Places with commas between them, unless it is one place whose name has a comma."""
    with suppress(PlaceError):
        world.locate(text)
        return [text]
    parts = re.split(r"(?<!\d),|,(?!\d)", text)  # One between digits may be a hex's own, as in 5,7.
    routes = (_route(world, part.strip()) for part in parts if part.strip())
    return [str(place) for route in routes for place in places(route)] or None


def _choices(game: Campaign, *, hunting: bool) -> Iterator[tuple[str, dict[Any, str]]]:
    """Each choice that the party has to make on a trip, with its answers and their labels."""
    rules = game.rules
    used = (row for row in rules.actions if row.use and (hunting or row.use != "food"))
    asked = {name for row in used for name in row.asks}
    for choice in rules.choices:
        answers = answers_to(game.world, game.state, choice)
        if choice.key in asked and len(answers) > 1:
            yield choice.key, answers


def _parties(game: Campaign) -> list[tuple[str, bool]]:
    """The party as it stands and a new one, each with what it has of the first supply."""
    rules, state = game.rules, game.state

    def carrying(supplies: Mapping[str, int]) -> str:
        name = next(iter(rules.supplies), "")
        return f": {rules.amount_of(supplies.get(name, 0), name)}" if name else ""

    return [
        (f"Day {state.day}{carrying(game.supplies) if state.out else ': no one is out'}", False),
        (f"New party{carrying(rules.starting_supplies)}", True),
    ]


class TripPanel:
    def __init__(self, bench: BenchModel, notice: kit.Notice) -> None:
        self.bench = bench
        self._filled: object = None
        self._features: object = None
        self.start = fields.line("From", "the party")
        self.route = fields.line("to", "a place, or every hex to enter")
        self.hunt_below = fields.number("Seek food below")
        self.via = fields.line("via", "waypoints")
        self.back = kit.checkbox("And back", "The party returns to where it set out")
        self.stay = fields.number("Watches there")
        self.resupply = kit.checkbox("Resupply", "Havens on the way top up the party's supplies")
        self.new_party = w.Dropdown(
            tooltip="Who sets out: the party as it stands, or that of a new campaign"
        )
        self.form = Form(
            new_party=self.new_party,
            route=self.route,
            start=self.start,
            via=self.via,
            back=self.back,
            stay=self.stay,
            resupply=self.resupply,
            hunt_below=self.hunt_below,
        )
        self.choices: dict[str, w.Dropdown] = {}
        """A menu for each choice that any procedure has had. Only the present ones are shown."""
        self._choices_form = Form()
        self.submit = Submit(notice.guard(self._choose))
        self.form.on_change(self.submit.submit, "back", "resupply", "new_party")
        self._choices_form.on_change(self.submit.submit)
        self._choices_row = kit.row(self.new_party, css="hx-row hx-trip-choices")
        self.widget = kit.column(
            kit.row(self.start, self.route, self.via),
            kit.row(
                self.back, self.stay, self.resupply, self.hunt_below, css="hx-row hx-trip-options"
            ),
            self._choices_row,
            self.submit,
        )

    def _choose(self) -> None:
        trip, saved = self.form.changed, self.form.on_saved()
        if "route" in trip:
            trip["route"] = _route(self.bench.game.world, trip["route"].strip()) or None
        if "start" in trip:
            trip["start"] = trip["start"].strip() or None
        if "via" in trip:
            trip["via"] = read_waypoints(self.bench.game.world, trip["via"].strip())
        if "stay" in trip:
            trip["stay"] = fields.whole_number(trip["stay"], "The stay", most=MAX_STAY)
        if HUNT_BELOW in trip:
            trip[HUNT_BELOW] = fields.whole_number(trip[HUNT_BELOW], "The amount of food")
        try:
            self.bench.set_trip(**self._choices_form.changed | trip)
        finally:
            self._choices_form.discard()
        saved()

    def _fill(self, after: TripStart) -> None:
        game, trip = self.bench.game, self.bench.trip
        route, back, resupply = trip["route"], bool(trip.get("back")), trip.get("resupply")
        saved = {
            "start": str(trip.get("start") or ""),
            "route": " ".join(map(str, route)) if isinstance(route, list) else str(route or ""),
            "via": ", ".join(map(str, places(trip.get("via")))),
            "back": back,
            "new_party": bool(trip.get("new_party")),
            "stay": str(trip.get("stay") or 0),
            "resupply": back if resupply is None else bool(resupply),
            HUNT_BELOW: str(trip.get(HUNT_BELOW, 0)),
        }
        self.form.offer("new_party", _parties(game))
        self.form.show(saved=saved)
        kit.show(self.new_party, not after.beginning)
        kit.show(self.hunt_below, bool(after.fitting({HUNT_BELOW: 1})))
        self._fill_choices()
        if (features := game.world.own.features) is not self._features:
            self._features = features
            majors = sorted({f.name for f in features if f.tier == "major"})[:_MOST_PLACES]
            self.start.suggestions = self.via.suggestions = self.route.suggestions = majors

    def _fill_choices(self) -> None:
        game, trip, form = self.bench.game, self.bench.trip, self._choices_form
        offered = dict(_choices(game, hunting=bool(trip.get(HUNT_BELOW))))
        for name, answers in offered.items():
            if name not in self.choices:
                self.choices[name] = form.add(name, w.Dropdown())
                self._choices_row.children = (self.new_party, *self.choices.values())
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
        if (subject := (bench.game, bench.game.revision, dict(bench.trip))) != self._filled:
            self._filled = subject
            self._fill(TripStart.of(bench.game))
