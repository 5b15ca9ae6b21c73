"""Finds the moment of play that a player was looking at, from what their page showed."""

from bisect import bisect_right

from hexnb.journal import Journal
from hexnb.players.submissions import Submission
from hexnb.players.submissions.mapper import MapChange
from hexnb.players.submissions.view_stamp import ViewStamp


def entry_seen(journal: Journal, sent: Submission, newest: int) -> int:
    """The newest entry behind the view on which this was written. `newest` is the last shown."""
    stamp = sent.seen if isinstance(sent, MapChange) else None
    return _stamped_entry(journal, stamp, newest) if stamp else newest


def _stamped_entry(journal: Journal, stamp: ViewStamp, newest: int) -> int:
    world = journal.now.prep.world
    watches = world.ruleset.watches
    wanted = stamp.day, watches.index(stamp.watch) if stamp.watch in watches else len(watches)

    def clock(entry: int) -> tuple[int, int]:
        state = journal.state_after(entry)
        return state.day, state.watch

    # If that watch was undone, or played within a route, the nearest earlier moment stands for it.
    last = newest if clock(newest) <= wanted else bisect_right(range(1, newest), wanted, key=clock)
    for entry in range(last, 0, -1):
        if clock(entry) != wanted:
            break
        if stamp.party in {None, world.grid.label(journal.state_after(entry).believed_cell)}:
            return entry
    return max(last, 1)
