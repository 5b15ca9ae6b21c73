"""What the Chronicler sends."""

from typing import TYPE_CHECKING, Literal

from hexnb.players.known import Number
from hexnb.players.submissions.base import LongText, Submission

if TYPE_CHECKING:
    from hexnb.players.view import PlayerView


class ReportText(Submission):
    role = "chronicler"
    kind: Literal["report"] = "report"
    expedition: Number
    text: LongText

    def fits(self, view: "PlayerView") -> bool:
        return any(each.number == self.expedition for each in view.known.expeditions)
