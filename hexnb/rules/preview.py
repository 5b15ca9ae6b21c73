"""Finds what an action would cost and risk, by playing it with dice on which nothing happens."""

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from hexnb.dice import D6, Ask, Dice
from hexnb.dice.base import Effect
from hexnb.errors import RuleError
from hexnb.rules.engine import Scope, Situation, Step, Surroundings, step
from hexnb.rules.engine import happenings as h
from hexnb.rules.engine.clock import run_dawn, start_watch
from hexnb.rules.engine.runner import Runner
from hexnb.rules.state import State
from hexnb.words import join
from hexnb.world import Ruleset, World


class Uneventful(Dice):
    """Every check misses, and every other roll is as high as it can be."""

    def __init__(self) -> None:
        self.chances: dict[str, str] = {}
        """For each check that can hit, by its name: `lost 1-in-6`."""

    def roll(
        self, ask: Ask, effect: Callable[[int], Effect], words: Callable[[int], str] | None = None
    ) -> Effect:
        faces = ask.dice.chances
        highest = effect(max(faces))
        if not isinstance(highest, bool):
            return highest
        hits = [face for face in faces if effect(face)]
        if words and hits:
            share = (
                f"{len(hits)}-in-6"
                if ask.dice == D6
                else f"{sum(map(faces.__getitem__, hits)):.0%}"
            )
            self.chances.setdefault(ask.name, f"{words(hits[0])} {share}")
        return False  # type: ignore[return-value]


class Preview(NamedTuple):
    happenings: tuple[h.Happening, ...]
    chances: dict[str, str]

    @property
    def spent(self) -> list[h.Spent]:
        return [each for each in self.happenings if isinstance(each, h.Spent)]

    def supplies(self, rules: Ruleset) -> str:
        """`5 rations and 3 wood; no fire`."""
        used = Counter[str]()
        for spent in self.spent:
            used.update(dict(zip(spent.sources, spent.used, strict=True)))
        amounts = join(rules.amount_of(n, supply) for supply, n in used.items() if n)
        lacks = join(dict.fromkeys(rules.lack_of(s.supply) for s in self.spent if s.short))
        return "; ".join(filter(None, (amounts, lacks)))

    def conditions(self) -> list[str]:
        """`+1 Fatigue`."""
        changes = (each for each in self.happenings if isinstance(each, h.ConditionChanged))
        gains = (f"+{c.by} {c.condition.capitalize()}" for c in changes if c.by and c.by > 0)
        return list(dict.fromkeys(gains))


def preview(land: Surroundings, now: Situation, action: Step) -> Preview:
    """Raises `RuleError` if the action is refused."""
    dice = Uneventful()
    return Preview(step(land, now, action, dice, dawn=False).happenings, dice.chances)


def nightly_needs(world: World, state: State) -> list[h.Spent]:
    """What a night here, and the dawn after it, would call for away from any haven."""
    rules, now = world.ruleset, Situation.of(state)
    land = Surroundings(world, state)
    land.features_at = lambda _: []  # type: ignore[assignment]
    run = Runner(land, now._replace(watch=len(rules.watches) - 1), Uneventful())
    camp = rules.action_for("night")
    run.action = camp.key if camp else ""
    start_watch(run, run.action)
    try:
        for stage in ("start", "main", "end"):
            run.run_stage(stage)
        run_dawn(run)
    except RuleError:
        return []  # The night itself will say what is wrong with its rules.
    return [each for each in run.happenings if isinstance(each, h.Spent)]


def nights_left(world: World, state: State) -> dict[str, int]:
    """How many nights each need can be met, under the name of its main supply."""
    wanted, sources = Counter[str](), dict[str, tuple[str, ...]]()
    for need in nightly_needs(world, state):
        row = world.ruleset.supplies.get(need.supply)
        if not (row and row.die):
            wanted[need.supply] += need.amount
            sources.setdefault(need.supply, need.sources)
    return {
        supply: sum(state.supplies.get(source, 0) for source in sources[supply]) // amount
        for supply, amount in wanted.items()
    }


def status_note(world: World, state: State) -> str:
    """The procedure's few words for the status strip, such as what rest can do today."""
    note = Scope(Surroundings(world, state), Situation.of(state)).value("setting.status")
    return str(note or "")
