"""Adds the GM's side to the players' submissions."""

import secrets

from hexnb.journal import Journal
from hexnb.players.submissions import Submission
from hexnb.players.submissions.decision import GmDecision, Verdict


def new_submission_id() -> str:
    return secrets.token_hex(12)


def submit_as_gm(journal: Journal, sent: Submission) -> None:
    journal.submit("", [sent], journal.now, journal.newest_entry)


def decide(journal: Journal, number: int, outcome: Verdict) -> None:
    """An acceptance holds while the newest entry does, which is the one that it made."""
    decision = GmDecision(id=new_submission_id(), about=number, outcome=outcome)
    submit_as_gm(journal, decision)
