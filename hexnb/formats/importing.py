"""One reading of a world's files, with what each file, table and terrain was taken for."""

from dataclasses import replace
from typing import TYPE_CHECKING

from hexnb.dice import calls
from hexnb.errors import WorldError
from hexnb.formats.choices import Choices
from hexnb.formats.detect_format import FormatDetector
from hexnb.formats.gathered import GatheredWorld, some
from hexnb.formats.keys import join_keys
from hexnb.formats.named_images import NamedImages
from hexnb.formats.own_columns import note_own_columns
from hexnb.formats.parts import PICTURE, Part, PartGroup
from hexnb.formats.picture_choices import PictureChoices
from hexnb.formats.sources import FileSource
from hexnb.formats.table_checks import gather_tables
from hexnb.formats.table_uses import assign_uses, uses_in
from hexnb.progress import begin
from hexnb.words import fold
from hexnb.world import (
    UNPAINTED,
    Change,
    Procedure,
    RawSheet,
    World,
    amend,
    build_world,
    edit,
    rows_of,
    under,
)
from hexnb.world.edits import setting_change
from hexnb.world.procedure_sheets import build_with_procedure, for_update
from hexnb.world.settings import GRID_SETTINGS, ORIGIN

if TYPE_CHECKING:
    from hexnb.formats.map_pictures import PictureImport

TABLES_READ = "Tables read:"
YET_TO_PAINT = "Hexes that are yet to be painted with a terrain"


class Import:
    """`like` is the world that these files are to update. `parts` is there even after a refusal.

    A `procedure` takes the place of the one that the files name or carry.
    Unless `strict`, a choice for a file or a column that isn't there is passed over.
    """

    def __init__(
        self,
        choices: Choices,
        *,
        public: bool,
        like: World | None = None,
        strict: bool = True,
        procedure: Procedure | None = None,
        picture: PictureChoices | None = None,
    ) -> None:
        self._picture_choices, self._strict = picture or PictureChoices(), strict
        self.picture: PictureImport | None = None
        """How the map's picture was read, if one came that no sheet names."""
        self._like, self._given = like, choices
        self._procedure = like.procedure if like else procedure
        self._remembered = Choices.saved_in(like)
        self._gathered = GatheredWorld(public or bool(like and like.config.public_places))
        self._gathered.grid = like.grid if like else None
        rows = (row for written in like.own.tables for row in written.rows) if like else ()
        self._gathered.kept_own = frozenset(
            name.removeprefix("own ") for row in rows for name in row.extra if name[:4] == "own "
        )
        lenient = self._remembered.files | ({} if strict else choices.files)
        self._detector = FormatDetector(self._gathered, choices.files if strict else {}, lenient)
        self.tables: dict[str, str] = {}
        """Each table's use, as one of `uses`."""
        self.uses: dict[str, str] = {}
        self.terrains: dict[str, tuple[str, bool]] = {}
        """Each unclassed word: what it is like, and whether players are told the word."""

    @property
    def parts(self) -> list[Part]:
        return self._detector.parts

    @property
    def has_places(self) -> bool:
        """Whether `public` has anything to decide."""
        return self._gathered.has_places

    @property
    def choices(self) -> Choices:
        """All that the GM has said, now and before."""
        old, new = self._remembered, self._given
        return Choices(
            files=old.files | self._detector.used_choices(),
            tables=old.tables | new.tables,
            terrains=old.terrains | new.terrains,
            shown=old.shown | new.shown,
            dotted_shift=self._gathered.dotted_shift,
        )

    def read(self, source: FileSource, key: FileSource | None = None) -> World:
        gathered, like = self._gathered, self._like
        groups = self._read_files(source, key)
        named = NamedImages(gathered, self.parts, like)
        named.gather()
        picture = self._open_picture(groups, named.used)
        # A picture's hexes are unpainted, which mustn't undo what the GM has painted since.
        partial = bool(like and not picture.has_map) if picture else "hexes" not in gathered.sheets
        # An exported world already has its tables' uses and its terrains, as the GM wants them.
        settings = gathered.sheets.get("settings", RawSheet({}, "")).columns
        choices = self._given if ORIGIN in settings.get("setting", ()) else self.choices
        if like and (partial or like.grid.numbering):
            self._take_grid(like)
        mapping = picture if picture and not (like or picture.has_map) else None
        join_keys(gathered, fill=not (like or mapping))
        if mapping:
            mapping.add_hexes()
        own_sheets = any(part.kind == "hexes" for part in self.parts)
        held = [written.key for written in like.own.tables] if like else []
        given = [name for sheet in gathered.tables for name in sheet.columns["table"]]
        gather_tables(gathered, held, strict_sheet=own_sheets, partial=partial)
        if like:
            self._keep_tables(like, partial=partial)
        if "hexes" not in gathered.sheets:
            self._without_hexes(pictured=bool(picture))
        begin("Checking the world")
        world = replace(self._build(), images=named.images)
        world = picture.added_to(world, like) if picture else world
        self._note_terrains(world)
        if changes := [*self._classing(world, choices), *self._publicity(world)]:
            world, _ = edit(world, changes)
        self.uses = uses_in(world, *filter(None, [like]))
        guessed = given if own_sheets else [written.table.name for written in world.own.tables]
        world, self.tables = assign_uses(world, self.uses, choices.tables, guessed)
        listed = (
            f"{name} ({self.uses[use]})" for name, use in self.tables.items() if name in guessed
        )
        if summary := some(listed):
            gathered.notices.append(f"{TABLES_READ} {summary}.")
        if like and (changes := self._remembered.saving(world)):
            world, _ = edit(world, changes)
        return replace(world, notices=tuple(dict.fromkeys(gathered.notices)), partial=partial)

    def _open_picture(self, groups: list[PartGroup], named: list[Part]) -> "PictureImport | None":
        found = [(part, whole) for parts, whole in groups for part in parts if part not in named]
        if found := [(part, whole) for part, whole in found if part.kind == PICTURE]:
            begin("Reading the picture")
            # Only now, as SciPy takes a while to load.
            from hexnb.formats.map_pictures import PictureImport

            self.picture = PictureImport(self._gathered, self._picture_choices, strict=self._strict)
            self.picture.choose(dict(found))
        elif self._strict and self._picture_choices != PictureChoices():
            raise WorldError("“page”, “centres” and “across” are for a map's picture. Give one.")
        return self.picture if self.picture and self.picture.image else None

    def _build(self) -> World:
        """Files that update a world are read under its procedure."""
        gathered, like = self._gathered, self._like
        if gathered.carried:
            world = build_with_procedure(gathered.sheets, gathered.carried, gathered.problems)
        else:
            world = build_world(
                gathered.sheets, problems=gathered.problems, procedure=self._procedure
            )
        world = (
            for_update(world, like) if like else under(world, self._procedure or world.procedure)
        )
        gathered.notices += world.notices
        note_own_columns(gathered, world)
        return world

    def _read_files(self, source: FileSource, key: FileSource | None) -> list[PartGroup]:
        gathered, detector = self._gathered, self._detector
        gathered.dotted_shift = self._remembered.dotted_shift
        groups = detector.open(source, "world")
        keys = [] if key is None else detector.open(key, "key")
        detector.place_choices(keys or groups)
        detector.read(groups, "world")
        held = len(gathered.keys), len(gathered.problems), dict(gathered.sheets)
        detector.read(keys, "key")
        if keys and held == (len(gathered.keys), len(gathered.problems), gathered.sheets):
            message = "No hex is keyed. Give a sheet with a Hex column, or headings like ## 0507."
            gathered.fault(str(key), None, message)
        return groups

    def _take_grid(self, like: World) -> None:
        """A key without its map is laid out as the map was, and so is any in printed numbers."""
        settings = self._gathered.sheets.get("settings", RawSheet({}, ""))
        stated = set(map(fold, settings.columns.get("setting", ())))
        if not stated & {"digits", "numbering"}:
            missing = (name for name in GRID_SETTINGS if name not in stated)
            rows = [row for name in missing for row in rows_of(like, "settings", name)]
            self._gathered.add("settings", RawSheet.of_rows(rows, "settings"))

    def _keep_tables(self, like: World, *, partial: bool) -> None:
        """A table that has become faulty stays as it was. A `partial` file may call any other."""
        sheet = self._gathered.sheets.get("tables", RawSheet({}, ""))
        held = set(map(fold, sheet.columns.get("table", ())))
        wanted = list(map(fold, self._gathered.faulty))
        texts = (text for column in ("result", "then") for text in sheet.columns.get(column, ()))
        wanted += (name for text in texts for name in calls(text) if partial)
        for key in wanted:
            if key not in held and (rows := rows_of(like, "tables", key)):
                held.add(key)
                wanted += (name for row in rows for name in calls(row["result"]))
                wanted += (name for row in rows for name in calls(row.get("then", "")))
                self._gathered.add("tables", RawSheet.of_rows(rows, "tables"))

    def _without_hexes(self, *, pictured: bool) -> None:
        """Tables or a picture alone can update a world. They get its hexes, all unpainted."""
        gathered, like = self._gathered, self._like
        if gathered.problems:
            raise WorldError.listing(gathered.problems)
        sheets = (sheet for name, sheet in gathered.sheets.items() if name != "settings")
        if not like or not (pictured or any(sheets)):
            wanted = "Give hexes.csv, a sheet with a Hex column, a map, or headings like ## 0507."
            lines = [f"There is no map or hex key here. {wanted}", *gathered.notices]
            raise WorldError("\n".join(lines))
        labels = list(like.sheet("hexes").columns["hex"])
        gathered.add("hexes", RawSheet({"hex": labels, "terrain": [UNPAINTED] * len(labels)}, ""))

    def _publicity(self, world: World) -> list[Change]:
        kept = self._like and self._like.config.public_places
        public = self._gathered.public and (self.has_places or kept)
        public = public and (not kept or "public_places" not in world.own.settings)
        return [setting_change(world, "public_places", "yes")] if public else []

    def _classing(self, world: World, choices: Choices) -> list[Change]:
        """Players are told the stock terrain that a word is like, unless the GM shows the word."""
        changes = []
        for word in world.unclassed:
            settled = self._like and self._like.terrain(word).classed
            if word != UNPAINTED and (word in choices.terrains or not settled):
                like, shown = choices.terrains.get(word, ""), choices.shown.get(word, False)
                self.terrains[word] = like, shown
                row = {"terrain": word, "like": like, "seen_as": word if shown else like}
                changes += [amend(world, "terrains", word, row)] if like or shown else []
        return changes

    def _note_terrains(self, world: World) -> None:
        gathered, hexes = self._gathered, self._gathered.sheets["hexes"]
        words = sorted(set(map(fold, set(hexes.columns["terrain"]))))
        read_as = {word: world.terrain_name(word) for word in words}
        changed = (f"{word} as {name}" for word, name in read_as.items() if name != word)
        gathered.note_all(hexes.source, "Read ….", changed)
        if UNPAINTED in words and not self._like:
            bare = hexes.columns["terrain"].count(UNPAINTED)
            gathered.note(hexes.source, f"{YET_TO_PAINT}: {bare:,}.")
