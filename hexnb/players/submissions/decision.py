"""The GM's answer to something that a player sent."""

from typing import Literal, TypeAlias

from hexnb.players.submissions.base import Submission

Verdict: TypeAlias = Literal["accepted", "declined", "removed", "restored"]


class GmDecision(Submission):
    """It is stored among the submissions, so that their history only ever grows."""

    role = "gm"
    kind: Literal["decision"] = "decision"
    about: int
    """A submission's number."""
    outcome: Verdict
