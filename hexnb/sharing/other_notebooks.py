"""Keeps the table's server in step with what the GM does in another notebook's kernel."""

from contextlib import suppress

from hexnb.errors import HexnbError, StorageError
from hexnb.for_players.snapshots import Snapshot, earlier_snapshot
from hexnb.for_players.submission_index import SubmissionIndex
from hexnb.journal import Journal
from hexnb.players.submissions.table_shown import TableShown
from hexnb.sharing.gm_decisions import new_submission_id, submit_as_gm


def ask_to_show_table(journal: Journal) -> None:
    """For a notebook with no server of its own."""
    if not journal.in_memory:
        with suppress(StorageError):  # A campaign on a read-only disk can still be published.
            submit_as_gm(journal, TableShown(id=new_submission_id(), edit=journal.newest_edit))


def _progress(journal: Journal) -> tuple[int, int]:
    return journal.now.revision, len(journal.submissions())


class OtherNotebooks:
    def __init__(self, journal: Journal) -> None:
        self._progress, self._shown = _progress(journal), SubmissionIndex.of(journal).table_shown

    def catch_up(self, journal: Journal) -> Snapshot | None:
        """The campaign at their Show players, if that is new. What they did since is held back."""
        self._progress, last = _progress(journal), self._shown
        self._shown = shown = SubmissionIndex.of(journal).table_shown
        if not shown or shown == last:
            return None
        return earlier_snapshot(journal, shown.after, shown.content.edit)

    def have_changed(self, journal: Journal) -> bool:
        """Whether the file is ahead of `catch_up`."""
        # A file that can't be read just now is the next action's to report.
        with suppress(HexnbError):
            return _progress(journal) != self._progress
        return False
