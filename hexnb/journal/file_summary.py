"""What a campaign file holds, without the cost of opening its world."""

from contextlib import closing
from pathlib import Path

from hexnb.errors import StorageError
from hexnb.journal.database import Database

_LAST_DAY = """
SELECT rules, coalesce((
    SELECT json_extract(event, '$.day') FROM facts f CROSS JOIN entries e ON e.id = f.entry
    WHERE kind = 'TimePassed' AND status = 'done' ORDER BY f.id DESC LIMIT 1
), 1) FROM campaign
"""


def file_summary(path: Path) -> str:
    """`four-watch, day 12`, or nothing for a file that doesn't open."""
    try:
        with closing(Database.open(path)) as database:
            return "".join(f"{rules}, day {day}" for rules, day in database.query(_LAST_DAY))
    except StorageError:
        return ""
