"""Reads a whole campaign file, to find damage in the parts that play seldom reads."""

import zlib

from hexnb.journal.database import Database
from hexnb.journal.images import check_images

# SQLite's own check covers the structure of pages, but not the end of a long value. Lost pages
# read as zeros, which JSON never holds, and a fact's words hold only if its event does.
_ZEROS = """
SELECT 1 FROM sheets WHERE instr(CAST(columns AS BLOB), x'00')
UNION ALL SELECT 1 FROM entries WHERE instr(CAST(params || rolls AS BLOB), x'00')
UNION ALL SELECT 1 FROM facts WHERE instr(CAST(event AS BLOB), x'00') OR NOT json_valid(event)
    OR instr(CAST(text AS BLOB), zeroblob(16)) AND NOT instr(event, '\\u0000')
LIMIT 1
"""


def check_integrity(database: Database) -> None:
    if database.query("PRAGMA integrity_check(1)") != [("ok",)] or database.query(_ZEROS):
        raise database.damaged()
    if database.version == 1:
        return
    check_images(database)
    if database.query("SELECT 1 FROM submissions WHERE NOT json_valid(content) LIMIT 1"):
        raise database.damaged()
    for (saved,) in database.query("SELECT changes FROM exports"):
        try:
            zlib.decompress(saved)
        except (zlib.error, TypeError):
            raise database.damaged() from None
