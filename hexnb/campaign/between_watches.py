"""The campaign between watches: downtime, sessions, expeditions, roles and rumors."""

from collections.abc import Mapping, Sequence

from hexnb.campaign.base import Base
from hexnb.campaign.report import Report
from hexnb.dice import Rolls


class BetweenWatches(Base):
    def downtime(self, days: int, *, heal: bool = False, rolls: Rolls | None = None) -> Report:
        """Pass whole days in one step. With `heal`, each is a day's rest for the whole roster."""
        return self._act("downtime", rolls, days=days, heal=heal)

    def start_session(self) -> Report:
        """Begin a game session. Its number is a column in the frames."""
        return self._act("start_session")

    def end_session(self) -> Report:
        """End the game session, after which roles may change."""
        return self._act("end_session")

    def start_expedition(
        self,
        members: Sequence[str] | None = None,
        *,
        start: str | int | None = None,
        supplies: Mapping[str, int] | None = None,
        name: str | None = None,
    ) -> Report:
        """Say who goes, from where and with what. Whatever isn't said stays as it is."""
        return self._act(
            "start_expedition", members=members, start=start, supplies=supplies, name=name
        )

    def end_expedition(self) -> Report:
        """Send everyone home. The map stays shared."""
        return self._act("end_expedition")

    def assign_roles(self, **roles: str) -> Report:
        """Name the player who is `caller`, `mapper`, `quartermaster` or `chronicler`."""
        return self._act("assign_roles", roles=roles)

    def rotate_roles(self) -> Report:
        """Pass each role to the next player, between expeditions."""
        return self._act("rotate_roles")

    def hear_rumor(
        self,
        text: str,
        *,
        truth: bool | str | None = None,
        hex: str | int | None = None,
        source: str | None = None,
        pin: bool | None = None,
    ) -> Report:
        """The party hears a new rumor, or one of the world's, by id or text.

        `truth` and `hex` stay the GM's secret, unless `pin=True` puts the hex on the players' map.
        """
        return self._act("hear_rumor", text=text, truth=truth, hex=hex, source=source, pin=pin)

    def deal_rumor(self, *, source: str | None = None, rolls: Rolls | None = None) -> Report:
        """The party hears one of the world's unheard rumors, at random."""
        return self._act("deal_rumor", rolls, source=source)

    def mark_rumor(self, rumor: str, status: str) -> Report:
        """Mark a rumor pending, confirmed, false or stale. Give its id, or some of its words."""
        return self._act("mark_rumor", rumor=rumor, status=status)

    def pin_rumor(self, rumor: str, hex: str | int | None) -> Report:
        """Pin a rumor on the players' map, fog or not. None takes the pin out."""
        return self.act("pin_rumor", rumor=rumor, hex=hex)
