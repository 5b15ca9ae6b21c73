"""Opens files, and works out from what each holds how it should be read."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from hexnb.formats.choices import SKIP, FileChoices
from hexnb.formats.delimited import csv_page
from hexnb.formats.gathered import GatheredWorld, refusal
from hexnb.formats.headers import headedness, sheet_called
from hexnb.formats.pages import RawPage
from hexnb.formats.rule_sheets import (
    carried_sheet_on,
    has_headers_of,
    rule_sheet_called,
    rule_sheet_on,
)
from hexnb.formats.sources import PICTURES, File, text_of
from hexnb.formats.textmapper import looks_like_map
from hexnb.world import SHEETS

SHEET_KINDS = ("key", "tables", *(name for name in SHEETS if name != "tables"))
"""What a grid of cells can be read as."""
PICTURE = "picture"
"""The kind of a picture's file: the map, or a handout that a sheet names."""
CSV = {".csv", ".tsv", ".tab"}
_WORKBOOKS = {".xlsx", ".xlsm"}
_TEXTS = {".txt", ".text", ".map", ""}
_BY_SUFFIX = {".md": "text", ".markdown": "text", ".json": "foundry", ".wxx": "worldographer"}
READABLE = {*CSV, *_WORKBOOKS, *_TEXTS, *_BY_SUFFIX}
_FENCED = re.compile(r"```[\w-]*(\n.*\n)```\s*", re.DOTALL)
"""A file that was pasted from a chat or a web page."""
_ADVICE = dict.fromkeys((".xls", ".ods", ".numbers"), "Save it as .xlsx or CSV.") | {
    **dict.fromkeys((".gif", ".bmp", ".tif", ".tiff", ".svg", ".heic"), "Save it as PNG or JPEG."),
    ".hxm": "Open it in Worldographer and save it as .wxx.",
    ".hexnb": "This is a campaign: open it with Campaign.open.",
}


@dataclass(eq=False)
class Part:
    """A file, or one tab of a workbook."""

    file: File
    kind: str = ""
    """What it is taken for; blank while that is unknown."""
    text: str = ""
    page: RawPage | None = None
    found: GatheredWorld = field(default_factory=GatheredWorld)
    """The problems and notices from opening it, which count only if it is then read."""
    choices: FileChoices = field(default_factory=FileChoices)

    @property
    def source(self) -> str:
        return self.page.source if self.page else self.file.name

    @property
    def name(self) -> str:
        return self.page.name if self.page else self.file.stem

    @property
    def called(self) -> str | None:
        """The sheet that its name says it is, unless its headers show it to be notes."""
        if self.file.suffix in PICTURES:
            return None
        named = rule_sheet_called(self.name)
        if self.page:
            own = named if named and named == rule_sheet_on(self.page) else None
            return sheet_called(self.name) or own or carried_sheet_on(self.page)
        headers = re.split(r"[,;\t|]", self.text[:1000].partition("\n")[0])
        own = (
            named if named and self.file.suffix in CSV and has_headers_of(named, headers) else None
        )
        return sheet_called(self.name) or own

    @property
    def kinds(self) -> tuple[str, ...]:
        """What it could be read as."""
        suffix = self.file.suffix
        if suffix in PICTURES:
            return (PICTURE, SKIP)
        if suffix in _TEXTS:
            return ("map", "text", *SHEET_KINDS, "foundry", SKIP)
        if _BY_SUFFIX.get(suffix) == "text":
            return ("text", "key", "tables", SKIP)
        if suffix in _BY_SUFFIX:
            return (_BY_SUFFIX[suffix], SKIP)
        return (*SHEET_KINDS, SKIP) if suffix in READABLE else (SKIP,)


class PartGroup(NamedTuple):
    """Loose files, or a `whole` folder, zip or workbook, which may hold other things as well."""

    parts: list[Part]
    whole: bool


def parts_of(file: File, choices: FileChoices, *, maps: bool) -> list[Part]:
    """With `maps`, a text file may be taken for a map."""
    part = Part(file)
    with part.found.going_on():
        if file.suffix not in READABLE:
            advice = _ADVICE.get(file.suffix, "Give CSV, .xlsx, .txt, .md, .wxx, .json or .zip.")
            raise refusal(file.name, f"hexnb can't read a {file.suffix} file. {advice}")
        part.kind = _BY_SUFFIX.get(file.suffix, "")
        if part.kind == "worldographer":
            return [part]
        if file.suffix in _WORKBOOKS or file.data.startswith(b"PK\x03\x04"):
            return list(_tabs(file))
        part.text = text_of(file.data, file.name, part.found)
        if part.kind != "text" and (fenced := _FENCED.fullmatch(part.text)):
            part.text = fenced[1]
        if file.suffix in _TEXTS:
            part.kind = _kind_of(part.text, choices, maps=maps)
        if not part.kind:
            part.page = csv_page(file.stem, file.name, part.text, part.found)
    return [part]


def _tabs(file: File) -> Iterator[Part]:
    from hexnb.formats.tabs import workbook_pages

    pages, images = workbook_pages(file)
    tabs = [(page, found) for page, found in pages if page.numbers]
    on_disk = file.beside

    def beside(name: str) -> File | None:
        return File(name, lambda: images[name]) if name in images else on_disk(name)

    file = replace(file, beside=beside)
    for page, found in tabs:
        unnamed = len(tabs) == 1 and not (sheet_called(page.name) or rule_sheet_on(page))
        yield Part(file, page=replace(page, name=file.stem) if unnamed else page, found=found)


def _kind_of(text: str, choices: FileChoices, *, maps: bool) -> str:
    """What a `.txt` file holds, or blank for columns."""
    lines = text[:20_000].strip().split("\n", 10)[:10]
    if choices.kind in SHEET_KINDS:
        in_columns = any(all(mark in line for line in lines if line) for mark in ",;\t|")
        return "" if in_columns or choices.kind not in {"key", "tables"} else "text"
    if choices.kind in {"map", "text", "foundry"}:
        return choices.kind
    rows = (line.split(mark) for line in lines if line[:1] not in "#|" for mark in ",;\t")
    if choices.columns or any(headedness(row) > 1 for row in rows):
        return ""
    if text.lstrip().startswith("{"):
        return "foundry"
    return "map" if maps and "```" not in text and looks_like_map(text) else "text"
