"""What players propose from their phones, and the rolls that they make there."""

from typing import Any

import pandas as pd

from hexnb.campaign.base import Base
from hexnb.campaign.dispatch import perform_any
from hexnb.campaign.report import Report
from hexnb.dice import RollNeeded, Rolls
from hexnb.errors import RuleError
from hexnb.for_players.proposals import picked_choices, proposal_words, proposals
from hexnb.for_players.submission_index import SubmissionIndex
from hexnb.frame_building import frame_of
from hexnb.journal import Journal
from hexnb.players.submissions import Submitted
from hexnb.players.submissions.caller import Proposal
from hexnb.players.submissions.quartermaster import Purchase
from hexnb.rules import Action
from hexnb.rules.proposed_actions import ProposedActions
from hexnb.rules.route_entries import FOLLOW_ACTION
from hexnb.sharing.gm_decisions import decide
from hexnb.sharing.player_rolls import AskedRoll, ask_players

AnyProposal = Submitted[Proposal | Purchase]


def open_proposals(journal: Journal) -> list[AnyProposal]:
    return [each for each, outcome in proposals(journal, journal.now) if outcome == "open"]


def proposal_numbered(journal: Journal, number: int | None) -> AnyProposal:
    """Also one that its author has since changed or withdrawn. By default, the first that waits."""
    if number is None:
        if waiting := open_proposals(journal):
            return waiting[0]
        raise RuleError("No proposal is waiting.")
    found: Any = next((s for s in reversed(journal.submissions()) if s.number == number), None)
    if not (found and isinstance(found.content, Proposal | Purchase)):
        raise RuleError(f"There is no proposal {number!r}. `proposals` lists those that wait.")
    if SubmissionIndex.of(journal).outcome(found, journal) == "accepted":
        raise RuleError("That proposal has been accepted already.")
    return found  # type: ignore[no-any-return]


def proposed_action(journal: Journal, proposal: AnyProposal, chosen: dict[str, Any]) -> Action:
    """It is tried first, so that `RuleError` gives any refusal. Nothing is saved.

    `chosen` has the choices that aren't the Caller's, where they differ from the players' picks.
    """
    now, sent = journal.now, proposal.content
    if isinstance(sent, Proposal):
        if (sent.day, sent.watch) != (now.state.day, journal.rules.watches[now.state.watch]):
            raise RuleError(f"That was proposed for day {sent.day}, {sent.watch}, and has lapsed.")
        picked = {each.name: each.answer for each in picked_choices(journal, now) if each.picked_by}
        chosen = picked | chosen | sent.choices
    action = ProposedActions(now.prep, now.state, chosen).action_for(sent)
    first_watch = {"watches": 1} if action.name == FOLLOW_ACTION else {}
    perform_any(journal.turn(), action.name, {**action.params, **first_watch}, journal.seed)
    return action


class Proposals(Base):
    @property
    def proposals(self) -> pd.DataFrame:
        """The Caller's action or route, and any purchases, that wait for the GM, by number.

        `refusal` says why the rules wouldn't allow one. Players are never told that.
        """
        with self.journal.reading() as now:
            sent, choices = SubmissionIndex.of(self.journal), picked_choices(self.journal, now)
            rows = [
                (
                    *(each.number, each.author, proposal_words(now, each.content, choices)),
                    ", ".join(sent.seconds.get(each.content.id, ())),
                    self._refusal(each),
                )
                for each in open_proposals(self.journal)
            ]
        columns = dict.fromkeys(("author", "proposal", "seconded_by", "refusal"), "str")
        return frame_of(rows, {"number": "int64"} | columns, "number")

    def _refusal(self, proposal: AnyProposal) -> str:
        try:
            proposed_action(self.journal, proposal, {})
        except RuleError as refusal:
            return str(refusal)
        return ""

    @property
    def player_choices(self) -> dict[str, str]:
        """What players have picked on their phones, such as the forage."""
        choices = picked_choices(self.journal, self.journal.now)
        return {each.name: each.answer for each in choices if each.picked_by}

    def accept_proposal(
        self, number: int | None = None, *, rolls: Rolls | None = None, ask: bool = False
    ) -> Report:
        """Do one of `proposals` (the first), with `player_choices`, as an ordinary action.

        `rolls` and `ask` are as for `act`. After `undo`, the proposal waits again.
        """
        proposal = proposal_numbered(self.journal, number)
        action = proposed_action(self.journal, proposal, {})
        report = self.act(action.name, rolls=rolls, ask=ask, **action.params)
        decide(self.journal, proposal.number, "accepted")
        return report

    def decline_proposal(self, number: int | None = None) -> None:
        """Players are told that it was declined, and no reason."""
        decide(self.journal, proposal_numbered(self.journal, number).number, "declined")

    def ask_players(self, needed: RollNeeded) -> AskedRoll | None:
        """Ask on phones for the roll that `ask=True` stopped at. None if it is the GM's own.

        The result's `answer()` is None until a player has rolled, and then has their `total`, for
        the list in `rolls`. The question lapses when play moves on, or at `cancel()`.
        """
        if not isinstance(needed, RollNeeded):
            raise RuleError("Give the `RollNeeded` that an action raised with `ask=True`.")
        return ask_players(self.journal, needed.ask)
