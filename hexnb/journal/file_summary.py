"""What a campaign file holds, without the cost of opening its world."""

from contextlib import closing
from pathlib import Path

from hexnb.errors import StorageError
from hexnb.journal.database import Database
from hexnb.journal.entries import Entries
from hexnb.rules.events import TimePassed

_FORMAT_1_DAY = """
SELECT json_extract(event, '$.day') FROM facts f CROSS JOIN entries e ON e.id = f.entry
WHERE kind = 'TimePassed' AND status = 'done' ORDER BY f.id DESC LIMIT 1
"""


def file_summary(path: Path) -> str:
    """`four-watch, day 12`, or nothing for a file that doesn't open."""
    try:
        with closing(Database.open(path)) as database:
            if database.version == 1:
                days = [day for (day,) in database.query(_FORMAT_1_DAY)]
            else:
                days = [fact.event.day for fact in Entries(database).facts([TimePassed], last=1)]
            names = database.query("SELECT rules FROM campaign")
            return "".join(f"{rules}, day {max(days, default=1)}" for (rules,) in names)
    except StorageError:
        return ""
