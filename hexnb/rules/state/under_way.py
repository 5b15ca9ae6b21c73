"""State that lasts a while: the day, a held watch, a journey, a site visit, factions, prompts."""

from typing import NamedTuple, TypeAlias

from hexnb.grid import Cell

Answer: TypeAlias = bool | int | str | tuple[str, ...]
"""The value of a choice. For a choice of members, their ids."""


class Weather(NamedTuple):
    text: str = ""
    travel: int = 0
    navigation: int = 0
    sight: int = 0
    lean: int = 0
    """Added to tomorrow's roll."""


class Today(NamedTuple):
    actions: tuple[str, ...] = ()
    fights: tuple[int, ...] = ()


class Question(NamedTuple):
    """What a rule asks the GM. Each answer has a label, and its effects as written."""

    text: str
    answers: tuple[tuple[str, str], ...]
    members: tuple[str, ...] | None = None
    """The ids of those whom it concerns, if not everyone."""


class Unfinished(NamedTuple):
    """A watch whose last rules wait for an encounter to end, or a question to be answered."""

    action: str
    day: int
    watch: int
    moments: tuple[str, ...]
    """What a rule has to be `on` to apply to it."""
    choices: tuple[tuple[str, Answer], ...]
    today: tuple[str, ...]
    fought: bool
    weather: Weather
    start: Cell = ""
    """The hex from which its last step was taken."""
    reason: str = ""
    rolled: tuple[str, ...] = ()
    """The names of the dice rolled in it so far."""
    ended: bool = False
    """Whether its end rules have run, so that only the dawn's can be left."""
    weather_effects: tuple[str, ...] = ()
    """Those of the weather that has since been rolled."""


class Journey(NamedTuple):
    route: tuple[Cell, ...]
    watches: int
    """Watches until it ends, nights included."""
    rolled: int = 0
    """Travel watches still covered by the last encounter roll."""
    action: str = ""
    meetings: tuple[tuple[int, str, Cell], ...] = ()
    """That roll's encounters: the travel watches left when each comes, its table and its hex."""


class SiteVisit(NamedTuple):
    feature: str
    inside: bool = True
    turns: int = 0
    minutes: int = 0
    light: int = 0
    """The turns that the torch has left."""
    torches: bool = True
    """False if the party has other light."""


class FactionState(NamedTuple):
    name: str
    cell: Cell | None
    days: int = 0
    step: int = 0
    """The place on its route that it last reached, or is making for."""
    progress: int = 0


class Reminder(NamedTuple):
    """An event, or a faction's full clock, that waits for the GM."""

    name: str
    first: int
    last: int
    times: int
    until: int = 0
    """The day to which it is put off."""
