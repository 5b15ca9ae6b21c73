"""Show players, as one notebook passes it on to another that runs the server."""

from typing import Literal

from hexnb.players.submissions.base import Submission


class TableShown(Submission):
    """Play is shown up to the entry that this is stored after."""

    role = "gm"
    kind: Literal["table shown"] = "table shown"
    edit: int
    """The id of the newest edit that is shown."""
