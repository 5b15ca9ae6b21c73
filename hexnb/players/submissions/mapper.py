"""What the Mapper sends."""

from typing import TYPE_CHECKING, Literal

from hexnb.players.known import Label
from hexnb.players.submissions.base import ShortText, Submission, is_hex

if TYPE_CHECKING:
    from hexnb.players.view import PlayerView


class MapNote(Submission):
    """Empty text removes a hex's note."""

    role = "mapper"
    kind: Literal["note"] = "note"
    hex: Label
    text: ShortText

    def fits(self, view: "PlayerView") -> bool:
        return is_hex(view, self.hex)
