"""The campaign file: one SQLite database that holds the world, the journal and snapshots."""

from hexnb.journal.journal import Journal

__all__ = ["Journal"]
