"""The file in which a player hands the GM what they wrote between games."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import filterfalse, groupby
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, Field, StringConstraints, ValidationError

from hexnb.errors import StorageError, WorldError
from hexnb.for_players.public_id import public_id
from hexnb.for_players.stamped_entry import entry_seen
from hexnb.for_players.submission_index import SubmissionIndex
from hexnb.formats.gathered import GatheredWorld
from hexnb.formats.sources import text_of
from hexnb.journal import Journal
from hexnb.markup import without_links
from hexnb.players.label import is_label
from hexnb.players.mapper_work import OwnMap
from hexnb.players.player_file import FILE_FORMAT, FILE_KIND, MAX_FILE_BYTES, MAX_NAME
from hexnb.players.submissions import Submission, Submitted
from hexnb.players.submissions.chronicler import ReportText
from hexnb.players.submissions.mapper import (
    MAX_ON_A_MAP,
    MapChange,
    MapSubmission,
    in_force,
)
from hexnb.sharing.player_links import players_of
from hexnb.sharing.receiving import PER_PLAYER
from hexnb.sharing.submission_rows import SubmissionRow, submission_rows
from hexnb.words import fold

_AGAIN = "Ask the player to save it again."


class _Heading(BaseModel, defer_build=True):
    hexnb: str
    format: int


class _Contents(BaseModel, defer_build=True):
    format: Literal[1]
    campaign: str
    name: Annotated[str, Field(max_length=1000)]
    player: Annotated[
        str,
        StringConstraints(
            strip_whitespace=True, min_length=1, max_length=MAX_NAME, pattern=r"^\P{Cc}*$"
        ),
    ]
    submissions: list[
        Annotated[
            MapSubmission | ReportText,
            Field(discriminator="kind"),
        ]
    ]


@dataclass(frozen=True)
class PlayerFile:
    """A file that has been checked against a campaign."""

    player: str
    """As the roster spells it, if they are on it."""
    submissions: Sequence[Submission]

    def _untaken(self, journal: Journal) -> list[Submitted[Submission]]:
        """What the campaign lacks, as it would be stored. A change of name makes nothing new."""
        stored, newest = journal.submissions(), journal.newest_entry
        taken, watches = {each.content.id for each in stored}, journal.rules.watches
        new = {each.id: each for each in self.submissions if each.id not in taken}
        found, entries = [], dict[object, int]()
        for number, sent in enumerate(new.values(), stored[-1].number + 1 if stored else 1):
            if (stamp := getattr(sent, "seen", None)) not in entries:
                entries[stamp] = entry_seen(journal, sent, newest)
            state = journal.state_after(after := entries[stamp])
            watch = watches[state.watch]
            found.append(Submitted(number, self.player, state.day, watch, after, sent))
        return found

    def rows(self, journal: Journal) -> list[SubmissionRow]:
        new = self._untaken(journal)
        return submission_rows(journal, new)[-len(new) :] if new else []

    def take(self, journal: Journal) -> list[SubmissionRow]:
        """Store what is new, and return that."""
        new = self._untaken(journal)
        standing = filterfalse(SubmissionIndex.of(journal).removed, journal.submissions())
        _check_limits(self.player, [*standing, *new])
        for after, group in groupby(new, lambda each: each.after):
            seen = journal.now._replace(state=journal.state_after(after))
            journal.submit(self.player, [each.content for each in group], seen, after)
        ids = {each.content.id for each in new}
        numbers = {each.number for each in journal.submissions() if each.content.id in ids}
        return [row for row in submission_rows(journal) if row.number in numbers]


def read_player_file(journal: Journal, path: Path) -> PlayerFile:
    contents, now = _parse(path), journal.now
    world = now.prep.world
    names = [without_links(each.config.name) for each in (journal.first_world, world)]
    # A page that was made from a `state.json` alone knows only the campaign's name.
    ours = contents.campaign == public_id(journal) if contents.campaign else contents.name in names
    if not ours:
        alike = ", which only has the same name" * (contents.name in names)
        raise StorageError(
            f"{path.name} was written for another campaign, “{contents.name[:100]}”{alike}. "
            "Open that campaign to take it in."
        )
    grids = {"shared": world.grid, "own": OwnMap(world.grid.orientation).grid}
    for sent in contents.submissions:
        if isinstance(sent, MapChange):
            for label in set(sent.labels):
                if not is_label(grids[sent.map], label):
                    raise StorageError(f"{path.name} is damaged: {label} is no hex here. {_AGAIN}")
    known = [*(each.author for each in journal.submissions()), *players_of(journal)]
    spellings = {fold(name): name for name in known}
    player = contents.player if contents.player in known else spellings.get(fold(contents.player))
    return PlayerFile(player or contents.player, contents.submissions)


def _parse(path: Path) -> _Contents:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise StorageError(f"{path} can't be read: {error.strerror}.") from None
    if len(data) > MAX_FILE_BYTES:
        raise StorageError(
            f"{path.name} is over {MAX_FILE_BYTES // 10**6} MB, so it is too large for a player's "
            "file. Ask for the one that their page saved."
        )
    try:
        text = text_of(data, path.name, GatheredWorld())
        heading = _Heading.model_validate_json(text)
    except (ValidationError, WorldError):
        heading = None
    if not heading or heading.hexnb != FILE_KIND:
        raise StorageError(f"{path.name} is not a player's file, or it is damaged. {_AGAIN}")
    if heading.format > FILE_FORMAT:
        raise StorageError(f"{path.name} was saved by a newer hexnb. Upgrade hexnb to read it.")
    try:
        return _Contents.model_validate_json(text)
    except ValidationError as error:
        first = error.errors()[0]
        where = " ".join(str(p + 1 if isinstance(p, int) else p)[:30] for p in first["loc"])
        why = "It isn't allowed" if "pattern" in first["type"] else first["msg"][:120]
        raise StorageError(f"{path.name} is damaged at “{where}”: {why}. {_AGAIN}") from None


def _check_limits(player: str, everything: Sequence[Submitted[Submission]]) -> None:
    changes = [each for each in everything if isinstance(each.content, MapChange)]
    shown = [each.content for each in in_force(changes)]  # type: ignore[arg-type]
    held = Counter((each.map, each.kind) for each in shown if each.kind != "paint")
    held["own", "paint"] = len({hex for e in shown if e.kind == "paint" for hex in e.labels})
    for (_, kind), number in held.items():
        if number > (most := MAX_ON_A_MAP[kind]):
            what = "painted hexes" if kind == "paint" else f"{kind}s"
            raise StorageError(
                f"With {player}'s file the map would have {number:,} {what}, and it holds "
                f"{most:,}. Remove some under Mapper, and take the file in again."
            )
    if sum(each.author == player for each in everything) > PER_PLAYER:
        raise StorageError(f"With this file, {player} would have sent over {PER_PLAYER:,} things.")
