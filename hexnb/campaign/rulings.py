"""The GM's last word. Each ruling is a journal entry, and can be undone."""

from collections.abc import Mapping
from typing import Any

from hexnb.campaign.base import Base
from hexnb.campaign.report import Report
from hexnb.dice import Rolls
from hexnb.errors import RuleError


class Rulings(Base):
    def place(self, hex: str | int) -> Report:
        """Put the party in a hex, which counts as crossed. No time passes."""
        return self._act("place", hex=hex)

    def give_bearings(self) -> Report:
        """Tell a party that is astray where it is."""
        return self._act("give_bearings")

    def pass_time(self, watches: int = 0, *, days: int = 0, rolls: Rolls | None = None) -> Report:
        """Move the clock on, with no encounters or costs."""
        return self._act("pass_time", rolls, watches=watches, days=days)

    def change_supplies(
        self,
        changes: Mapping[str, int] | None = None,
        *,
        reason: str | None = None,
        **amounts: int,
    ) -> Report:
        """Add or take any consumable: `change_supplies(rations=10, rope=-1, reason="market")`.

        Players see the reason in their ledger.
        """
        if changes is not None and not hasattr(changes, "keys"):
            raise RuleError("Give each supply by name, as in change_supplies(rations=10).")
        given = {} if changes is None else changes
        return self._act("change_supplies", changes={**given, **amounts}, reason=reason)

    def change_hp(self, member: str, by: int) -> Report:
        """Heal or hurt a member. HP stops at 0 and at the maximum."""
        return self._act("change_hp", member=member, by=by)

    def add_member(self, name: str, **details: Any) -> Report:
        """Add to the roster, with any of `kind`, `hp`, `max_hp`, `player`, `status`, `traits`."""
        return self._act("add_member", name=name, **details)

    def update_member(self, member: str, **details: Any) -> Report:
        """Change what `add_member` takes, or `name` or `fatigue`. Only this declares death.

        Any other name is a roster column, such as `level=3`, and is added if it is new. A blank
        clears a value. `columns={"Class": "Ranger"}` takes the names that Python can't.
        """
        return self._act("update_member", member=member, **details)

    def remove_member(self, member: str) -> Report:
        """Strike someone from the roster."""
        return self._act("remove_member", member=member)

    def set_travel(self, means: str | None = None, *, encumbered: bool | None = None) -> Report:
        """Set the means of travel (foot, horse, cart, boat, flying), or encumbrance."""
        return self._act("set_travel", means=means, encumbered=encumbered)

    def reveal_hex(self, hex: str | int, radius: int = 0, *, features: bool = False) -> Report:
        """Show the party a hex and all within `radius`; with `features`, their overt ones too."""
        return self._act("reveal_hex", hex=hex, radius=radius, features=features)

    def hide_hex(self, hex: str | int, radius: int = 0) -> Report:
        """Put hexes, and the features in them, back in the fog until they are seen again."""
        return self._act("hide_hex", hex=hex, radius=radius)

    def reveal_feature(self, feature: str) -> Report:
        """Make any feature known, secret or not."""
        return self._act("reveal_feature", feature=feature)

    def hide_feature(self, feature: str) -> Report:
        """Make a feature unknown. Sight alone won't show it again."""
        return self._act("hide_feature", feature=feature)

    def name_feature(self, feature: str) -> Report:
        """Give players a feature's true name in place of its `seen_as`."""
        return self._act("name_feature", feature=feature)

    def grant_clue(self, feature: str) -> Report:
        """Let the party go to a feature that it hasn't found."""
        return self._act("grant_clue", feature=feature)

    def accept_feature(self, name: str | None = None, notes: str | None = None) -> Report:
        """Add the minor feature that three-watch has offered, under its own name or another."""
        return self._act("accept_feature", name=name, notes=notes)

    def decline_feature(self) -> Report:
        """Leave out the feature on offer."""
        return self._act("decline_feature")

    def force_encounter(
        self, result: str | None = None, *, table: str | None = None, rolls: Rolls | None = None
    ) -> Report:
        """Open an encounter: in your own words, from a table, or else from the region's."""
        return self._act("force_encounter", rolls, result=result, table=table)

    def reroll_encounter(self, *, rolls: Rolls | None = None) -> Report:
        """Roll the open encounter again, with new dice."""
        return self._act("reroll_encounter", rolls)

    def dismiss_encounter(self, *, rolls: Rolls | None = None) -> Report:
        """Rule that the open encounter never happened. Players aren't told of it."""
        return self._act("dismiss_encounter", rolls)

    def correct_encounter(self, encounter: int, **changes: Any) -> Report:
        """Change an ended encounter's record, by its index in `encounters`.

        Takes `outcome`, `result`, `number`, `distance`, `reaction`, `surprise` and `seen_as`.
        """
        return self._act("correct_encounter", encounter=encounter, **changes)

    def set_faction(
        self, name: str, *, hex: str | int | None = None, progress: int | None = None
    ) -> Report:
        """Move a faction, or set its clock."""
        return self._act("set_faction", name=name, hex=hex, progress=progress)
