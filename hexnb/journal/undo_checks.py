"""Refuses an undo or a redo that would leave play and prep at odds."""

from hexnb.errors import RuleError
from hexnb.journal.entries import Entries
from hexnb.journal.reader import Now
from hexnb.rules import Entry
from hexnb.rules.events import ExpeditionStarted
from hexnb.rules.orphans import orphans


def check_undo_or_redo(
    entries: Entries, id: int, entry: Entry, now: Now, then: Now, verb: str
) -> None:
    """`then` is how it would leave the campaign."""
    is_edit = entry.history == "prep"
    # Only a report needs them, and a report is an edit.
    later = entries.facts([ExpeditionStarted], after=id) if is_edit else ()
    begun = {fact.event.number for fact in later}
    for why in orphans(now.prep, then.prep, then.state, entry.facts, begun):
        other = "play" if is_edit else "edit"
        # What a redo lacks may have been undone in the other history, or taken away since.
        remedy = "Take back" if verb == "undo" else "Put back or take back"
        raise RuleError(f"Can't {verb} “{entry.title}”: {why}. {remedy} that {other} first.")
