"""Whose a players' folder or remote is."""

from collections.abc import Callable
from pathlib import Path

from hexnb.errors import StorageError
from hexnb.for_players.public_id import public_id
from hexnb.journal import Journal
from hexnb.players import PlayerView
from hexnb.players.known import Known
from hexnb.sharing.folder import Manifest, manifest_of


class OtherCampaignError(StorageError):
    """A players' folder or remote shows another campaign, which publishing would replace."""

    def __init__(self, place: object) -> None:
        super().__init__(
            f"{place} shows players another campaign, so it was left as it is. Pick another, or "
            "replace that campaign there with Take over in Share (take_over=True, --take-over)."
        )


def may_replace(journal: Journal, manifest: Manifest, state: Callable[[], Known]) -> bool:
    """What format 1 published has no id, and goes to a campaign of that format and that name."""
    if manifest.campaign or not manifest.files:
        return manifest.campaign in ("", public_id(journal))
    names = journal.first_world.config.name, journal.now.prep.world.config.name
    try:
        return journal.first_format == 1 and state().name in names
    except StorageError:
        return True  # There is nothing that players could read.


def may_write(journal: Journal, folder: Path) -> bool:
    return may_replace(journal, manifest_of(folder), lambda: PlayerView.open(folder).known)
