"""Keeps the boxes beside the compass in step with what players pick, such as the forage."""

from collections.abc import Mapping
from typing import Any

from hexnb.for_players.submission_index import SubmissionIndex
from hexnb.journal import Journal
from hexnb.players.submissions import Submitted
from hexnb.players.submissions.quartermaster import ChoicePick
from hexnb.sharing.gm_decisions import new_submission_id, submit_as_gm
from hexnb.world.fields import as_text


def standing_picks(journal: Journal) -> dict[str, Submitted[ChoicePick]]:
    sent = SubmissionIndex.of(journal)
    return {name: pick for name, pick in sent.picks.items() if not sent.removed(pick)}


def overrule_picks(journal: Journal, changed: Mapping[str, Any]) -> None:
    """The GM's change to a box that a player has set is a pick too, so their phone shows it."""
    for name in standing_picks(journal).keys() & changed.keys():
        pick = ChoicePick(id=new_submission_id(), choice=name, answer=as_text(changed[name]))
        submit_as_gm(journal, pick)
