"""What a ruleset provides. Campaigns, widgets and analysis know rulesets only through this."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypeAlias

from hexnb.dice import Notation
from hexnb.grid import Cell
from hexnb.rules.state import State, Unfinished
from hexnb.world import Terrain, World

if TYPE_CHECKING:
    from hexnb.rules.turn import Turn

Command: TypeAlias = Callable[..., None]
"""Takes a `Turn` and the caller's arguments."""
Chosen: TypeAlias = Mapping[str, Any]
"""The value of each `Option`, and any `steps` picked so far on the compass."""


@dataclass(frozen=True)
class Action:
    """Something that could be done now: `game.act(action.name, **action.params)`."""

    name: str
    label: str
    params: Mapping[str, Any] = field(default_factory=dict)
    cost: str = ""
    risk: str = ""
    refusal: str | None = None
    """Why it can't be done now, or None if it can."""
    direction: str | None = None
    """Its place on the compass, if it has one."""
    route: tuple[Cell, ...] = ()
    question: str = ""
    choices: tuple["Action", ...] = ()
    """Ways to do it, among which the GM should pick in answer to `question`."""
    needs: Literal["nothing", "destination", "steps"] = "nothing"
    """Whether to ask for a hex on the map first, or to let more compass steps follow."""
    gm_rolls: tuple[str, ...] = ()
    """Rolls whose result the GM may pick, even when hexnb rolls the dice."""

    @property
    def available(self) -> bool:
        return self.refusal is None

    def __repr__(self) -> str:
        call = ", ".join([repr(self.name), *(f"{k}={v!r}" for k, v in self.params.items())])
        about = f"not now: {self.refusal}" if self.refusal else f"{self.cost} {self.risk}".strip()
        return f"<{self.label}: act({call}){f' — {about}' if about else ''}>"


class Option(NamedTuple):
    """A standing choice that sits beside the actions. Its first value is the default."""

    name: str
    label: str
    values: tuple[Any, ...]
    role: str = "caller"


@dataclass(frozen=True)
class Ruleset:
    name: str
    watches: tuple[str, ...]
    """The watches of a day. The last is the night."""
    commands: Mapping[str, Command]
    rolls: Mapping[str, Notation | None]
    """Its own rolls' names, with their dice where those never vary."""
    fire: bool
    """Whether a night needs a fire."""
    fatigue: bool
    """Whether it gives Fatigue."""
    terrain_sight: Callable[[World, Terrain], int]
    finish: Callable[["Turn", Unfinished, str], None]
    """The last steps of a watch, given how its encounter ended, or `""` if there was none."""
    options: Callable[[World], Sequence[Option]]
    actions: Callable[["Turn", Chosen], Sequence[Action]]
    journey_to: Callable[["Turn", Cell, Chosen], Action]
    """The action that takes the party to a hex picked on the map."""
    reach: Callable[[World, State], Collection[Cell]]
    """The hexes that such an action can reach."""
    rest_note: Callable[[World, State], str]
    """A few words on what rest can do today."""

    def is_night(self, watch: int) -> bool:
        return watch == len(self.watches) - 1
