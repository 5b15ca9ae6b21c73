"""The campaign file: one SQLite database that holds the world, the journal and snapshots."""

from hexnb.journal.journal import Commit, Journal
from hexnb.journal.reader import Now

__all__ = ["Commit", "Journal", "Now"]
