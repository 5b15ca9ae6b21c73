"""The clock: watches, dawn, seasons and weather. One dawn serves every way that a day can end."""

from hexnb.dice import Dice, Entry, Table, tell
from hexnb.rules import factions
from hexnb.rules.events import TimePassed, WeatherRolled
from hexnb.rules.phrases import stopped
from hexnb.rules.state import Weather
from hexnb.rules.turn import Turn
from hexnb.words import fold
from hexnb.world import World


def calendar(world: World, day: int) -> tuple[int, str, int]:
    """The year, the season and the day of that season."""
    return world.config.date(day)


def weather_table(world: World, day: int) -> Table:
    """M11: the season's table or the all-year one, the world's own before the stock ones."""
    name = fold(world.config.weather_table)
    names = [f"{name} {calendar(world, day)[1]}", name, "weather"]
    own = [each for each in names[:2] if each in world.own.tables]
    return next(found for each in own + names if (found := world.written_table(each))).table


def _weather(entry: Entry, text: str = "") -> Weather:
    return Weather(text, **entry.modifiers)


def next_weather(world: World, day: int, yesterday: Weather, dice: Dice) -> Weather:
    """The core of the dawn's roll: a day's modifiers, without its words."""
    return weather_table(world, day).roll(dice, "weather", _weather, modifier=yesterday.lean)


def roll_weather(turn: Turn) -> None:
    world, state = turn.world, turn.state
    told = tell(
        turn.dice,
        "weather",
        weather_table(world, state.day),
        lambda name: world.table_called(name, state.cell),
        modifier=state.weather.lean,
        retold=True,
    )
    weather = _weather(told.entry, told.text)
    effects = ", ".join(f"{k} {v:+}" for k, v in told.entry.modifiers.items() if k != "lean")
    turn.emit(
        WeatherRolled(weather, calendar(world, state.day)[1]),
        stopped(f"Day {state.day} dawns: {weather.text}{effects and f' ({effects})'}"),
    )


def dawn(turn: Turn) -> None:
    turn.emit(TimePassed(turn.state.day + 1, 0))
    roll_weather(turn)
    factions.advance(turn)


def tick(turn: Turn) -> None:
    """End the watch."""
    if turn.night:
        dawn(turn)
    else:
        turn.emit(TimePassed(turn.state.day, turn.state.watch + 1))
