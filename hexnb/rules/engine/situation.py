"""What a step takes and gives. All of it can be hashed, so that analysis can merge like cases."""

from typing import Any, NamedTuple

from hexnb.rules.engine.happenings import Happening
from hexnb.rules.state import Counts, Journey, Member, Position, State, Weather


class Step(NamedTuple):
    """An ordinary action: `game.act(step.name, **step.params)`."""

    name: str
    params: dict[str, Any]


class Situation(NamedTuple):
    """All that a rule can read or change."""

    position: Position
    day: int
    watch: int
    weather: Weather
    party: tuple[Member, ...]
    """Those who are out."""
    means: str
    encumbered: bool
    supplies: Counts = ()
    lacks: tuple[str, ...] = ()
    counters: Counts = ()
    used: Counts = ()
    """How often each table entry with limited uses has come up."""
    delay: int = 0
    today: tuple[str, ...] = ()
    """The actions taken so far today."""
    fought: bool = False
    site: str | None = None
    journey: Journey | None = None
    found: frozenset[str] = frozenset()
    """Features that the party has found since the state in its `Surroundings`."""

    @classmethod
    def of(cls, state: State) -> "Situation":
        return cls(
            state.position,
            state.day,
            state.watch,
            state.weather,
            state.out,
            state.means,
            state.encumbered,
            tuple(state.supplies.items()),
            state.lacks,
            tuple(state.counters.items()),
            tuple(state.used.items()),
            state.delay,
            state.today.actions,
            bool(state.today.fights),
            state.site,
            state.journey,
        )

    @classmethod
    def at_encounter(cls, state: State) -> "Situation":
        """As `of`, but in the watch of any open encounter, from which the clock has moved on."""
        now, held = cls.of(state), state.encounter and state.unfinished
        return now._replace(day=held.day, watch=held.watch, weather=held.weather) if held else now


class Outcome(NamedTuple):
    situation: Situation
    happenings: tuple[Happening, ...]
