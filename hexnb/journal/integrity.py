"""Reads a whole campaign file, to find damage in the parts that play seldom reads."""

import zlib

from hexnb.journal import batches
from hexnb.journal.database import Database
from hexnb.journal.entries import Entries
from hexnb.journal.images import check_images

# SQLite's own check covers the structure of pages, but not the end of a long value. Lost pages
# read as zeros, which JSON never holds, and a fact's words hold only if its event does.
_ZEROS = """
SELECT 1 FROM sheets WHERE instr(CAST(columns AS BLOB), x'00')
UNION ALL SELECT 1 FROM entries WHERE instr(CAST(params || rolls AS BLOB), x'00')
LIMIT 1
"""
_ZEROS_IN_FORMAT_1 = """
SELECT 1 FROM facts WHERE instr(CAST(event AS BLOB), x'00') OR NOT json_valid(event)
    OR instr(CAST(text AS BLOB), zeroblob(16)) AND NOT instr(event, '\\u0000')
LIMIT 1
"""
_BAD_SUBMISSION = "SELECT 1 FROM submissions WHERE NOT json_valid(content) LIMIT 1"


def check_integrity(database: Database) -> None:
    old = database.version == 1
    sound = database.query("PRAGMA integrity_check(1)") == [("ok",)]
    faults = _ZEROS, _ZEROS_IN_FORMAT_1 if old else _BAD_SUBMISSION
    if not sound or any(map(database.query, faults)):
        raise database.damaged()
    if old:
        return
    check_images(database)
    with Entries(database).decoding():  # zlib checks each value against its checksum.
        for (batch,) in database.query("SELECT facts FROM batches"):
            batches.decompress(batch)
        for (changes,) in database.query("SELECT changes FROM exports"):
            zlib.decompress(changes)
