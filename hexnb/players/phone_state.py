"""The actions, proposals and rolls that phones show just now. None of it is in `state.json`."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, TypeAlias

from hexnb.players.public_record import PublicRecord

if TYPE_CHECKING:
    from hexnb.players.submissions.caller import Proposal
    from hexnb.players.submissions.quartermaster import Purchase
    from hexnb.players.submissions.rolls import RollRequest, RollResult

Target: TypeAlias = Literal["nothing", "direction", "steps", "hex", "place"]


@dataclass(frozen=True, slots=True)
class PublicChoice(PublicRecord):
    name: str
    label: str
    role: str
    answers: tuple[tuple[str, str], ...]
    """Each as it is sent, with its label. The first is the default."""
    standing: bool
    """Whether it holds from watch to watch, as the pace does."""
    answer: str = ""
    """The one that was last picked."""
    picked_by: str = ""
    """Blank for the GM, or if none was."""

    def label_of(self, answer: str) -> str:
        return dict(self.answers).get(answer, answer)


@dataclass(frozen=True, slots=True)
class PublicAction(PublicRecord):
    name: str
    label: str
    target: Target = "nothing"
    choices: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class ShownProposal:
    content: "Proposal | Purchase"
    author: str
    words: str
    seconds: tuple[str, ...] = ()
    declined: bool = False


@dataclass(frozen=True, slots=True)
class PhoneState:
    directions: tuple[str, ...] = ()
    actions: tuple[PublicAction, ...] = ()
    """Those that the party might take now, as far as it can know."""
    choices: tuple[PublicChoice, ...] = ()
    route_choices: tuple[str, ...] | None = None
    """What a route asks. None if no route can be proposed."""
    proposal: ShownProposal | None = None
    purchases: tuple[ShownProposal, ...] = ()
    roll: "RollRequest | None" = None
    map_corrected: bool = False
    """Whether the party has got its bearings in this watch or the last."""
    rolled: "tuple[RollResult, ...]" = ()
    """The players' rolls of this watch, or else of the last. The newest is last."""
    news: tuple[str, ...] = ()
    """A heading and then its lines. `LiveNews` adds this and `rolled`."""

    def action(self, name: str) -> PublicAction | None:
        return next((each for each in self.actions if each.name == name), None)

    def choice(self, name: str) -> PublicChoice | None:
        return next((each for each in self.choices if each.name == name), None)

    def open_proposal(self, id: str) -> ShownProposal | None:
        """The action, route or purchase with this id, if it still waits for the GM."""
        every = filter(None, (self.proposal, *self.purchases))
        return next((each for each in every if each.content.id == id and not each.declined), None)
