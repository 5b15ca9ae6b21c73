"""The rest of a watch once its action is under way, and the dawn that ends a day."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from hexnb.dice import tell
from hexnb.rules.engine import happenings as h
from hexnb.rules.engine.runner import Runner
from hexnb.rules.engine.scope import limited_among
from hexnb.rules.state import Unfinished, Weather


def start_watch(run: Runner, *moments: str) -> None:
    run.new_watch()
    run.moments = (*moments, "watch", "night") if run.night else (*moments, "watch")
    if run.night:
        clear_lacks(run)


def clear_lacks(run: Runner) -> None:
    if run.lacks:
        run.lacks = ()
        run.happen(h.LacksCleared())


def finish_watch(run: Runner, *, dawn: bool) -> None:
    """The main rules, the end rules, the clock and any dawn.

    The clock and the weather go on at once. The rules wait for the GM to end any encounter and
    answer any question, so that play has the same order as a forecast.
    """
    run.run_stage("main")
    run.settle()
    if run.listener:
        run.happen(h.WatchEnding())
    if ended := not run.waiting:
        run.run_stage("end")
        run.settle()
    held = None
    if run.waiting:
        held = Unfinished(
            *(run.action, run.day, run.watch, run.moments, tuple(run.choices.items())),
            *(run.today, run.fought, run.weather, run.start, run.reason),
        )
    tick(run)
    dawns = dawn and run.watch == 0
    effects = roll_weather(run) if dawns else ()
    if held:
        run.happen(h.Held(held._replace(ended=ended, weather_effects=effects)))
    elif dawns:
        run_dawn(run, effects)


def tick(run: Runner) -> None:
    if run.night:
        run.day, run.watch, run.today, run.fought = run.day + 1, 0, (), False
    else:
        run.watch += 1
    if run.listener:
        run.happen(h.ClockAdvanced(run.day, run.watch))


def roll_weather(run: Runner) -> tuple[str, ...]:
    """Returns the effects of the entries rolled, for `run_dawn`."""
    run.stepping(run.position.cell, run.position.cell)
    table = run.table(run.rules.weather_table(run.rules.season(run.day)))
    told = tell(run.dice, "weather", table, run.table, modifier=run.weather.lean, retold=True)
    run.weather = Weather(told.text, **told.entry.modifiers)
    run.happen(h.WeatherChanged(run.weather))
    run.use_up(limited_among(told.entries))
    return tuple(entry.then for _, entry in told.entries if entry.then)


def run_dawn(run: Runner, weather_effects: Iterable[str] = ()) -> None:
    if run.listener:
        run.happen(h.DawnRules(running=True))
    was = run.action, run.reason, run.choices
    run.action, run.reason, run.choices = "", "weather", run.book.defaults
    for written in weather_effects:
        run.run_effects(written)
    run.reason = "dawn"
    run.run_moment("dawn")
    run.settle()
    run.action, run.reason, run.choices = was
    if run.listener:
        run.happen(h.DawnRules(running=False))


@contextmanager
def as_of(run: Runner, held: Unfinished) -> Iterator[None]:
    """Let formulas see a held watch as it was, although the clock has moved on."""
    now = run.day, run.watch, run.today, run.fought, run.weather
    run.day, run.watch, run.today = held.day, held.watch, held.today
    run.fought, run.weather = held.fought, held.weather
    run.action, run.moments, run.reason = held.action, held.moments, held.reason
    run.choices = run.choices | {k: v for k, v in held.choices if k in run.choices}
    run.stepping(held.start or run.cell, run.cell)
    yield
    run.day, run.watch, run.today, run.fought, run.weather = now
    run.stepping(run.cell, run.cell)


def pass_freely(run: Runner, watches: int, *, rest: bool) -> None:
    """Run the clock with no encounters or costs. With `rest`, each night has the downtime rules."""
    run.reason = "downtime"
    for _ in range(watches):
        run.new_watch()
        if run.night:
            clear_lacks(run)
            if rest:
                run.run_moment("downtime")
        tick(run)
        if run.watch == 0:
            free_dawn(run)
    run.meet()


def free_dawn(run: Runner) -> None:
    """The weather is rolled and counters are set, but nothing else befalls the party."""
    run.only_counters = True
    for written in roll_weather(run):
        run.run_effects(written)
    run.run_moment("dawn")
    run.only_counters = False
