"""What players propose. It lies over the map, so it shows beside any tool and moves nothing."""

import json
from functools import partial
from typing import Any, NamedTuple

from hexnb.campaign.proposals import (
    AnyProposal,
    open_proposals,
    proposal_numbered,
    proposed_action,
)
from hexnb.errors import HexnbError
from hexnb.for_players.proposals import picked_choices, proposal_words
from hexnb.for_players.submission_index import SubmissionIndex
from hexnb.players.phone_state import PublicChoice
from hexnb.players.submissions.caller import Proposal
from hexnb.rules import Action
from hexnb.sharing.gm_decisions import decide
from hexnb.widgets.console.controls import WatchControls
from hexnb.widgets.console.panel import ConsolePanel
from hexnb.widgets.console.play_context import PlayContext
from hexnb.widgets.console.questions import Questions
from hexnb.widgets.console.real_dice import RealDice

_COLOUR = "#0b7285"
_LINE = "proposal"


class _ProposalCard(NamedTuple):
    number: int
    author: str
    words: str
    seconds: tuple[str, ...]
    action: Action | None
    refusal: str
    is_purchase: bool


class ProposalCards(ConsolePanel):
    def __init__(
        self, context: PlayContext, controls: WatchControls, questions: Questions, dice: RealDice
    ) -> None:
        super().__init__(context)
        self._controls, self._questions, self._dice = controls, questions, dice
        self.widget = self.page("hx-proposals", accept=self._accept, decline=self._decline)
        self._shown: list[int] = []
        self._drawn = False
        self._under_way: int | None = None
        """The accepted proposal whose action is waiting for a die or an answer."""

    def _accept(self, number: str, chosen: str) -> None:
        """The button carries all that it stood beside, whatever players have sent since."""
        journal, shown = self.game.journal, json.loads(chosen)
        proposal = proposal_numbered(journal, int(number))
        action = proposed_action(journal, proposal, shown)
        if isinstance(proposal.content, Proposal):
            self._questions.cancel()
            self._controls.set_choices(shown | proposal.content.choices)
        on_saved = partial(decide, journal, proposal.number, "accepted")
        self._questions.pursue(action, on_saved)
        if isinstance(proposal.content, Proposal):
            self._under_way = proposal.number
            self.refresh()

    def _decline(self, number: str) -> None:
        self.game.decline_proposal(int(number))

    def _card(self, proposal: AnyProposal, choices: tuple[PublicChoice, ...]) -> _ProposalCard:
        journal, sent, action, refusal = self.game.journal, proposal.content, None, ""
        try:
            action = proposed_action(journal, proposal, self.context.chosen)
        except HexnbError as error:
            refusal = str(error)
        return _ProposalCard(
            proposal.number,
            proposal.author,
            proposal_words(self.context.now, sent, choices),
            SubmissionIndex.of(journal).seconds.get(sent.id, ()),
            action,
            refusal,
            is_purchase=not isinstance(sent, Proposal),
        )

    def refresh(self) -> None:
        if not (self._dice.asking or self._questions.asking):
            self._under_way = None
        waiting = open_proposals(self.game.journal)
        if not (waiting or self._shown):
            return
        choices = picked_choices(self.game.journal, self.context.now)
        cards = [self._card(each, choices) for each in waiting]
        numbers = [card.number for card in cards]
        called = next((card.action for card in cards if not card.is_purchase), None)
        self._draw(called)
        values: dict[str, Any] = {
            "cards": cards,
            "chosen": json.dumps(self.context.chosen),
            "ends_journey": bool(called and self.state.journey and self._ends_journey(called)),
            "changed": numbers != self._shown,
            "under_way": self._under_way,
        }
        self._shown = numbers
        self.fill(self.widget, "proposals", **values)

    def _ends_journey(self, action: Action) -> bool:
        row = self.world.ruleset.actions.get(action.name)
        return not (row and row.kind in {"resume", "declare"})

    def _draw(self, action: Action | None) -> None:
        ahead = [cell for cell in action.route if cell != self.state.cell] if action else []
        if ahead and action:
            line = [self.state.cell, *action.route[action.route[0] == self.state.cell :]]
            self.context.map.highlight(_LINE, route=line, colour=_COLOUR)
        elif self._drawn:
            self.context.map.highlight(_LINE)
        self._drawn = bool(ahead)
