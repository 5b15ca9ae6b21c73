"""The files in which a bench keeps its draft, and a notebook cell what it had open.

Each bench writes to a file of its own, `<source>.<cell>.<random>.json`, so no two can collide.
"""

import hashlib
import os
import secrets
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal, NamedTuple, Self, TypeVar

from pydantic import BaseModel, ValidationError, model_validator

from hexnb.campaign import Campaign
from hexnb.errors import StorageError
from hexnb.experiments.draft_history import DraftHistory
from hexnb.formats.files import write_file
from hexnb.widgets.cells import running_cell
from hexnb.world import SHEETS, Change, World

FOLDER = ".hexnb_drafts"

_unwritten: dict[Path, bytes] = {}
"""What the disk refused. It still lasts as long as the kernel."""

M = TypeVar("M", bound=BaseModel)


class SavedDraft(BaseModel):
    format: Literal[1] = 1
    title: str
    history: DraftHistory
    exports: dict[str, list[Change]]

    @model_validator(mode="after")
    def _check_sheets(self) -> Self:
        steps = self.history.start, *self.history.done, *self.history.undone
        sheets = {edit.sheet for step in steps for edit in step.edits}
        sheets.update(change.sheet for changes in self.exports.values() for change in changes)
        if not sheets.issubset(SHEETS):
            raise ValueError("unknown sheet")
        return self


class SavedCell(BaseModel):
    """The source, procedure, watched file and trip: as the cell asked, and as they became."""

    format: Literal[1] = 1
    asked: dict[str, Any] = {}
    chosen: dict[str, Any] = {}
    drafts: list[Path] = []


def _digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:12]


def cell_key() -> str:
    """Names the running cell of this notebook, in this kernel and in any later one."""
    return _digest(Path(os.environ.get("JPY_SESSION_NAME", "")).name, running_cell())


def cell_file(cell: str) -> Path:
    return Path.cwd() / FOLDER / f"cell-{cell}.json"


class DraftFolder(NamedTuple):
    """Where the drafts of one source are: beside its file, or else beside the notebook."""

    path: Path
    source: str

    @classmethod
    def of(cls, source: Campaign | World, file: Path | None) -> Self:
        if isinstance(source, Campaign):
            key = _digest(source.id)
        else:
            key = _digest("file", file.name) if file else _digest("world", source.config.name)
        return cls((file.parent if file else Path.cwd()) / FOLDER, key)

    def new_file(self, cell: str) -> Path:
        return self.path / f"{self.source}.{cell}.{secrets.token_hex(4)}.json"

    def files(self, cell: str = "*") -> list[Path]:
        """Newest first."""
        pattern = f"{self.source}.{cell}.*.json"
        times = {}
        for file in self.path.glob(pattern):
            with suppress(OSError):
                times[file] = file.stat().st_mtime_ns
        held = [file for file in _unwritten if file.parent == self.path and file.match(pattern)]
        return list(dict.fromkeys([*held[::-1], *sorted(times, key=times.__getitem__)[::-1]]))


def exists(path: Path) -> bool:
    return path in _unwritten or os.path.exists(path)  # noqa: PTH110 - Path.exists can raise


def read(path: Path, model: type[M]) -> M | None:
    """None if there is no such file. A damaged one is renamed, so that it is reported once."""
    try:
        return model.model_validate_json(_unwritten.get(path) or path.read_bytes())
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        raise StorageError(f"{path} can't be read: {error.strerror}.") from None
    except ValidationError:
        with suppress(OSError):
            path = path.replace(path.with_suffix(".damaged"))
        raise StorageError(f"What the bench had saved is damaged. It is kept as {path}.") from None


def write(path: Path, saved: BaseModel) -> None:
    _unwritten[path] = saved.model_dump_json().encode()
    write_file(path, _unwritten[path], overwrite=True)
    del _unwritten[path]
    if not exists(ignore := path.with_name(".gitignore")):  # A draft holds the GM's secrets.
        write_file(ignore, b"*\n", overwrite=True)


def remove(path: Path) -> None:
    _unwritten.pop(path, None)
    with suppress(OSError):
        path.unlink()
