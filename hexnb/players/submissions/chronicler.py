"""What the Chronicler sends."""

from typing import TYPE_CHECKING, Literal

from hexnb.players.field_types import Number
from hexnb.players.submissions.base import LongText, ShortText, Submission

if TYPE_CHECKING:
    from hexnb.players.view import PlayerView


class ReportText(Submission):
    """It replaces its author's earlier report on that expedition. Empty text removes that."""

    role = "chronicler"
    kind: Literal["report"] = "report"
    expedition: Number
    text: LongText

    def fits(self, view: "PlayerView") -> bool:
        return any(each.number == self.expedition for each in view.known.expeditions)


class RumorMark(Submission):
    role = "chronicler"
    kind: Literal["rumor"] = "rumor"
    rumor: ShortText
    """Its `key`."""
    status: Literal["pending", "confirmed", "false", "stale"]

    def fits(self, view: "PlayerView") -> bool:
        return any(each.key == self.rumor for each in view.known.rumors)
