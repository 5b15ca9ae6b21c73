"""What the pages that write a player's file and the GM's reader of it agree on."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from hexnb.players.view import PlayerView

FILE_KIND, FILE_FORMAT = "player file", 1
MAX_FILE_BYTES = 1_000_000
MAX_NAME = 100


def file_heading(view: "PlayerView") -> dict[str, Any]:
    """A page adds `player` and `submissions`."""
    campaign = {"campaign": view.campaign, "name": view.known.name}
    return {"hexnb": FILE_KIND, "format": FILE_FORMAT, **campaign}
