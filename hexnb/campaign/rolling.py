"""Rolling dice and tables by hand."""

from hexnb.campaign.base import Base
from hexnb.commands.play.rolling import free_roll
from hexnb.dice import Rolls
from hexnb.rules import Entry, Turn
from hexnb.rules.events import FreeRoll
from hexnb.world.fields import as_text


class Rolling(Base):
    def roll(self, what: str, *, rolls: Rolls | None = None) -> FreeRoll:
        """Roll dice, such as `4d6kh3`, or on a table, such as `treasure` or `reaction+1`.

        The result has a `total` and a `text`. It is logged, and changes nothing else: undo passes
        over it, no other die shifts, and players never see it. `rolls` takes real dice: `dice`,
        or for a table, `table` and `amount`.
        """

        def roll(turn: Turn, earlier: int) -> Entry:
            return free_roll(turn, as_text(what), self.journal.seed, earlier, rolls)

        result = self.journal.record_roll(roll).facts[0].event
        assert isinstance(result, FreeRoll)
        return result
