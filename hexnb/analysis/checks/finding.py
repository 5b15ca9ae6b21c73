"""One row of what `check` reports."""

from typing import NamedTuple


class Finding(NamedTuple):
    kind: str
    subject: str
    hex: str | None
    message: str
