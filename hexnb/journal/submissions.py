"""What players have sent: a history of its own, which only grows."""

from collections.abc import Iterable

from hexnb.journal.database import Database
from hexnb.journal.entries import Entries
from hexnb.players.submissions import Submission, Submitted, parse_submission


class SubmissionCache:
    """Reads only the rows that it hasn't yet. Call it inside a read."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._all: tuple[Submitted[Submission], ...] = ()

    def all(self) -> tuple[Submitted[Submission], ...]:
        if self._all and not self._still_has(self._all[-1]):
            self._all = ()
        rows = self._database.query(
            "SELECT number, author, day, watch, after, content FROM submissions "
            "WHERE number > ? ORDER BY number",
            self._all[-1].number if self._all else 0,
        )
        with Entries(self._database).decoding():
            self._all += tuple(
                Submitted(number, author, day, watch, after, parse_submission(content))
                for number, author, day, watch, after, content in rows
            )
        return self._all

    def _still_has(self, sent: Submitted[Submission]) -> bool:
        """An older copy that takes the file's place may be of the same revision."""
        sql = "SELECT 1 FROM submissions WHERE number = ? AND author = ? AND id = ?"
        return bool(self._database.query(sql, sent.number, sent.author, sent.content.id))


def save_submissions(
    database: Database, author: str, day: int, watch: str, after: int, sent: Iterable[Submission]
) -> None:
    """Call it inside a write. One that this author has sent before is passed over."""
    database.run_many(
        "INSERT INTO submissions (author, id, day, watch, after, content) "
        "VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (author, id) DO NOTHING",
        [(author, each.id, day, watch, after, each.model_dump_json()) for each in sent],
    )
