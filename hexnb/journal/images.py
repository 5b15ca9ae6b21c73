"""A campaign's images. Each is in its file once, and beside all its backups once."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from hexnb.formats.files import write_file
from hexnb.journal.database import Database
from hexnb.rules.state import Handout
from hexnb.world import World
from hexnb.world.images import digest_of

_FOLDER = "pictures"


def _used(world: World, handouts: Iterable[Handout]) -> set[str]:
    return world.image_digests | {handout.image for handout in handouts}


def save_images(database: Database, world: World, handouts: Iterable[Handout] = ()) -> None:
    """Store those in use that the file lacks. Call it inside a write."""
    if used := _used(world, handouts) & world.images.keys():
        for digest in used.difference(_digests(database, "NOT NULL")):
            database.run(
                "INSERT OR REPLACE INTO images VALUES (?, ?)", digest, world.images[digest]
            )


def load_images(database: Database, world: World, handouts: Iterable[Handout] = ()) -> None:
    """Fetch those in use that a world doesn't hold yet."""
    for digest in _used(world, handouts) - world.images.keys():
        sql = "SELECT image FROM images WHERE digest = ? AND typeof(image) = 'blob'"
        for (image,) in database.query(sql, digest):
            world.images[digest] = image


def check_images(database: Database) -> None:
    for digest in _digests(database, "NOT NULL"):
        _checked(database, digest)


def move_images_out(backup: Database, backups: Path) -> None:
    """Leave only their digests in a backup, and the images in the folder that backups share."""
    for digest in _digests(backup, "NOT NULL"):
        if digest not in _shared(backups, [digest]):
            write_file(backups / _FOLDER / digest, _checked(backup, digest), overwrite=True)
    backup.run("UPDATE images SET image = NULL")


def lacks_images(database: Database) -> bool:
    """True of a backup, also one that was copied into its campaign's place."""
    return bool(_digests(database, "NULL"))


def move_images_in(database: Database, backups: Path) -> None:
    """Make a backup whole again. A campaign still plays without an image that is gone."""
    for digest, image in _shared(backups, _digests(database, "NULL")).items():
        database.run("UPDATE images SET image = ? WHERE digest = ?", image, digest)


def _digests(database: Database, held: str) -> list[str]:
    rows = database.query(f"SELECT digest FROM images WHERE image IS {held}")
    return [digest for (digest,) in rows]


def _checked(database: Database, digest: str) -> bytes:
    match database.query("SELECT image FROM images WHERE digest = ?", digest):
        case [(bytes(image),)] if digest_of(image) == digest:
            return image
    raise database.damaged()


def _shared(backups: Path, digests: list[str]) -> Mapping[str, bytes]:
    """Those of the backups' images that are there and sound."""
    files = (file for file in backups.glob(f"{_FOLDER}/*") if file.name in digests)
    return {f.name: image for f in files if digest_of(image := f.read_bytes()) == f.name}
