"""The base of the console's own panels, with what their templates share."""

from functools import partial
from typing import Any

from hexnb.exports.gm_text import gm_text
from hexnb.rules import State
from hexnb.rules.believed_hexes import belief_shown, their_number
from hexnb.rules.shown import acquaintance_of
from hexnb.ui import kit
from hexnb.widgets.console.play_context import PlayContext
from hexnb.widgets.console_context import Panel
from hexnb.widgets.text_links import backlinks_in
from hexnb.world import World
from hexnb.world.creature_search import keyed_encounters
from hexnb.world.person_ties import people_at, people_in, people_of


class ConsolePanel(Panel):
    context: PlayContext

    def __init__(self, context: PlayContext) -> None:
        super().__init__(context)
        self.game = context.game

    @property
    def state(self) -> State:
        return self.context.now.state

    @property
    def world(self) -> World:
        return self.context.now.prep.world

    def page(self, *classes: str, **handlers: Any) -> kit.Page:
        """A page for the GM's text. A link can also do any action, with its data as arguments."""
        context = self.context
        return context.page(
            *classes,
            **handlers,
            select=context.follow_link,
            open_record=context.open_record,
            free_roll=context.roll,
            act=self._act_on_link,
        )

    def holder(self, role: str) -> str:
        """`Caller: Ana`, or nothing if no one holds the role."""
        players = {str(held): player for held, player in self.state.roles.items()}
        return f"{role.capitalize()}: {players[role]}" if role in players else ""

    def _act_on_link(self, action: str, **params: Any) -> None:
        self.context.act(action, **params)

    def fill(self, page: kit.Page, template: str, **values: Any) -> None:
        world = self.world
        page.fill(
            f"console/{template}",
            world=world,
            state=self.state,
            label=world.grid.label,
            belief=belief_shown(world, self.state),
            their_number=partial(their_number, world, self.state),
            prose=partial(gm_text, world),
            backlinks=partial(backlinks_in, self.game),
            keyed_encounters=partial(keyed_encounters, world),
            has_met=partial(acquaintance_of, world, self.state),
            people_in=partial(people_in, world),
            people_at=partial(people_at, world),
            people_of=partial(people_of, world),
            **values,
        )
