"""What tells one campaign's published files from another's."""

import hashlib

from hexnb.journal import Journal


def public_id(journal: Journal) -> str:
    """All that is published of the id. That is random, so this tells nothing of the campaign."""
    return hashlib.sha256(f"published {journal.id}".encode()).hexdigest()[:16]
