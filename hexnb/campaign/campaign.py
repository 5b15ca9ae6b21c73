"""The object that users hold."""

import secrets
import tempfile
from dataclasses import replace
from pathlib import Path
from typing import Any, Self

from hexnb.campaign.analysis import Analysis
from hexnb.campaign.atlas import Atlas
from hexnb.campaign.between_watches import BetweenWatches
from hexnb.campaign.creatures import CreaturesAndLoot
from hexnb.campaign.editing import Editing
from hexnb.campaign.exporting import Exporting
from hexnb.campaign.following import Following
from hexnb.campaign.people import PeopleAndHandouts
from hexnb.campaign.pictures import Pictures
from hexnb.campaign.prep import Preparation
from hexnb.campaign.procedures import HouseRules, procedure_from
from hexnb.campaign.proposals import Proposals
from hexnb.campaign.report import Report
from hexnb.campaign.rolling import Rolling
from hexnb.campaign.rulings import Rulings
from hexnb.campaign.serving import Serving
from hexnb.campaign.sharing import Sharing
from hexnb.campaign.submissions import Submissions
from hexnb.campaign.time_keeping import TimeKeeping
from hexnb.campaign.tuning import Tuning
from hexnb.campaign.views import Views
from hexnb.campaign.watches import WatchActions
from hexnb.collector import collector_paused
from hexnb.dice import Rolls
from hexnb.errors import StorageError, WorldError
from hexnb.journal import Journal
from hexnb.journal.backups import backups_of
from hexnb.journal.files import import_file, rename_file, restore_file
from hexnb.paths import as_path
from hexnb.rules import HistoryName
from hexnb.rules.events import EditShown
from hexnb.rules.knowledge import announcement
from hexnb.world import Procedure, World, under


def _file(path: str | Path) -> Path:
    return as_path(path).resolve()


class Campaign(
    WatchActions,
    Following,
    Rulings,
    CreaturesAndLoot,
    PeopleAndHandouts,
    Rolling,
    TimeKeeping,
    BetweenWatches,
    Preparation,
    Editing,
    Pictures,
    Tuning,
    HouseRules,
    Views,
    Analysis,
    Atlas,
    Sharing,
    Submissions,
    Proposals,
    Serving,
    Exporting,
):
    """A hexcrawl in play, kept in one file. As a cell's last line, it shows the GM's console."""

    @classmethod
    def create(
        cls,
        path: str | Path | None,
        world: World,
        rules: str | Path | Procedure | None = None,
        seed: int | None = None,
        *,
        start: str | int | None = None,
        rolls: Rolls | None = None,
        exist_ok: bool = False,
    ) -> Self:
        """Begin a campaign in a new file, or with no path in memory. It never overwrites.

        `rules` is a stock procedure's name, or a folder or workbook of your own. By default it is
        the one that the world names, or else four-watch.
        With `exist_ok`, a campaign that is already there is opened as it stands.
        """
        file = None if path is None else _file(path)
        if file and file.exists():
            if exist_ok:
                return cls.open(file)
            raise StorageError(f"{file} already exists. Open it, or pick another name.")
        if not isinstance(world, World):
            raise WorldError("A campaign needs a world, from read_world or sample_world.")
        seed = secrets.randbits(63) if seed is None else seed
        world = world if rules is None else under(world, procedure_from(rules))
        return cls(Journal.create(file, world, seed, {"start": start}, rolls))

    @classmethod
    def open(cls, path: str | Path, *, read_only: bool = False) -> Self:
        """Carry on with a campaign, or look into one of its backups.

        `read_only` gives it as it stands now, and leaves the file untouched, even an old one.
        """
        return cls(Journal.open(_file(path), read_only=read_only))

    @classmethod
    def restore(cls, path: str | Path, backup: str | Path) -> Self:
        """Take a campaign back to one of its backups, and open it. It keeps its id and its link.

        What the file held is kept as another backup. The file may be damaged or gone.
        """
        restore_file(_file(path), _file(backup))
        return cls.open(path)

    @classmethod
    def rename_file(cls, path: str | Path, new_path: str | Path) -> Self:
        """Rename a closed campaign's file, with its backups and Share choices, and open it."""
        rename_file(_file(path), _file(new_path))
        return cls.open(new_path)

    @classmethod
    def import_file(cls, source: str | Path, path: str | Path) -> Self:
        """Check a campaign from another computer, save it as `path`, and open it.

        It keeps its id, and so its players' link, unless that folder already has the campaign.
        """
        import_file(_file(source), _file(path))
        return cls.open(path)

    def to_bytes(self) -> bytes:
        """The campaign's file, id and all, to take to another computer."""
        # Reading the live file directly would drop SQLite's locks on it.
        with tempfile.TemporaryDirectory() as scratch:
            self.journal.save_as(file := Path(scratch, "campaign.hexnb"))
            return file.read_bytes()

    def copy(self, path: str | Path | None = None) -> Self:
        """A separate campaign with this history and a new id, in a new file or else in memory."""
        return type(self)(self.journal.copy(None if path is None else _file(path)))

    @property
    def path(self) -> Path | None:
        return self.journal.path

    @property
    def id(self) -> str:
        """Random, and this campaign's for good, whatever its file is called. A copy has its own."""
        return self.journal.id

    @property
    def seed(self) -> int:
        return self.journal.seed

    @property
    def backups(self) -> list[Path]:
        """The backups made so far, oldest first. Each opens as a campaign."""
        return backups_of(self.path) if self.path else []

    def close(self) -> None:
        """Let go of the file, with a backup if anything changed. Nothing needs saving."""
        self.journal.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _step(
        self, history: HistoryName, *, redo: bool, seen: int | None, reveal: bool = True
    ) -> Report:
        entry, shown = self.journal.step(history, redo=redo, seen=seen, reveal=reveal is True)
        report = Report.of([entry], "Redone: ") if redo else Report(f"Undone: {entry.title}")
        # Play may have moved on since the edit, so what it shows now replaces what it showed then.
        facts = [fact for fact in report.facts if not isinstance(fact.event, EditShown)]
        if shown:
            event = EditShown(tuple(shown), ())
            facts.append(replace(entry.facts[0], event=event, text=announcement(shown)))
        return replace(report, facts=tuple(facts))

    def undo(self, *, seen: int | None = None) -> Report:
        """Take back the last watch or ruling. Edits stay."""
        return self._step("play", redo=False, seen=seen)

    def redo(self, *, seen: int | None = None) -> Report:
        """Put back what `undo` took, until something else is played."""
        return self._step("play", redo=True, seen=seen)

    def undo_edit(self, *, seen: int | None = None, reveal: bool = True) -> Report:
        """Take back the last edit, note or report. Play stays. `reveal` is as for `act`."""
        return self._step("prep", redo=False, seen=seen, reveal=reveal)

    def redo_edit(self, *, seen: int | None = None, reveal: bool = True) -> Report:
        """Put back what `undo_edit` took."""
        return self._step("prep", redo=True, seen=seen, reveal=reveal)

    def console(self) -> Any:
        """The GM's console: a widget with the map, the actions and every tool."""
        with collector_paused():
            from hexnb.widgets.console import console_for

            return console_for(self)

    def _repr_mimebundle_(self, **options: Any) -> Any:
        return self.console()._repr_mimebundle_(**options)

    def __repr__(self) -> str:
        return f"<Campaign “{self.world.config.name}”: day {self.day}, {self.watch}>"
