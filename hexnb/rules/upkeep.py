"""How long the party's supplies will last, and the rules' own note on how it stands."""

from collections import Counter
from typing import NamedTuple

from hexnb.errors import RuleError
from hexnb.rules.engine import Scope, Situation
from hexnb.rules.engine import happenings as h
from hexnb.rules.engine.clock import run_dawn, start_watch
from hexnb.rules.engine.runner import Runner
from hexnb.rules.preview import Uneventful, preview_surroundings
from hexnb.rules.state import State
from hexnb.rules.supplies import is_die
from hexnb.usage_dice import amount_text
from hexnb.world import World


class SupplyLevel(NamedTuple):
    """One supply, as the party has it now."""

    name: str
    amount: int
    die: bool
    """Whether the amount is the size of a usage die."""
    nights: int | None
    """How many nights it will last, if a night calls for it."""
    fallbacks: tuple[str, ...]
    """Other supplies that stand in for it, and are counted in `nights`."""

    @property
    def shown(self) -> str:
        return amount_text(self.amount, self.die)


def nightly_needs(world: World, state: State) -> list[h.Spent]:
    """What a night here, and the dawn after it, would call for away from any haven."""
    rules, now = world.ruleset, Situation.of(state)
    land = preview_surroundings(world, state)
    land.features_at = lambda _: []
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


def supply_levels(world: World, state: State) -> list[SupplyLevel]:
    """What the party carries, and anything else that a night calls for."""
    wanted, sources = Counter[str](), dict[str, tuple[str, ...]]()
    for need in nightly_needs(world, state):
        wanted[need.supply] += need.amount
        sources.setdefault(need.supply, need.sources)
    rules, found = world.ruleset, []
    amounts = rules.carried(state.supplies)
    carried = {name: n for name, n in amounts.items() if n and not is_die(rules, name)}
    for name in dict.fromkeys([*amounts, *wanted]):
        die, drawn = is_die(rules, name), [s for s in sources.get(name, ()) if s in carried]
        nights = (
            sum(carried[s] for s in drawn) // wanted[name] if name in wanted and not die else None
        )
        fallbacks = tuple(source for source in drawn if source != name)
        found.append(SupplyLevel(name, amounts.get(name, 0), die, nights, fallbacks))
    return found


def nights_left(world: World, state: State) -> dict[str, int]:
    """How many nights each need can be met, under the name of its main supply."""
    return {
        each.name: each.nights for each in supply_levels(world, state) if each.nights is not None
    }


def status_note(world: World, state: State) -> str:
    """The procedure's few words for the status strip, such as what rest can do today."""
    note = Scope.of(world, state).value("setting.status")
    return str(note or "")
