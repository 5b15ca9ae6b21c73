"""What a travelling party declares each watch, under each ruleset.

The rules are always reached through their modules, so that a changed rule is felt here at once.
"""

import itertools
from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated, Any, NamedTuple

from pydantic import BaseModel, ConfigDict, ValidationError

from hexnb.dice import Dice, odds
from hexnb.errors import RuleError
from hexnb.grid import Cell
from hexnb.rules import Position, Weather
from hexnb.rules.core import Company, Outcome, Situation
from hexnb.rules.four_watch import core as four
from hexnb.rules.supplies import Fire
from hexnb.rules.three_watch import core as three
from hexnb.words import hint
from hexnb.world import Ruleset, World
from hexnb.world.fields import Folded, explain
from hexnb.world.settings import Amount

# A way on which the party is always lost is still a way, but the last to be taken.
_LEAST_HEADWAY = 1e-3


class Policy(BaseModel):
    """The party's standing choices. three-watch has no forage, pace or fire."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    forage: four.Forage | None = "wood"
    hunt_below: Amount = 0
    favourable: bool = False
    pace: Annotated[str, Folded] = "normal"
    fire: Fire = "any"

    @classmethod
    def of(cls, choices: dict[str, Any]) -> "Policy":
        for name in choices.keys() - cls.model_fields.keys():
            raise RuleError(f"A trip has no choice “{name}”.{hint(name, cls.model_fields)}")
        try:
            return cls(**{k: v for k, v in choices.items() if v is not None or k == "forage"})
        except ValidationError as error:
            raise RuleError(" ".join(explain(error)[:3])) from None


class Step(NamedTuple):
    """An ordinary action: `game.act(step.name, **step.params)`."""

    name: str
    params: dict[str, Any]


class Toll(NamedTuple):
    """What a step from hex to hex takes in calm weather."""

    watches: float
    """If the party is never lost."""
    likely_watches: float
    encounters: float


@dataclass(frozen=True)
class Conduct(ABC):
    world: World
    company: Company
    policy: Policy

    @abstractmethod
    def onward(self, now: Situation, way: Iterable[Cell]) -> Step:
        """The action that goes furthest along the hexes ahead."""

    @abstractmethod
    def hunt(self) -> Step: ...

    @abstractmethod
    def night(self) -> Step: ...

    @abstractmethod
    def run(self, step: Step, now: Situation, dice: Dice) -> Outcome: ...

    @abstractmethod
    def _pace(self, now: Situation, end: Cell) -> tuple[float, float]:
        """The watches that a step takes at best, and on average."""

    @abstractmethod
    def _danger(self, cell: Cell) -> float:
        """The encounters in a day of travel and its night, for each travel watch."""

    def least_watches(self) -> float:
        """No step takes less."""
        return 1

    def watches(self, start: Cell, end: Cell) -> tuple[float, float]:
        return self._pace(Situation(Position(start), 0, Weather(), self.company), end)

    def toll(self, start: Cell, end: Cell) -> Toll:
        best, likely = self.watches(start, end)
        return Toll(best, likely, likely * self._danger(end))


class FourWatch(Conduct):
    def onward(self, now: Situation, way: Iterable[Cell]) -> Step:
        here, forage = now.position, self.policy.forage
        direction = None if here.origin else self.world.grid.heading(here.cell, next(iter(way)))
        return Step("move", {"direction": direction, "forage": forage, "pace": self.policy.pace})

    def hunt(self) -> Step:
        return Step("hunt", {"favourable": self.policy.favourable})

    def night(self) -> Step:
        return Step("night_camp", {"fire": self.policy.fire})

    def run(self, step: Step, now: Situation, dice: Dice) -> Outcome:
        if step.name == "night_camp":
            return four.stay(self.world, now, dice)
        outcome: Outcome = getattr(four, step.name)(self.world, now, dice, **step.params)
        return outcome

    def _pace(self, now: Situation, end: Cell) -> tuple[float, float]:
        crossing = four.entering(self.world, now, now.position.cell, end, self.policy.pace)
        headway = 1 - four.lost_chance(self.world, now, crossing) / 6
        return crossing.cost, crossing.cost / max(headway, _LEAST_HEADWAY)

    def _danger(self, cell: Cell) -> float:
        haste = four.pace_of(self.world, self.policy.pace).encounter
        by_day = four.encounter_chance(self.world, cell, 0, haste)
        return (by_day + four.encounter_chance(self.world, cell, four.NIGHT) / four.NIGHT) / 6


class ThreeWatch(Conduct):
    def onward(self, now: Situation, way: Iterable[Cell]) -> Step:
        steps: list[str] = []
        for here, there in itertools.pairwise(itertools.chain([now.position.cell], way)):
            more = [*steps, self.world.grid.heading(here, there)]
            try:
                three.course(self.world, now, more)
            except RuleError:
                if not steps:
                    raise
                break
            steps = more
        return Step("travel", {"steps": steps})

    def hunt(self) -> Step:
        return Step("supply", {"favourable": self.policy.favourable})

    def night(self) -> Step:
        return Step("camp", {})

    def least_watches(self) -> float:
        now = Situation(Position(""), 0, Weather(), self.company)
        return 1 / three.allowance(self.world, now, self.world.grid.directions[0])

    def run(self, step: Step, now: Situation, dice: Dice) -> Outcome:
        if step.name == "camp":
            return three.stay(self.world, now, dice, "camp")
        outcome: Outcome = getattr(three, step.name)(self.world, now, dice, **step.params)
        return outcome

    def _pace(self, now: Situation, end: Cell) -> tuple[float, float]:
        start = now.position.cell
        best = three.step_cost(self.world, self.company, start, end) * self.least_watches()
        lost = three.lost_chance(self.world, now, start, end) / 6
        # A watch has one roll however many steps it holds, and losing the way ends it.
        return best, best / max(1 - lost, _LEAST_HEADWAY)

    def _danger(self, cell: Cell) -> float:
        def chance(action: str) -> float:
            events = odds(lambda dice: three.event(self.world, self.company, cell, action, dice))
            return events.get("encounter", 0)

        return chance("travel") + chance("camp") / (len(three.WATCHES) - 1)


def conduct_of(rules: Ruleset, world: World, company: Company, policy: Policy) -> Conduct:
    paces = world.config.paces if "move" in rules.commands else [Policy().pace]
    if policy.pace not in paces:
        raise RuleError(
            f"The {rules.name} rules have no pace “{policy.pace}” here.{hint(policy.pace, paces)}"
        )
    return (FourWatch if "move" in rules.commands else ThreeWatch)(world, company, policy)
