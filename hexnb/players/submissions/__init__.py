"""All that a player can send to the GM. None of it acts on the campaign."""

from functools import cache
from typing import Annotated, TypeAlias

from pydantic import Field, TypeAdapter

from hexnb.players.submissions.base import MAX_SUBMISSION_BYTES, Submission, Submitted
from hexnb.players.submissions.caller import ActionProposal, RouteProposal, Seconding, Withdrawal
from hexnb.players.submissions.chronicler import ReportText, RumorMark
from hexnb.players.submissions.decision import GmDecision
from hexnb.players.submissions.mapper import MapSubmission
from hexnb.players.submissions.quartermaster import ChoicePick, Purchase
from hexnb.players.submissions.rolls import RollAnswer, RollRequest, RollResult
from hexnb.players.submissions.table_shown import TableShown

__all__ = ["MAX_SUBMISSION_BYTES", "Submission", "Submitted", "parse_submission"]

AnySubmission: TypeAlias = Annotated[
    GmDecision
    | MapSubmission
    | ReportText
    | RumorMark
    | ActionProposal
    | RouteProposal
    | Seconding
    | Withdrawal
    | ChoicePick
    | Purchase
    | RollRequest
    | RollAnswer
    | RollResult
    | TableShown,
    Field(discriminator="kind"),
]


@cache
def _adapter() -> TypeAdapter[Submission]:
    return TypeAdapter(AnySubmission)


def parse_submission(json: str | bytes) -> Submission:
    """Raises `ValueError` for anything else."""
    if len(json) > MAX_SUBMISSION_BYTES:
        raise ValueError("It is too long.")
    return _adapter().validate_json(json)
