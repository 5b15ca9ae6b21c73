"""The rest of a watch once its action is under way, and the dawn that ends a day."""

from hexnb.dice import Table, tell
from hexnb.rules.engine import happenings as h
from hexnb.rules.engine.runner import Runner
from hexnb.rules.engine.scope import Scope
from hexnb.rules.state import Unfinished, Weather
from hexnb.words import fold
from hexnb.world import World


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
    """The main rules, their encounters, the rules that wait for those to end, and the clock."""
    run.run_stage("main")
    run.meet()
    held = None
    if run.open:
        held = Unfinished(
            *(run.action, run.day, run.watch, run.moments, tuple(run.choices.items())),
            *(run.today, run.fought, run.weather, run.start, run.reason),
        )
    if run.listener:
        run.happen(h.WatchEnding(held))
    if not held:
        run.run_stage("end")
        run.meet()
        run.answer_unasked()
    tick(run)
    if run.watch == 0 and dawn:
        roll_weather(run)
        if not held:
            run_dawn(run)


def tick(run: Runner) -> None:
    if run.night:
        run.day, run.watch, run.today, run.fought = run.day + 1, 0, (), False
    else:
        run.watch += 1
    if run.listener:
        run.happen(h.TimePassed(run.day, run.watch))


def weather_table_name(world: World, day: int) -> str:
    """The season's table or the all-year one, the world's own before the procedure's."""
    name = fold(world.config.weather_table)
    names = [f"{name} {world.config.date(day).season}", name, "weather"]
    own = [each for each in names[:2] if each in world.own.tables]
    return next(each for each in own + names if each in world.ruleset.tables)


def weather_table(scope: Scope) -> Table:
    return scope.table(weather_table_name(scope.world, scope.day))


def roll_weather(run: Runner) -> None:
    run.stepping(run.position.cell, run.position.cell)
    table = weather_table(run)
    told = tell(run.dice, "weather", table, run.table, modifier=run.weather.lean, retold=True)
    run.weather = Weather(told.text, **told.entry.modifiers)
    run.happen(h.WeatherChanged(run.weather))
    was, run.reason = run.reason, "weather"
    run.follow(told)
    run.meet()
    run.reason = was


def run_dawn(run: Runner) -> None:
    if run.listener:
        run.happen(h.DawnRules(running=True))
    was = run.action, run.reason, run.choices
    run.action, run.reason, run.choices = "", "dawn", run.book.defaults
    run.run_moment("dawn")
    run.meet()
    run.answer_unasked()
    run.action, run.reason, run.choices = was
    if run.listener:
        run.happen(h.DawnRules(running=False))


def finish_held(run: Runner, held: Unfinished) -> None:
    """Run the rules that waited for a watch's encounters, as of that watch."""
    now = run.day, run.watch, run.today, run.fought, run.weather
    run.day, run.watch, run.today = held.day, held.watch, held.today
    run.fought, run.weather = held.fought, held.weather
    run.action, run.moments, run.reason = held.action, held.moments, held.reason
    run.choices = run.choices | {k: v for k, v in held.choices if k in run.choices}
    run.stepping(held.start or run.cell, run.cell)
    run.run_stage("end")
    run.meet()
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
    roll_weather(run)
    run.run_moment("dawn")
    run.only_counters = False
