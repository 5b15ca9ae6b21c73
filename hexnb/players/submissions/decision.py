"""The GM's answer to something that a player sent."""

from typing import Literal, TypeAlias

from hexnb.players.submissions.base import Submission

Outcome: TypeAlias = Literal["accepted", "declined", "removed", "restored"]


class GmDecision(Submission):
    """It is stored among the submissions, so that their history only ever grows."""

    role = "gm"
    kind: Literal["decision"] = "decision"
    about: int
    """A submission's number."""
    outcome: Outcome


class ProposalUnderWay(Submission):
    """The GM has accepted a proposal, and its action is waiting for real dice."""

    role = "gm"
    kind: Literal["under way"] = "under way"
    about: int | None
    """The proposal's number. None once the dice are no longer being asked for."""
