"""`playtest`: checks its arguments, and shares the runs among any workers."""

from collections.abc import Iterable
from concurrent.futures import Executor
from dataclasses import replace
from numbers import Integral
from pathlib import Path
from typing import Any

from hexnb.analysis import Policy
from hexnb.analysis.decisions import travel_action
from hexnb.analysis.executors import in_batches
from hexnb.analysis.policy import HUNT_BELOW
from hexnb.campaign import Campaign
from hexnb.errors import RuleError, WorldError
from hexnb.experiments.procedures import ProcedureLike
from hexnb.formats.procedures import procedure_from
from hexnb.formats.reading import read_world
from hexnb.paths import as_path
from hexnb.playtesting.habits import HABITS
from hexnb.playtesting.playtest_plan import PlaytestPlan, begun
from hexnb.playtesting.result import Playtest
from hexnb.progress import Progress, reporting
from hexnb.rules import State
from hexnb.words import fold, hint
from hexnb.world import World, under

MAX_DAYS = 3650
MAX_RUNS = 10_000


def playtest(
    source: World | Campaign | str | Path,
    days: int = 60,
    n: int = 30,
    *,
    seed: int = 0,
    habits: str | Iterable[str] | None = None,
    rules: ProcedureLike | None = None,
    start: str | int | None = None,
    executor: Executor | None = None,
    progress: Progress = True,
    **policy: Any,
) -> Playtest:
    """Have `n` parties each play a campaign of so many days, knowing only what players know.

    `source` is a world, a campaign that lends its world, or the path of either. The runs take the
    `habits` in turn: "rumors", "explore" and "roads". `policy` has the procedure's choices, such
    as `forage="rations"`, and `hunt_below`. The result is the same on any executor.
    `progress` may be a function of `(done, total)` days, which can raise to cancel.
    """
    days, n = _count("days", days, MAX_DAYS), _count("n", n, MAX_RUNS)
    if isinstance(seed, bool) or not isinstance(seed, Integral):
        raise RuleError(f"The seed must be a whole number, not {seed!r}.")
    world = _world_of(source)
    world = world if rules is None else under(world, procedure_from(rules))
    state = begun(world, 0, start).state
    plan = PlaytestPlan(
        world, days, int(seed), _habits(habits), start, _policy(world, state, policy)
    )
    with reporting(progress, n * days, "day") as advance:
        if executor is None:
            return Playtest(plan, plan.play_runs(range(n), advance))
        # A map's picture can be tens of megabytes, and no run depends on it.
        work = plan._replace(world=replace(world, images={})).play_runs
        return Playtest(plan, in_batches(work, range(n), executor, lambda k: advance(k * days)))


def _count(name: str, value: object, most: int) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or not 1 <= int(value) <= most:
        raise RuleError(f"`{name}` must be a whole number from 1 to {most:,}, not {value!r}.")
    return int(value)


def _world_of(source: object) -> World:
    if isinstance(source, World):
        return source
    if isinstance(source, Campaign):
        return source.world
    if not isinstance(source, str | Path):
        raise WorldError(f"Give a world, a campaign or a path, not {type(source).__name__}.")
    if as_path(source).suffix.lower() != ".hexnb":
        return read_world(source)
    with Campaign.open(source, read_only=True) as game:
        return game.world


def _habits(given: str | Iterable[str] | None) -> tuple[str, ...]:
    if given is None:
        return HABITS
    several = isinstance(given, Iterable) and not isinstance(given, str)
    # A set has no order of its own, and the same call must give the same runs.
    listed = sorted(map(str, given)) if isinstance(given, set | frozenset) else given
    names = tuple(fold(str(name)) for name in (listed if several else [given]))
    for name in names or [""]:
        if name not in HABITS:
            raise RuleError(f"There is no habit “{name[:60]}”.{hint(name, HABITS)}")
    return names


def _policy(world: World, state: State, given: dict[str, Any]) -> Policy:
    rules = world.ruleset
    if not any(member.kind == "pc" for member in state.out):
        raise WorldError("No PC is out, so no party can play. Mend the party sheet's `status`.")
    travel_action(rules)
    policy = Policy.of(world, state, given)
    # The parties choose their own ways, so what describes one trip has no meaning here.
    for name in sorted((given.keys() & Policy.names(rules)) - {HUNT_BELOW, *policy.answers}):
        raise RuleError(f"A playtest takes no “{name}”. Its parties choose their own trips.")
    return policy
