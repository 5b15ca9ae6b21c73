"""The campaign file: one SQLite database that holds the world, the journal and snapshots."""

from hexnb.journal.journal import Journal
from hexnb.journal.listeners import Commit
from hexnb.journal.reader import Now

__all__ = ["Commit", "Journal", "Now"]
