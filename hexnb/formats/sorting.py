"""Works out what each file is, and hands it to its reader."""

import re
from collections.abc import Iterable
from dataclasses import replace

from hexnb.formats.delimited import csv_page
from hexnb.formats.draft import Draft, refusal, some
from hexnb.formats.foundry import read_foundry
from hexnb.formats.headers import (
    KEY_COLUMNS,
    headedness,
    sheet_called,
    sheet_headed,
    sheet_resembling,
)
from hexnb.formats.keys import as_key, is_hexes_sheet
from hexnb.formats.markdown import read_markdown
from hexnb.formats.pages import Page
from hexnb.formats.rolltables import add_tables, name_apart, tables_on
from hexnb.formats.sources import File, Source, gather, text_of
from hexnb.formats.textmapper import looks_like_map, read_text_mapper
from hexnb.formats.worldographer import read_worldographer
from hexnb.world.raw import known_columns

_SHEETS = {".csv", ".tsv", ".tab"}
_WORKBOOKS = {".xlsx", ".xlsm"}
_TEXTS = {".txt", ".text", ".map", ""}
_MARKDOWN = {".md", ".markdown"}
_READABLE = {*_SHEETS, *_WORKBOOKS, *_TEXTS, *_MARKDOWN, ".json", ".wxx"}
_FENCED = re.compile(r"```[\w-]*(\n.*\n)```\s*", re.DOTALL)
"""A file that was pasted from a chat or a web page."""
_ADVICE = dict.fromkeys((".xls", ".ods", ".numbers"), "Save it as .xlsx or CSV.") | {
    ".hxm": "Open it in Worldographer and save it as .wxx.",
    ".hexnb": "This is a campaign: open it with Campaign.open.",
}


class Sorter:
    """`wanted` is `world`, `key` or `tables`."""

    def __init__(self, draft: Draft, wanted: str) -> None:
        self.draft, self.wanted = draft, wanted

    def read(self, source: Source) -> None:
        for files, whole in gather(source, self.draft):
            # A world's own folder may also hold handouts and old drafts, which are not the world.
            exact = {sheet_called(file.stem) for file in files if file.suffix in _SHEETS}
            closed = whole and "hexes" in exact
            pages: list[Page] = []
            for file in files:
                named = file.suffix in _SHEETS and (sheet_resembling(file.stem) or not closed)
                if closed and not named and file.suffix not in _SHEETS:
                    self._leave_out(file.name, file.stem, exact)
                elif whole and file.suffix not in _READABLE:
                    self.draft.note(file.name, "Left out, as no kind of file that hexnb reads.")
                else:
                    # A stray file's faults are none of the world's.
                    draft = self.draft if named or not closed else Draft()
                    with draft.going_on(sheet_called(file.stem)):
                        pages += self._file(file, draft)
                    if draft.problems and draft is not self.draft:
                        self._leave_out(file.name, file.stem, exact)
            self._pages(pages, closed=closed)

    def _leave_out(self, source: str, name: str, present: Iterable[str | None]) -> None:
        if (sheet := sheet_called(name)) and sheet not in present:
            self.draft.note(source, f"Left out. To make it the {sheet} sheet, save it as CSV.")
        else:
            self.draft.note(source, "Left out, as not one of the world's sheets.")

    def _file(self, file: File, draft: Draft) -> list[Page]:
        """Read a file. A CSV file's page is handed back, to be sorted among its fellows."""
        if file.suffix not in _READABLE:
            advice = _ADVICE.get(file.suffix, "Give CSV, .xlsx, .txt, .md, .wxx, .json or .zip.")
            raise refusal(file.name, f"hexnb can't read a {file.suffix} file. {advice}")
        if file.suffix == ".wxx":
            read_worldographer(file, draft)
        elif file.suffix in _WORKBOOKS or file.data.startswith(b"PK\x03\x04"):
            from hexnb.formats.tabs import workbook_pages

            tabs = [page for page in workbook_pages(file, draft) if page.numbers]
            if len(tabs) == 1 and not sheet_called(tabs[0].name):
                return [replace(tabs[0], name=file.stem)]
            self._pages(tabs, closed=any(sheet_called(tab.name) == "hexes" for tab in tabs))
        else:
            return self._text(file, text_of(file.data, file.name, draft), draft)
        return []

    def _text(self, file: File, text: str, draft: Draft) -> list[Page]:
        if file.suffix not in _MARKDOWN and (fenced := _FENCED.fullmatch(text)):
            text = fenced[1]
        kind = file.suffix if file.suffix not in _TEXTS else self._kind_of(text)
        if kind == ".json":
            read_foundry(text, file.name, file.stem, draft)
        elif kind in _MARKDOWN:
            read_markdown(text, file.name, file.stem, draft, keyed=self.wanted != "tables")
        elif kind in _SHEETS:
            return [csv_page(file.stem, file.name, text, draft)]
        else:
            read_text_mapper(text, file.name, draft)
        return []

    def _kind_of(self, text: str) -> str:
        """What a `.txt` file holds."""
        lines = text[:20_000].split("\n", 10)[:10]
        rows = (line.split(mark) for line in lines if line[:1] not in "#|" for mark in ",;\t")
        if any(headedness(row) > 1 for row in rows):
            return ".csv"
        if text.lstrip().startswith("{"):
            return ".json"
        is_map = self.wanted == "world" and "```" not in text and looks_like_map(text)
        return ".txt" if is_map else ".md"

    def _pages(self, pages: list[Page], *, closed: bool) -> None:
        """With `closed`, a page is left out unless it is one of the sheets not yet there."""
        exact = {sheet_called(page.name) for page in pages}
        for page in sorted(pages, key=lambda page: not sheet_called(page.name)):
            called, headed = sheet_called(page.name), sheet_headed(page.headers)
            alike = sheet_resembling(page.name)
            if called == "terrains" and headed == "key":
                called = None  # `terrain.csv` can as well be the map.
            if headed == "features" and not alike and (len(pages) == 1 or self.wanted == "key"):
                headed = "key"
            # Headers say more than a name that is only near.
            sheet = called or (headed if headed not in {None, "key"} else None)
            sheet = sheet or (alike if not headed or alike not in {"terrains", "tables"} else None)
            if closed and not called and (not sheet or sheet in exact):
                self._leave_out(page.source, page.name, exact)
                continue
            if sheet and not called and self.wanted != "tables":
                self.draft.note(page.source, f"Read as the {sheet} sheet.")
            with self.draft.going_on(sheet):
                self._page(page, sheet or headed, lone=len(pages) == 1)

    def _page(self, page: Page, sheet: str | None, *, lone: bool) -> None:
        draft = self.draft
        laid_out = sheet in {None, "tables"} and sheet_headed(page.headers) != "tables"
        if laid_out and (tables := tables_on(page)):
            name_apart(tables, draft, page.name)
            add_tables(tables, page.source, draft)
        elif sheet is None:
            if lone:
                wanted = "Roll or d6" if self.wanted == "tables" else "Hex"
                found = some(f"“{header[:30]}”" for header in page.headers[:12] if header)
                message = f"No column is headed {wanted}; found {found or 'nothing'}."
                raise refusal(page.source, f"{message} Add or mend the header row.")
            draft.note(page.source, "Left out: its headers are those of no sheet, key or table.")
        elif self.wanted != "tables" or sheet == "tables":
            self._sheet(page, sheet)

    def _sheet(self, page: Page, sheet: str) -> None:
        draft, name = self.draft, "hexes" if sheet == "key" else sheet
        raw = page.sheet(draft, name)
        if name == "hexes" and (
            self.wanted == "key"
            or not is_hexes_sheet(raw, named=sheet == "hexes")
            or (sheet == "key" and "hexes" in draft.sheets)
        ):
            raw, known = as_key(raw), KEY_COLUMNS
            draft.keys.append(raw)
        else:
            raw, known = raw.named(name), known_columns(name)
            if name == "tables" and "table" not in raw.columns and not sheet_called(page.name):
                raw = replace(raw, columns={"table": [page.name] * len(raw), **raw.columns})
            draft.add(name, raw)
            if self.wanted == "tables":
                return  # Tables read alone may be the generator's, which has columns of its own.
        own = (f"“{k}”" for k in raw.columns if k not in known and any(raw.columns[k]))
        draft.note_all(page.source, "Kept for the GM, with no effect on play: ….", own)
