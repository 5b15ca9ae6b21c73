"""A trip as a Markov chain, found by running the real rules with dice that fall every way.

A node is a place and a weather. Supplies stay outside it: a table only says what is gained.
"""

import heapq
from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple, cast

import numpy as np

from hexnb.analysis import havens
from hexnb.analysis.conduct import Step
from hexnb.analysis.plan import Plan, worth_hunting
from hexnb.analysis.shortcuts import AnyDayWatch, Anything, MattersError
from hexnb.analysis.skies import felt, skies
from hexnb.analysis.survey import Floats, Ints
from hexnb.analysis.tables import TALLIES, Falls
from hexnb.dice import odds
from hexnb.errors import RuleError
from hexnb.rules import Position, Weather, days, supplies
from hexnb.rules.core import Outcome, Situation

ARRIVED, BEYOND = 0, 1
"""Two places that a trip never leaves. The second stands for all that is past `MAX_VEERS`."""

MAX_VEERS = 30
"""Veers in a row, each onto new ground, that are followed. The rest is in the reported tail."""
MAX_NODES = 200_000
STALL_DAYS = 200
"""Trips that make less than one hex in this many days are taken never to arrive."""

_ANY_WEATHER = cast(Weather, Anything())


class Place(NamedTuple):
    position: Position
    leg: int
    found: havens.Found = frozenset()


class Chain:
    """`watches` has a table for each watch of the day.

    With a hunting policy, a day watch's table has a second set of rows, numbered from `size`, for
    a party that is short of rations.
    """

    watches: list[Falls]

    def __init__(self, plan: Plan) -> None:
        self.plan, state = plan, plan.state
        self.weathers, self._follows = skies(plan.world, state)
        self.demands = supplies.night_demands(
            plan.rules, plan.world, plan.conduct.company, plan.policy.fire
        )
        night = len(plan.rules.watches) - 1
        try:
            self._explore([cast(int, AnyDayWatch(night)), night])
            self.watches = [self.watches[0]] * night + self.watches[1:]
        except (MattersError, TypeError):
            self._explore(range(night + 1))
        self._dawns: dict[str, Falls] = {}
        self._check_way_through()

    def _explore(self, watches: Sequence[int]) -> None:
        plan, self._skies = self.plan, list(dict.fromkeys(map(felt, self.weathers)))
        end = Place(Position((plan.state.cell, *plan.route)[-1]), len(plan.route))
        self.places = [end, end._replace(leg=0)]
        self._numbers: dict[Place, int] = {}
        self._waiting: list[tuple[int, int]] = []
        self._fallen: dict[tuple[object, ...], dict[Outcome, float]] = {}
        self._comes_from: dict[int, set[int]] = defaultdict(set)
        self._weathered: set[str] = set()
        self._gains: dict[tuple[str, int] | None, int] = {None: 0}
        self.first = self._number(Place(plan.state.position, 0), 0) * len(self.weathers)
        self._shelters = {ARRIVED, BEYOND}
        ways: list[list[tuple[float, ...]]] = [[] for _ in watches]
        while self._waiting:
            veers, number = heapq.heappop(self._waiting)
            if havens.sheltered(plan, *self.places[number]):
                self._shelters.add(number)
            for nth, watch in enumerate(watches):
                for sky in range(len(self._skies)):
                    ways[nth] += self._ways(number, veers, nth, watch, sky)

        width = len(self.weathers)
        self.size = len(self.places) * width
        self.legs = np.repeat([place.leg for place in self.places], width)
        self.pays = np.repeat([n not in self._shelters for n in range(len(self.places))], width)
        self.resources = list(dict.fromkeys(gain[0] for gain in self._gains if gain))
        self.watches = [self._table(rows, rows is ways[-1]) for rows in ways]

    def _number(self, place: Place, veers: int) -> int:
        if place.leg == len(self.plan.route):
            return ARRIVED
        if (number := self._numbers.get(place)) is None:
            veers = 0 if self.plan.on_route(place.position, place.leg) else veers
            if veers > MAX_VEERS:
                return BEYOND
            number = self._numbers[place] = len(self.places)
            self.places.append(place)
            heapq.heappush(self._waiting, (veers, number))
            if number * len(self.weathers) > MAX_NODES:
                raise RuleError(
                    f"This trip can stand in over {MAX_NODES:,} ways, counting hexes, progress "
                    "and weather, which is the limit. Take the route in shorter parts."
                )
        return number

    def _fall(self, step: Step, now: Situation, nth: int) -> dict[Outcome, float]:
        """An action is run once for all weathers, until it is found to ask about the weather."""
        if step.name not in self._weathered:
            try:
                return self._run(step, now._replace(weather=_ANY_WEATHER), nth)
            except (MattersError, TypeError):
                self._weathered.add(step.name)
        return self._run(step, now, nth)

    def _run(self, step: Step, now: Situation, nth: int) -> dict[Outcome, float]:
        key = nth, now.position, id(now.weather), step.name, *map(str, step.params.values())
        if key not in self._fallen:
            self._fallen[key] = odds(partial(self.plan.conduct.run, step, now))
        return self._fallen[key]

    def _ways(
        self, number: int, veers: int, nth: int, watch: int, sky: int
    ) -> list[tuple[float, ...]]:
        plan, place = self.plan, self.places[number]
        now = Situation(place.position, watch, self._skies[sky], plan.conduct.company)
        if not plan.rules.is_night(watch):
            modes = [self._fall(plan.onward(now, place.leg), now, nth)]
            if plan.policy.hunt_below:
                hunt = self._fall(plan.conduct.hunt(), now, nth) if now.company.hunters else {}
                modes.append(hunt if worth_hunting(hunt) else modes[0])
        elif number in self._shelters:
            modes = [{Outcome(place.position): 1.0}]
        else:
            modes = [self._fall(plan.conduct.night(), now, nth)]
        rows: list[tuple[float, ...]] = []
        ends: dict[tuple[object, ...], int] = {}
        for mode, outcomes in enumerate(modes):
            for (position, entered, lost, veered, event, gain), chance in outcomes.items():
                key = position, entered, event == "location"
                if key not in ends:
                    leg, found = plan.leg_after(place.leg, entered, position), place.found
                    if event == "location":
                        found = havens.after_location(plan, position, leg, found)
                    ends[key] = self._number(Place(position, leg, found), veers + veered)
                    self._comes_from[ends[key]].add(number)
                gained = self._gains.setdefault(gain, len(self._gains))
                tallies = event == "encounter", event == "hazard", lost
                rows.append((chance, mode, sky, number, ends[key], gained, *tallies))
        return rows

    def _table(self, ways: list[tuple[float, ...]], night: bool) -> Falls:
        modes = 1 if night or not self.plan.policy.hunt_below else 2
        ways = ways + [
            (1.0, mode, sky, place, place, 0, 0, 0, 0)
            for mode in range(modes)
            for sky in range(len(self._skies))
            for place in (ARRIVED, BEYOND)
        ]
        written = np.array(ways)
        felt_as = np.array([self._skies.index(felt(weather)) for weather in self.weathers])
        row, weather = np.nonzero(written[:, 2, None] == felt_as)
        mode, _, place, end, gained, *tallies = written[row, 1:].astype(np.intp).T
        amounts = np.array(
            [[g[1] if g and g[0] == name else 0 for name in self.resources] for g in self._gains],
            np.intp,
        )
        camps = self.pays[end * len(felt_as)] * night
        counts = np.column_stack([(place > BEYOND) * night, camps, *tallies, amounts[gained]])
        start = mode * self.size + place * len(felt_as) + weather
        order = np.argsort(start, kind="stable")
        end = end * len(felt_as) + weather
        return Falls(start[order], end[order], written[row, 0][order], counts[order])

    def bound_up_with(self, resources: set[str]) -> set[str]:
        """These supplies, and all that have to be followed in order to follow them."""
        found = resources | ({"rations"} if self.plan.policy.hunt_below else set())
        for demand in self.demands * len(self.demands):
            found.update(demand.sources if found.intersection(demand.sources) else ())
        return found

    def dawn(self, day: int) -> Falls | None:
        """The change of weather that begins a day of the trip, today being 1."""
        if not self._follows:
            return None
        season = days.calendar(self.plan.world, self.plan.state.day + day - 1)[1]
        if season not in self._dawns:
            follows = self._follows[season]
            was, becomes = np.nonzero(follows)
            places = np.arange(0, self.size, len(follows))[:, None]
            chance = np.tile(follows[was, becomes], len(places))
            counts = np.zeros((len(chance), len(TALLIES) + len(self.resources)), np.intp)
            start, end = (places + was).ravel(), (places + becomes).ravel()
            self._dawns[season] = Falls(start, end, chance, counts)
        return self._dawns[season]

    def _check_way_through(self) -> None:
        stuck, can_arrive = set(range(BEYOND + 1, len(self.places))), [ARRIVED]
        for place in can_arrive:
            can_arrive += self._comes_from[place] & stuck
            stuck -= self._comes_from[place]
        if stuck:
            leg = max(self.places[place].leg for place in stuck)
            raise RuleError(
                f"This trip can never arrive: the party can't get across {self.plan.labels[leg]}, "
                "however the dice fall. Lower the chance of being lost, take a guide, or go round."
            )

    def stalled(self, share: float, legs: Ints | Floats) -> RuleError:
        """`legs` has how many trips, or how much chance, is left at each leg."""
        below = self.plan.policy.hunt_below
        why = (
            f"hunting can't keep it at {below:,} rations. Lower hunt_below, or bring more food"
            if below
            else "it is lost on nearly every roll. Lower that chance, take a guide, or go round"
        )
        return RuleError(
            f"This trip may never arrive. In {share * 100:.3g}% of trips the party makes less than "
            f"a hex in {STALL_DAYS} days, most often short of "
            f"{self.plan.labels[int(legs.argmax())]}: {why}."
        )
