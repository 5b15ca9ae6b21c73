"""What can be done now, as data. A button is one `game.act` call."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from hexnb.grid import Cell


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
    needs: Literal["nothing", "destination", "steps", "words"] = "nothing"
    """Whether to ask first for a hex on the map or the GM's words, or to let more steps follow."""
    gm_rolls: tuple[str, ...] = ()
    """Rolls whose result the GM may pick, even when hexnb rolls the dice."""

    @property
    def available(self) -> bool:
        return self.refusal is None

    def changed(self, **fields: Any) -> "Action":
        """`dataclasses.replace`, in a fifth of the time. A list of offers needs dozens."""
        copy = object.__new__(Action)
        vars(copy).update(vars(self), **fields)
        return copy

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
    labels: tuple[str, ...] = ()
    """One for each value."""
