"""What the Caller proposes, and what the others say to it."""

from collections.abc import Collection
from itertools import pairwise
from typing import TYPE_CHECKING, Annotated, Literal

from pydantic import Field

from hexnb.grid import distance
from hexnb.players.field_types import Number
from hexnb.players.label import Label
from hexnb.players.submissions.base import ShortText, Submission, SubmissionId, is_hex

if TYPE_CHECKING:
    from hexnb.players.view import PlayerView

MAX_ROUTE_HEXES = 200


class Proposal(Submission):
    """It names its watch, so that one from a phone that was out of touch can't arrive late."""

    role = "caller"
    day: Number
    watch: ShortText
    choices: dict[ShortText, ShortText] = Field(default_factory=dict, max_length=20)

    def _fits_now(self, view: "PlayerView", asked: Collection[str]) -> bool:
        own = {
            each.name: dict(each.answers)
            for each in view.phones.choices
            if each.name in asked and each.role == self.role
        }
        return (self.day, self.watch) == (view.day, view.watch) and all(
            answer in own.get(name, ()) for name, answer in self.choices.items()
        )


class ActionProposal(Proposal):
    kind: Literal["action"] = "action"
    action: ShortText
    direction: ShortText = ""
    """Blank goes on across a hex."""
    hexes: Annotated[int, Field(ge=1, le=MAX_ROUTE_HEXES)] | None = None
    """How far to travel. None is as far as the watch allows."""
    to: Label | None = None
    place: ShortText = ""

    @property
    def summary(self) -> str:
        parts = self.action, self.direction, self.to, self.place, *self.choices.values()
        return " ".join(filter(None, parts))

    def fits(self, view: "PlayerView") -> bool:
        action = view.phones.action(self.action)
        if not (action and self._fits_now(view, action.choices)):
            return False
        given = {name for name in ("direction", "hexes", "to", "place") if getattr(self, name)}
        heads = self.direction in view.phones.directions
        match action.target:
            case "direction":
                return not given or (given == {"direction"} and heads)
            case "steps":
                return given <= {"direction", "hexes"} and heads
            case "hex":
                return given == {"to"} and is_hex(view, self.to or "")
            case "place":
                return not given or (given == {"place"} and self.place in view.places_here)
        return not given


class RouteProposal(Proposal):
    kind: Literal["route"] = "route"
    hexes: Annotated[tuple[Label, ...], Field(min_length=2, max_length=MAX_ROUTE_HEXES)]
    """As players number them, beginning with the party's own."""

    @property
    def summary(self) -> str:
        return " ".join([*self.hexes, *self.choices.values()])

    def fits(self, view: "PlayerView") -> bool:
        asked = view.phones.route_choices
        return (
            asked is not None
            and self._fits_now(view, asked)
            and self.hexes[0] == view.hex
            and all(is_hex(view, label) for label in self.hexes)
            and all(distance(*pair) == 1 for pair in pairwise(map(view.grid.parse, self.hexes)))
        )


class Seconding(Submission):
    kind: Literal["second"] = "second"
    proposal: SubmissionId
    seconded: bool = True

    @property
    def summary(self) -> str:
        return "Seconded" if self.seconded else "No longer seconded"

    def allowed(self, player: str, view: "PlayerView") -> bool:
        shown = view.phones.open_proposal(self.proposal)
        return shown is not None and shown is view.phones.proposal and shown.author != player


class Withdrawal(Submission):
    """Takes back a proposed action, route or purchase."""

    kind: Literal["withdrawal"] = "withdrawal"
    proposal: SubmissionId

    @property
    def summary(self) -> str:
        return "Withdrawn"

    def allowed(self, player: str, view: "PlayerView") -> bool:
        shown = view.phones.open_proposal(self.proposal)
        return shown is not None and player in {shown.author, view.roles.get(shown.content.role)}
