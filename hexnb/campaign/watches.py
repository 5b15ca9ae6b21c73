"""Shorthands for `act`, for the stock procedures' actions. Each also takes its action's choices."""

from collections.abc import Iterable, Mapping
from typing import Any

from pandas.api.types import is_list_like

from hexnb.campaign.base import Base
from hexnb.campaign.report import Report
from hexnb.dice import Rolls
from hexnb.errors import RuleError
from hexnb.rules.engine.movement import direction_to


class WatchActions(Base):
    def move(
        self, direction: str | None = None, *, rolls: Rolls | None = None, **choices: Any
    ) -> Report:
        """four-watch: spend a watch crossing a hex. Part-way across, the direction may be left out.

        Its choices are `pace`, and `forage`: `"wood"` (the default), `"rations"` or None.
        """
        return self.act("move", rolls=rolls, direction=direction, **choices)

    def turn_back(self, *, rolls: Rolls | None = None, **choices: Any) -> Report:
        """four-watch: undo one watch of progress across this hex. It takes `forage`."""
        return self.act("turn_back", rolls=rolls, **choices)

    def camp(
        self, *, rested: bool | None = None, rolls: Rolls | None = None, **choices: Any
    ) -> Report:
        """Stay in camp for a watch. Under three-watch, `rested=True` clears Fatigue."""
        return self._act("camp", rolls, rested=rested, **choices)

    def hunt(
        self, *, favourable: bool | None = None, rolls: Rolls | None = None, **choices: Any
    ) -> Report:
        """four-watch: hunt for rations."""
        return self._act("hunt", rolls, favourable=favourable, **choices)

    def explore(
        self,
        go_to: str | None = None,
        *,
        find: bool | str | None = None,
        chance: int | None = None,
        rolls: Rolls | None = None,
        **choices: Any,
    ) -> Report:
        """Find this hex's first hidden feature, or go to one that the party knows or has a clue to.

        Under four-watch, `find` names the feature to find, or is False to find nothing, and
        `chance` makes it an n-in-6 `search` roll.
        """
        return self._act("explore", rolls, go_to=go_to, find=find, chance=chance, **choices)

    def interact(
        self,
        at: str | None = None,
        *,
        rested: bool | None = None,
        rolls: Rolls | None = None,
        **choices: Any,
    ) -> Report:
        """Spend a watch on a place, with no roll. `at` and `rested` belong to three-watch."""
        return self._act("interact", rolls, at=at, rested=rested, **choices)

    def fast_travel(
        self, to: str | int, *, fire: str | None = None, rolls: Rolls | None = None, **choices: Any
    ) -> Report:
        """four-watch: follow roads through crossed hexes, in whole days, until an encounter."""
        return self._act("fast_travel", rolls, to=to, fire=fire, **choices)

    def resume(
        self, *, fire: str | None = None, rolls: Rolls | None = None, **choices: Any
    ) -> Report:
        """four-watch: go on with a journey that an encounter broke."""
        return self._act("resume", rolls, fire=fire, **choices)

    def night_camp(
        self, *, fire: str | None = None, rolls: Rolls | None = None, **choices: Any
    ) -> Report:
        """four-watch: pass the night.

        `fire` is `"any"` (wood, then torches), `"wood"` (spare the torches) or `"none"`.
        """
        return self._act("night_camp", rolls, fire=fire, **choices)

    def travel(
        self, *steps: str | int | Iterable[str | int], rolls: Rolls | None = None, **choices: Any
    ) -> Report:
        """Travel a distance, for a watch. Each step is a direction or an adjoining hex.

        The steps may also come as one list. Where travel crosses a hex at a time, give one step.
        """
        listed: Any = list(steps[0]) if len(steps) == 1 and is_list_like(steps[0]) else steps  # type: ignore[arg-type]
        if (row := self.rules.actions.get("travel")) and row.kind == "cross":
            if len(listed) > 1:
                raise RuleError("Under these rules, travel crosses one hex at a time.")
            heading = direction_to(self.world, self.state.cell, listed[0]) if listed else None
            return self._act("travel", rolls, **{"direction": heading} | choices)
        return self._act("travel", rolls, steps=listed, **choices)

    def supply(
        self, *, favourable: bool | None = None, rolls: Rolls | None = None, **choices: Any
    ) -> Report:
        """three-watch: hunt and forage."""
        return self._act("supply", rolls, favourable=favourable, **choices)

    def force_march(self, *, rolls: Rolls | None = None, **choices: Any) -> Report:
        """three-watch: rule that today is a forced march, so that tonight gives Fatigue."""
        return self._act("force_march", rolls, **choices)

    def resolve(
        self,
        outcome: str,
        *,
        damage: Mapping[str, int] | None = None,
        seen_as: str | None = None,
        loot: str | None = None,
        xp: int | None = None,
        rested: bool | None = None,
        rolls: Rolls | None = None,
        **choices: Any,
    ) -> Report:
        """End the open encounter as avoided, parleyed, fought, fled or omen.

        `seen_as` is all that players are told of what they met. They also see any `loot`, and the
        `xp`, which the PCs who are out share. Under three-watch, `rested` says whether the camp
        that it broke is still a full rest; by default that stays as it was.
        """
        return self._act(
            "resolve",
            rolls,
            outcome=outcome,
            damage=damage,
            seen_as=seen_as,
            loot=loot,
            xp=xp,
            rested=rested,
            **choices,
        )

    def answer(self, answer: str, *, rolls: Rolls | None = None) -> Report:
        """Answer the question that a rule has asked, by one of the labels in `prompts`."""
        return self._act("answer", rolls, answer=answer)
