"""Real dice on phones: the GM asks for a roll, and a player answers."""

from typing import TYPE_CHECKING, Literal

from hexnb.players.field_types import Number
from hexnb.players.submissions.base import Submission, SubmissionId

if TYPE_CHECKING:
    from hexnb.players.view import PlayerView


class RollRequest(Submission):
    """Players see all of it, so it has no threshold, modifier or table."""

    role = "gm"
    kind: Literal["roll request"] = "roll request"
    title: str
    dice: str
    lowest: int
    highest: int
    faces: tuple[int, ...] = ()
    """Every result, if there are few enough to tap."""
    player: str = ""
    """Blank is anyone."""


class RollResult(Submission):
    """What a roll that was asked of players came up, before any modifiers. Players see it all."""

    role = "gm"
    kind: Literal["roll result"] = "roll result"
    title: str
    dice: str
    face: int
    player: str = ""
    """Who answered. Blank is the GM."""
    seeded: bool = False
    """Whether it was left to hexnb."""

    @property
    def roller(self) -> str:
        """`rolled by Cy`."""
        if self.seeded:
            return f"{self.player or 'the GM'} let it roll"
        return f"rolled by {self.player}" if self.player else "given by the GM"


class RollAnswer(Submission):
    kind: Literal["roll"] = "roll"
    request: SubmissionId
    value: Number | None = None
    """None lets hexnb roll it."""

    @property
    def summary(self) -> str:
        return "Let it roll" if self.value is None else f"Rolled {self.value}"

    def allowed(self, player: str, view: "PlayerView") -> bool:
        asked = view.phones.roll
        if not (asked and asked.id == self.request and asked.player in {"", player}):
            return False
        return self.value is None or self.value in (
            asked.faces or range(asked.lowest, asked.highest + 1)
        )
