"""What can be done now, as data. A button is one `game.act` call."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from hexnb.grid import Cell
from hexnb.rules.state.replacing import replace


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
    subject: str = ""
    """Tells one prompt from another. It stays the same while the prompt waits."""

    @property
    def available(self) -> bool:
        return self.refusal is None

    def changed(self, **fields: Any) -> "Action":
        return replace(self, **fields)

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
