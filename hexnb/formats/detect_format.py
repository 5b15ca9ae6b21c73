"""Works out what each file is, given the files beside it, and hands it to its reader."""

from collections.abc import Callable, Collection, Mapping
from pathlib import PurePath

from hexnb.errors import WorldError
from hexnb.formats.choices import ANY_FILE, SKIP, FileChoices, original_name
from hexnb.formats.columns import with_choices
from hexnb.formats.foundry import read_foundry
from hexnb.formats.gathered import GatheredWorld, refusal
from hexnb.formats.headers import RULE_SHEET_SIGNS, sheet_called, sheet_headed, sheet_resembling
from hexnb.formats.key_headings import depends_on_the_map
from hexnb.formats.markdown import read_markdown
from hexnb.formats.parts import CSV, PICTURE, READABLE, Part, PartGroup, parts_of
from hexnb.formats.rule_sheets import has_headers_of, rule_sheet_called, rule_sheet_resembling
from hexnb.formats.sheets import kind_of_page, read_page, unrecognised
from hexnb.formats.sources import PICTURES, File, FileSource, gather
from hexnb.formats.textmapper import read_text_mapper
from hexnb.formats.worldographer import read_worldographer
from hexnb.progress import begin
from hexnb.words import fold, hint, join
from hexnb.world import SHEETS
from hexnb.world.procedure import PROCEDURE_SHEETS, RULE_SHEETS

_ByFile = Mapping[str, FileChoices]


class FormatDetector:
    """Each of `choices` must fit its file, while the `lenient` ones may fit none.

    `wanted` is `world`, `key`, `tables` or `procedure`.
    """

    def __init__(self, gathered: GatheredWorld, choices: _ByFile, lenient: _ByFile) -> None:
        self.gathered = gathered
        self.choices = {self._key(name): each for name, each in choices.items()}
        self.lenient = {self._key(name): each for name, each in lenient.items()}
        self.parts: list[Part] = []

    @staticmethod
    def _key(name: str) -> str:
        return fold(original_name(PurePath(name).name))

    def _chosen(self, *names: str) -> FileChoices:
        keys = list(map(self._key, names))
        found = (held[key] for held in (self.choices, self.lenient) for key in keys if key in held)
        return next(found, FileChoices())

    def open(self, source: FileSource, wanted: str) -> list[PartGroup]:
        groups = []
        for files, whole in gather(source, self.gathered):
            # A world's own folder may also hold handouts and old drafts, which are not the world.
            closed = whole and any(f.suffix in CSV and _is_hexes(f.stem) for f in files)
            closed |= whole and wanted == "procedure" and any(f.suffix in CSV for f in files)
            groups.append(group := PartGroup([], whole))
            for file in files:
                stray = file.suffix not in (CSV if closed else READABLE)
                if wanted == "world" and file.suffix in PICTURES:
                    group.parts.append(Part(file, PICTURE, choices=self._chosen(file.name)))
                elif whole and stray and not self._chosen(file.name).kind:
                    group.parts.append(Part(file, SKIP))
                elif len(parts := self._parts(file, wanted)) > 1:
                    groups.append(PartGroup(parts, whole=True))
                else:
                    group.parts.extend(parts)
        self.parts += (part for group in groups for part in group.parts)
        return groups

    def _parts(self, file: File, wanted: str) -> list[Part]:
        begin(f"Reading {file.name}")
        parts = parts_of(file, self._chosen(file.name), maps=wanted == "world")
        for part in parts:
            part.choices = self._chosen(part.source, file.name, part.name)
        return parts

    def place_choices(self, likely: list[PartGroup]) -> None:
        """Check that each choice has its file, and find the file of those that name none."""
        names = {self._key(n) for p in self.parts for n in (p.source, p.file.name, p.name)}
        for name in self.choices.keys() - {ANY_FILE, *names}:
            sources = [part.source for part in self.parts]
            raise WorldError(f"No file or tab is called “{name}”.{hint(name, sources)}")
        if not (choices := self.choices.pop(ANY_FILE, None)):
            return
        headers = {fold(column) for column, _ in choices.columns if isinstance(column, str)}
        found = [(group, part) for group in likely for part in group.parts if part.kind != SKIP]
        tests: tuple[Callable[[Part], object], ...] = (
            lambda part: part.page or not (choices.columns or choices.header is not None),
            lambda part: part.page and headers <= set(map(fold, part.page.written_headers)),
            lambda part: part.page and not kind_of_page(part.page),
        )
        for fits in tests:
            found = [each for each in found if fits(each[1])] or found
        if len(found) != 1:
            sources = [part.source for _, part in found] or ["key.csv"]
            example = f'columns={{"{sources[0]}": {{1: "hex"}}}}'
            raise WorldError(f"Say which file is meant, {join(sources, 'or')}, as in {example}.")
        [(group, part)] = found
        self.choices[self._key(part.source)] = part.choices = choices
        if part.text and part.file.suffix not in CSV:
            # The choice may make a text file another kind of thing.
            [reopened] = self._parts(part.file, "world")
            group.parts[group.parts.index(part)] = self.parts[self.parts.index(part)] = reopened

    def read(self, groups: list[PartGroup], wanted: str) -> None:
        self.gathered.has_rules |= any(part.called in RULE_SHEETS for part in self.parts)
        for parts, whole in groups:
            exact = {part.called for part in parts if part.page or part.found.problems}
            closed = whole and any(
                _is_hexes(p.name) and p.kind not in {SKIP, PICTURE} for p in parts
            )
            lone = sum(part.kind != PICTURE for part in parts) == 1
            for part in sorted(parts, key=_reading_order) if len(parts) > 1 else parts:
                with self.gathered.going_on(part.called):
                    if part.page:
                        strict = part.choices in self.choices.values()
                        part.page = with_choices(part.page, part.choices, strict=strict)
                    if wanted == "procedure":
                        self._settle_in_procedure(part, exact, whole=whole)
                    else:
                        self._settle(part, wanted, exact if closed else None, lone=lone)
                    self._read(part, wanted, whole=whole)

    def _settle(
        self, part: Part, wanted: str, present: Collection[str | None] | None, *, lone: bool
    ) -> None:
        """In a world's own folder, whose sheets are those `present`, any other is left out."""
        note, called = self.gathered.note, part.called
        if part.choices.kind not in {"", *part.kinds}:
            kinds = join(part.kinds, "or")
            raise refusal(part.source, f"This can't be read as “{part.choices.kind}”. Say {kinds}.")
        if part.choices.kind == SKIP or (part.page and part.choices.kind):
            part.kind = part.choices.kind
        elif part.kind == SKIP and present is None:
            note(part.source, "Left out, as no kind of file that hexnb reads.")
        elif part.kind == SKIP and called and called not in (present or ()):
            note(part.source, f"Left out. To make it the {called} sheet, save it as CSV.")
        elif part.choices.kind or part.kind == PICTURE:
            return
        else:
            if part.page:
                has_map = "hexes" in self.gathered.sheets
                part.kind = kind_of_page(
                    part.page, as_key=wanted == "key", lone=lone, has_map=has_map
                )
            stray = present is not None and not called and not part.choices.columns
            if part.kind == SKIP or (stray and not _is_missing_sheet(part, present or ())):
                part.kind = SKIP
                note(part.source, f"Left out, as not one of the world's sheets.{_advice(part)}")
            elif (
                part.kind in SHEETS and not called and wanted != "tables" and part.kind != "tables"
            ):
                note(part.source, f"Read as the {part.kind} sheet.")

    def _settle_in_procedure(
        self, part: Part, present: Collection[str | None], *, whole: bool
    ) -> None:
        """Here a sheet's name is enough. A folder's other files, such as its notes, are let be."""
        if part.kind == SKIP:
            if sheet := sheet_called(part.name) or rule_sheet_called(part.name):
                advice = f"Left out. To make it the {sheet} sheet, save it as CSV."
                self.gathered.notices += [f"{part.source}: {advice}"] * (sheet not in present)
        elif part.page:
            # `events.csv` may well hold one of the procedure's tables.
            named = rule_sheet_called(part.name)
            called = named if named in PROCEDURE_SHEETS else part.called
            part.kind = called or kind_of_page(part.page) or rule_sheet_resembling(part.name) or ""
            spare = whole and not called and part.kind in present and part.kind != "tables"
            if spare or part.kind not in {*PROCEDURE_SHEETS, "hexes"}:
                part.kind = SKIP
                self.gathered.note(part.source, "Left out, as not one of a procedure's sheets.")

    def _read(self, part: Part, wanted: str, *, whole: bool) -> None:
        gathered, source = self.gathered, part.source
        if part.kind == SKIP:
            return
        begin(f"Reading {source}")
        gathered.notices += part.found.notices
        if part.found.problems and not part.page:
            raise WorldError.listing(part.found.problems)
        gathered.problems += part.found.problems
        if part.kind == "worldographer":
            read_worldographer(part.file, gathered)
        elif part.kind == "map":
            read_text_mapper(part.text, source, gathered)
        elif part.kind == "foundry":
            read_foundry(part.text, source, part.name, gathered)
        elif part.kind == "text":
            keyed = wanted in {"world", "key"} and part.choices.kind != "tables"
            sure = wanted == "key" or bool(part.choices.kind) or part.text.startswith("0")
            read_markdown(part.text, source, part.name, gathered, keyed=keyed, surely_a_key=sure)
        elif part.page and not part.kind:
            if not whole:
                raise refusal(source, unrecognised(part.page, wanted))
            gathered.note(source, f"Left out. {unrecognised(part.page, wanted)}")
        elif part.page and (wanted != "tables" or part.kind == "tables"):
            read_page(part.page, part.kind, gathered, tables_only=wanted == "tables")

    def used_choices(self) -> dict[str, FileChoices]:
        """By file, those worth keeping for the next time that these files are read."""
        return {
            original_name(part.source): part.choices
            for part in self.parts
            if part.choices != FileChoices()
        }


def _reading_order(part: Part) -> tuple[bool, ...]:
    """Maps come first, and then the sheets that are sure, so that a key finds them there."""
    waits = part.kind == "text" and depends_on_the_map(part.text)
    return waits, bool(part.page), not part.called


def _advice(part: Part) -> str:
    """For what has the name of a rule sheet, but not its headers."""
    if not (part.page and (sheet := rule_sheet_called(part.name))):
        return ""
    if has_headers_of(sheet, part.page.headers) and sheet in {"people", "creatures"}:
        return f" It looks like a roll table. For a {sheet} sheet, remove its rolls or weights."
    needed, telling = RULE_SHEET_SIGNS[sheet]
    article = "An" if sheet[0] in "aeiou" else "A"
    return f" {article} {sheet} sheet needs the columns “{needed}” and “{telling.split()[0]}”."


def _is_hexes(name: str) -> bool:
    return sheet_called(name) == "hexes"


def _is_missing_sheet(part: Part, present: Collection[str | None]) -> bool:
    if not part.page:
        return bool(sheet_resembling(part.name))
    own_layout = part.kind != "tables" or sheet_resembling(part.name) == "tables"
    own_layout = own_layout or sheet_headed(part.page.headers) == "tables"
    return part.kind in SHEETS and part.kind not in present and own_layout
