"""A click on Show players, stored so that a server in another notebook can act on it."""

from typing import Literal

from hexnb.players.submissions.base import Submission


class TableShown(Submission):
    """Play is shown up to the entry that this is stored after."""

    role = "gm"
    kind: Literal["table shown"] = "table shown"
    edit: int
    """The id of the newest edit that is shown."""
