"""The campaigns and worlds in the GM's folder."""

from pathlib import Path

from hexnb.campaign import Campaign
from hexnb.errors import RuleError, StorageError
from hexnb.formats.sources import PICTURES
from hexnb.generate import sample_world
from hexnb.paths import numbered
from hexnb.widgets.export_panel import FOLDER
from hexnb.words import slug

_WORLD_FILES = {".xlsx", ".csv", ".txt", ".wxx", ".md", ".zip", *PICTURES}


def campaigns(folder: Path) -> list[Path]:
    """The most recently played first."""
    files = (file for file in folder.glob("*.hexnb") if file.is_file())
    return sorted(files, key=lambda file: file.stat().st_mtime_ns, reverse=True)


def latest_copy(folder: Path) -> tuple[Campaign, Path | None]:
    """A scratch copy of the last campaign played, with its file; or else an unsaved sample."""
    for path in campaigns(folder):
        try:
            with Campaign.open(path, read_only=True) as latest:
                return latest.copy(), path
        except StorageError:
            continue
    return Campaign.create(None, sample_world(), seed=0), None


def worlds(folder: Path) -> list[Path]:
    return sorted(
        path
        for path in folder.iterdir()
        if path.suffix.lower() in _WORLD_FILES or (path.is_dir() and any(path.glob("*.csv")))
    )


def _last_saved(path: Path) -> float:
    return max(file.stat().st_mtime for file in (path, *path.glob("*.csv")))


def worlds_and_exports(folder: Path) -> list[Path]:
    """The worlds in a folder and in its exports, the one just saved first."""
    folders = filter(Path.is_dir, (folder, folder / FOLDER))
    found = [path for each in folders for path in worlds(each) if path != folder / FOLDER]
    return sorted(found, key=_last_saved, reverse=True)


def free_name(folder: Path, title: str, own: Path | None = None) -> Path:
    """A file name that is safe on any system, and not yet taken, unless by the file `own`."""
    paths = (folder / f"{name}.hexnb" for name in numbered(slug(title)[:60] or "campaign"))
    return next(path for path in paths if not path.exists() or (own and path.samefile(own)))


def rename(path: Path, title: str) -> Path:
    """Give a campaign a title, and its file a name to match. Returns the new path.

    A kernel that has the file open is refused its next change, and told to open it again.
    """
    if not title:
        raise RuleError("Type a title for the campaign.")
    with Campaign.open(path) as game:
        if game.world.config.name != title:
            game.set_setting("name", title)
    target = free_name(path.parent, title, path)
    if target.exists():
        return path
    try:
        Campaign.rename_file(path, target).close()
    except StorageError as error:
        raise StorageError(f"The title is changed, but not the file's name. {error}") from None
    return target
