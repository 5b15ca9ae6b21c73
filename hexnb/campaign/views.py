"""How the campaign stands, and what has happened in it."""

from typing import Any

import pandas as pd
from pandas.api.types import is_list_like

from hexnb import frames
from hexnb.campaign.base import Base
from hexnb.for_players.chronicle import with_player_marks
from hexnb.rules import Action, Encounter, Option
from hexnb.rules.believed_hexes import players_cell
from hexnb.rules.offers import Offers
from hexnb.rules.options import options
from hexnb.rules.prompts import prompts
from hexnb.rules.upkeep import nights_left


class Views(Base):
    @property
    def revision(self) -> int:
        """Goes up with every change, undo and redo."""
        return self.journal.now.revision

    @property
    def day(self) -> int:
        return self.state.day

    @property
    def watch(self) -> str:
        """The watch about to be played."""
        now = self.journal.now
        return now.prep.world.ruleset.watches[now.state.watch]

    @property
    def hex(self) -> str:
        """The party's hex."""
        now = self.journal.now
        return now.prep.world.grid.label(now.state.cell)

    @property
    def season(self) -> str:
        return self.world.ruleset.season(self.day)

    @property
    def supplies(self) -> dict[str, int]:
        return self.world.ruleset.carried(self.state.supplies)

    @property
    def nights_left(self) -> dict[str, int]:
        """How many nights each need can be met, under the name of its main supply."""
        return nights_left(self.world, self.state)

    @property
    def open_encounter(self) -> Encounter | None:
        return self.state.encounter

    @property
    def astray(self) -> bool:
        return self.state.astray is not None

    @property
    def believed_hex(self) -> str:
        """Where the players' map has the party. It differs from `hex` only while it is astray."""
        _, prep, state = self.journal.now
        return prep.world.grid.label(players_cell(prep.world, state))

    @property
    def roles(self) -> dict[str, str]:
        """Each role that is held, with its player."""
        return {str(role): player for role, player in self.state.roles.items()}

    @property
    def actions(self) -> list[Action]:
        """Every watch action, with its cost or why it is refused."""
        return self.actions_with()

    @property
    def options(self) -> list[Option]:
        """The standing choices that `actions_with` takes, such as the pace."""
        now = self.journal.now
        return options(now.prep.world, now.state)

    def _offers(self, chosen: dict[str, Any]) -> Offers:
        now = self.journal.now
        steps = chosen.get("steps")
        listed = steps if is_list_like(steps) else [] if steps is None else [steps]
        chosen["steps"] = [now.prep.world.grid.direction(str(step)) for step in listed]  # type: ignore[union-attr]
        return Offers(now.prep.world, now.state, chosen)

    def actions_with(self, **chosen: Any) -> list[Action]:
        """`actions`, for other `options` such as `pace`, or after some compass `steps`."""
        return self._offers(chosen).all()

    def journey_to(self, hex: str | int, action: str | None = None, **chosen: Any) -> Action:
        """The one action that goes to a hex, with its route and cost, or why none can.

        Where the procedure has several that take a destination, `action` picks one.
        """
        return self._offers(chosen).journey_to(self.world.cell(hex), action)

    @property
    def reach(self) -> list[str]:
        """The hexes that `journey_to` can reach."""
        return sorted(map(self.world.grid.label, self._offers({}).reach()))

    @property
    def prompts(self) -> list[Action]:
        """What the GM might settle: a rule's question, a rumor, or a feature on offer."""
        return prompts(self.world, with_player_marks(self.journal, self.state))

    @property
    def resources(self) -> pd.DataFrame:
        """The ledger of supplies."""
        return frames.resources(self.journal)

    @property
    def encounters(self) -> pd.DataFrame:
        """Every encounter, by its number."""
        return frames.encounters(self.journal, self.world)

    @property
    def rumors(self) -> pd.DataFrame:
        """The rumors that the party has heard, by id. A status is the newest mark, anyone's."""
        with self.journal.reading() as now:
            marked = with_player_marks(self.journal, now.state)
            return frames.rumors(self.journal, now.prep.world, marked)

    @property
    def party(self) -> pd.DataFrame:
        """The roster, by name."""
        return frames.party(self.rules, self.state)

    @property
    def features(self) -> pd.DataFrame:
        """Every feature, with whether the party knows it."""
        return frames.features(self.world, self.state)

    @property
    def log(self) -> pd.DataFrame:
        """Every entry of play and prep, and each watch of a route that was followed."""
        return frames.log(self.journal, self.world)

    @property
    def rolls(self) -> pd.DataFrame:
        """Every die."""
        return frames.rolls(self.journal)

    @property
    def weather(self) -> pd.DataFrame:
        """Each day's weather. Today's is the last row."""
        return frames.weather(self.journal)

    @property
    def factions(self) -> pd.DataFrame:
        """Each faction's hex and clock, day by day."""
        return frames.factions(self.journal, self.world)
