"""The bestiary, fights, loot and XP."""

from collections.abc import Iterable
from typing import Any

import pandas as pd

from hexnb.campaign.base import Base, as_texts
from hexnb.campaign.report import Report
from hexnb.frames.loot import loot
from hexnb.rules.encounter_wording import default_wording
from hexnb.rules.spoils import Spoils, spoils_of


class CreaturesAndLoot(Base):
    def add_creature(self, name: str, **details: Any) -> Report:
        """Add to the bestiary, with any columns: `add_creature("Wolf", hp="2d8", AC=13)`."""
        return self._act("add_creature", name=name, details=as_texts(details))

    def update_creature(self, creature: str, **details: Any) -> Report:
        """Change any of a creature's columns, or its `name`. A blank clears one."""
        return self._act("update_creature", creature=creature, details=as_texts(details))

    def remove_creature(self, creature: str) -> Report:
        """Take a creature out of the bestiary."""
        return self._act("remove_creature", creature=creature)

    def change_creature_hp(
        self, individual: int | Iterable[int], by: int | None = None, *, hp: int | None = None
    ) -> Report:
        """Hurt or heal the open encounter's creatures, by their numbers on the card, or set HP."""
        chosen = list(individual) if isinstance(individual, Iterable) else individual
        return self._act("change_creature_hp", individual=chosen, by=by, hp=hp)

    def update_encounter(self, **changes: Any) -> Report:
        """Change the open encounter's `surprise`, `distance`, `reaction` or `creatures`.

        `surprise` is party, creatures, both or neither. `creatures={"Wolf": 3}` says how many there
        are of a kind, which may be a new one.
        """
        return self._act("update_encounter", **changes)

    @property
    def default_wording(self) -> str:
        """What players could be told of the open encounter, to give `resolve` as `seen_as`."""
        now = self.journal.now
        return default_wording(now.prep.world, met) if (met := now.state.encounter) else ""

    @property
    def spoils(self) -> Spoils:
        """The `loot` and `xp` that the open encounter's creatures offer, to give `resolve`."""
        now = self.journal.now
        return spoils_of(now.prep.world, now.state, self.journal.seed)

    def add_loot(self, items: str, reason: str | None = None) -> Report:
        """Record loot: `"120 gp, 2d4 garnets, [treasure]"`. Players see it, and the reason."""
        return self._act("add_loot", items=items, reason=reason)

    def spend_loot(self, items: str, reason: str | None = None) -> Report:
        """Take loot out of the party's total."""
        return self._act("spend_loot", items=items, reason=reason)

    def award_xp(
        self, amount: int, reason: str | None = None, *, members: Iterable[str] | None = None
    ) -> Report:
        """Share XP equally among `members`: by default the PCs who are out, or last were."""
        named = [members] if isinstance(members, str) else members
        listed = list(named) if isinstance(named, Iterable) else named
        return self._act("award_xp", amount=amount, reason=reason, members=listed)

    @property
    def loot(self) -> pd.DataFrame:
        """The ledger of loot and XP."""
        return loot(self.journal)
