"""A map's picture among a world's files, and the hexes that it adds to their key."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

from hexnb.errors import HexnbError, PlaceError
from hexnb.formats.choices import SKIP
from hexnb.formats.gathered import GatheredWorld, refusal
from hexnb.formats.parts import Part
from hexnb.formats.picture_choices import CHECK_GRID, NO_GRID, UNSURE, PictureChoices
from hexnb.formats.picture_files import NamedImage, image_from, title_from
from hexnb.formats.picture_grids import fit_to, new_grid
from hexnb.grid import ColumnAndRow, Grid
from hexnb.pictures.analysed import analysed
from hexnb.pictures.lattice import Lattice
from hexnb.words import fold
from hexnb.world import UNPAINTED, RawSheet, World, edit
from hexnb.world.build_steps import grid_of
from hexnb.world.label_styles import with_zeros_restored
from hexnb.world.picture_changes import picture_change
from hexnb.world.settings import ORIGIN

_CENTRES = 'give two or three hexes\' pixels, as in centres={"0101": (52, 48), "1209": (980, 810)}'


class PictureImport:
    """Takes one of the pictures that no sheet names for the map, and leaves out the rest."""

    def __init__(self, gathered: GatheredWorld, choices: PictureChoices, *, strict: bool) -> None:
        self._gathered, self._choices, self._strict = gathered, choices, strict
        self._part: Part | None = None
        self._optional = self._key_disagrees = False
        self._lattice: Lattice | None = None
        settings = gathered.sheets.get("settings", RawSheet({}, ""))
        self._settings = set(map(fold, settings.columns.get("setting", ())))
        self.has_map = "hexes" in gathered.sheets and bool(
            {"orientation", "parity"} & self._settings
        )
        """Whether the other files give the hexes and their grid, so that it is only fitted."""
        self.image: NamedImage | None = None
        self.sure = self.numbered = False
        """Whether its grid is beyond doubt, and whether a key or clicks gave the numbers."""

    def choose(self, in_folder: Mapping[Part, bool]) -> None:
        """A folder that has a map or a key may hold any picture, so there it has to show a grid."""
        gathered = self._gathered
        mapped = bool(gathered.grid or gathered.sheets.get("hexes"))
        offered = [part for part, whole in in_folder.items() if part.choices.kind or not whole]
        if not (offered or gathered.sheets.get("pictures") or self._exported):
            self._optional = mapped or bool(gathered.keys)
            offered = [part for part in in_folder if not (mapped and _is_pdf(part))]
        if offered:
            self._part = max(offered, key=_likeness_to_a_map)
            self._open(self._part)
        for part in in_folder:
            if part is not self._part:
                self._leave_out(part, "as not one of the world's sheets or pictures")

    def _open(self, part: Part) -> None:
        try:
            self.image = image_from(part.file, self._choices.page)
            picture = analysed(self.image.data)
            clear = bool(picture.found and picture.found.sure)
        except HexnbError as error:
            if not self._optional:
                raise
            self._drop(f"since {error}".removesuffix("."))
            return
        said = self._choices.centres or self._choices.across is not None
        if self._optional and not (clear or said):
            self._drop("as no hex grid shows on it")
        elif self._strict and not (picture.found or said or self.has_map or self._gathered.grid):
            advice = f"Say how many hexes to lay across it, as in across=20, or {_CENTRES}."
            raise refusal(part.source, f"{NO_GRID} {advice}")

    @property
    def _exported(self) -> bool:
        return ORIGIN in self._settings

    @property
    def title(self) -> str:
        """To suggest for the campaign. Players see a title, so reading never sets it."""
        return title_from(self._part.file.name) if self._part else ""

    @property
    def doubt(self) -> str:
        """In words, or blank if there is none."""
        if self.sure or not self.image:
            return ""
        if self.laid:
            return NO_GRID
        return f"{UNSURE} Is this the right key?" if self._key_disagrees else UNSURE

    @property
    def laid(self) -> bool:
        """Whether the hexes follow no lines on the picture."""
        if not self.image or self._choices.centres:
            return False
        return self._choices.across is not None or not analysed(self.image.data).found

    def add_hexes(self) -> None:
        """Give the sheets the picture's grid, and those of its hexes that they don't list."""
        gathered, choices = self._gathered, self._choices
        if not (self.image and self._part):
            return
        sheet = gathered.sheets.get("hexes") or RawSheet({"hex": []}, self._part.source)
        read_with = grid_of(gathered.sheets)
        key = _terrain_by_position(sheet, read_with)
        placement = new_grid(
            self.image.data, key, read_with, choices.centres, choices.across, choices.orientation
        )
        if self._optional and sheet and not (gathered.keys or placement.sure):
            self._drop("as its hexes aren't clearly these")
            return
        grid, self._lattice = placement.grid, placement.lattice
        self.sure, self.numbered = placement.sure, bool(key or choices.centres)
        found, painted = analysed(self.image.data).found, sum(map(bool, key.values()))
        # On a clear grid, the right key's terrain for so many hexes would have settled the numbers.
        self._key_disagrees = bool(found and found.sure and painted >= 30 and not choices.centres)
        keyed = {at[::-1] if placement.swapped else at for at in key}
        added = [{"hex": grid.spell(*at)} for at in sorted(placement.positions - keyed)]
        sheet = sheet.followed_by(RawSheet.of_rows(added, self._part.source))
        sheet = _in_map_order(sheet, grid) if added else sheet
        terrain = [name or UNPAINTED for name in sheet.columns.get("terrain", [""] * len(sheet))]
        gathered.sheets["hexes"] = replace(sheet, columns={**sheet.columns, "terrain": terrain})
        _set_grid(gathered, grid)

    def added_to(self, world: World, like: World | None) -> World:
        """The world with its picture. `like` is the world that it is to update."""
        if not (self.image and self._part):
            return world
        if not (lattice := self._lattice):
            held = like or world
            try:
                fit = fit_to(held, self.image.data, self._choices.centres, held.picture)
            except PlaceError:
                if self._choices.centres or not self._optional:
                    raise
                self._drop("as its hexes aren't these")
                return world
            lattice, self.sure, self.numbered = fit.lattice, fit.sure, True
            if self._optional and not self.sure:
                self._drop("as its hexes aren't clearly these")
                return world
        if not self.sure:
            advice = f"{CHECK_GRID} {self.doubt} To set it, {_CENTRES}."
            self._gathered.note(self._part.source, advice)
        elif not self.numbered:
            first = world.sheet("hexes").columns["hex"][0]
            doubt = f"It is numbered from {first} at the top left. If other numbers are printed"
            self._gathered.note(self._part.source, f"{CHECK_GRID} {doubt}, {_CENTRES}.")
        world = replace(world, images=world.images | self.image.by_digest)
        return edit(world, [picture_change("gm", self.image.name, lattice)])[0]

    def _drop(self, why: str) -> None:
        if self._part:
            self._leave_out(self._part, why)
        self.image = None

    def _leave_out(self, part: Part, why: str) -> None:
        part.kind = SKIP
        self._gathered.note(part.source, f"Left out, {why}.")


def _is_pdf(part: Part) -> bool:
    return part.file.suffix == ".pdf" and not part.choices.kind


def _likeness_to_a_map(part: Part) -> tuple[int, ...]:
    """The GM's map comes before the players', and a large picture before a small one."""
    name = fold(part.name)
    signs = part.choices.kind, "map" in name or "hex" in name, "player" not in name
    return *map(bool, signs), not _is_pdf(part), part.file.size


def _terrain_by_position(sheet: RawSheet, grid: Grid) -> dict[ColumnAndRow, str | None]:
    labels = with_zeros_restored(sheet.columns.get("hex", ()), grid.numbers)
    words = map(fold, sheet.columns.get("terrain", [""] * len(labels)))
    key = {}
    for label, word in zip(labels, words, strict=True):
        with suppress(PlaceError):  # The world's own checks report it.
            key[grid.read(label)] = None if word in {"", UNPAINTED} else word
    return key


def _in_map_order(sheet: RawSheet, grid: Grid) -> RawSheet:
    positions = [(0, 0)] * len(sheet)
    for row, label in enumerate(with_zeros_restored(sheet.columns["hex"], grid.numbers)):
        with suppress(PlaceError):  # The world's own checks report it.
            positions[row] = grid.read(label)
    return sheet.taking(sorted(range(len(sheet)), key=positions.__getitem__))


def _set_grid(gathered: GatheredWorld, grid: Grid) -> None:
    values = {
        "orientation": grid.orientation,
        "parity": grid.parity,
        "numbering": grid.numbers.pattern,
    }
    held = gathered.sheets.get("settings", RawSheet({}, "settings"))
    rows = [row for row in held.rows() if fold(row.get("setting", "")) not in values]
    rows += ({"setting": name, "value": value} for name, value in values.items())
    gathered.sheets["settings"] = RawSheet.of_rows(rows, held.source)
