"""Finds the images that the `picture` columns of a world's sheets name."""

from collections.abc import Sequence
from dataclasses import replace

from hexnb.errors import HexnbError
from hexnb.formats.choices import SKIP
from hexnb.formats.gathered import GatheredWorld, sheet_of
from hexnb.formats.parts import PICTURE, Part
from hexnb.formats.picture_files import image_from, stem_of
from hexnb.formats.sources import PICTURES, File
from hexnb.words import fold, slug
from hexnb.world import RawSheet, World
from hexnb.world.images import PICTURE_SHEETS, digest_in


class NamedImages:
    """A name is looked for among the files given, then beside the sheets, and then in `like`."""

    def __init__(self, gathered: GatheredWorld, parts: Sequence[Part], like: World | None) -> None:
        self._gathered, self._parts, self._like = gathered, parts, like
        self._names: dict[str, str | None] = {}
        self.images: dict[str, bytes] = {}
        """By digest."""
        self.used: list[Part] = []

    def gather(self) -> None:
        """Put the name that a world keeps an image under in place of each file's name."""
        gathered = self._gathered
        gathered.keys[:] = map(self._renamed, gathered.keys)
        for name in filter(gathered.sheets.get, PICTURE_SHEETS):
            gathered.sheets[name] = self._renamed(gathered.sheets[name])
        # A map's row is of no use without its image.
        if sheet := gathered.sheets.get("pictures"):
            found = {"", *self._names.values()}
            rows = zip(sheet.numbers, sheet.rows(), strict=True)
            kept = [(number, row) for number, row in rows if row.get("picture", "") in found]
            gathered.sheets["pictures"] = sheet_of(kept, sheet.source)

    def _renamed(self, sheet: RawSheet) -> RawSheet:
        if not (cells := sheet.columns.get("picture")):
            return sheet
        for cell in cells:
            if cell not in self._names:
                self._names[cell] = self._stored_name(cell, sheet.source)
        stored = [self._names[cell] or cell for cell in cells]
        return replace(sheet, columns={**sheet.columns, "picture": stored})

    def _stored_name(self, cell: str, source: str) -> str | None:
        if not cell.lower().endswith(PICTURES):
            return None
        why = "It isn't beside the sheets, or in a folder there."
        if file := self._find(cell.replace("\\", "/")):
            try:
                image = image_from(file)
            except HexnbError as error:
                why = str(error)
            else:
                self.images |= image.by_digest
                return image.name
        if self._like and (name := _held_as(cell, self._like)):
            self.images[digest_in(name)] = self._like.images[digest_in(name)]
            return name
        self._gathered.note(source, f"The picture “{cell[:100]}” is left out. {why}")
        return None

    def _find(self, name: str) -> File | None:
        given = [part for part in self._parts if part.file.suffix in PICTURES]
        same = [part for part in given if fold(part.file.name) == fold(name)]
        if not same:
            sheets = dict.fromkeys(p.file for p in self._parts if p.page and p.kind != SKIP)
            if beside := next(filter(None, (file.beside(name) for file in sheets)), None):
                return beside
            # An upload has no folders.
            same = [p for p in given if fold(p.file.name) == fold(name.rpartition("/")[2])]
        for part in same[:1]:
            if part.kind == PICTURE:
                self.used.append(part)
                return part.file
        return None


def _held_as(cell: str, world: World) -> str | None:
    """The world's image that was read from a file of this name, if just one was."""
    if world.image(cell):
        return cell
    alike = [name for name in world.named_images if stem_of(name) == slug(stem_of(cell))[:40]]
    return alike[0] if len(alike) == 1 and not digest_in(cell) else None
