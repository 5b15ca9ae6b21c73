"""M11: the weathers that a trip can meet, and how one follows another."""

from functools import partial

import numpy as np

from hexnb.analysis.survey import Floats
from hexnb.dice import odds
from hexnb.rules import State, Weather, days
from hexnb.world import World


def felt(weather: Weather) -> Weather:
    """What a weather does to today's travel."""
    return weather._replace(text="", lean=0)


def skies(world: World, state: State) -> tuple[list[Weather], dict[str, Floats]]:
    """Each weather, today's first, and for each season the chance that one leads to another.

    Where no weather differs from today's in anything that the party feels, there is only one.
    """
    config = world.config
    dawns = [state.day + 1 + n * config.season_days for n in range(len(config.seasons))]
    seasons = {days.calendar(world, day)[1]: day for day in dawns}
    weathers = [state.weather._replace(text="")]
    follows: dict[tuple[str, Weather], dict[Weather, float]] = {}
    for weather in weathers:
        for season, day in seasons.items():
            follows[season, weather] = odds(partial(days.next_weather, world, day, weather))
            weathers += [new for new in follows[season, weather] if new not in weathers]
    if len(set(map(felt, weathers))) == 1:
        return weathers[:1], {}
    return weathers, {
        season: np.array([[follows[season, a].get(b, 0.0) for b in weathers] for a in weathers])
        for season in seasons
    }
