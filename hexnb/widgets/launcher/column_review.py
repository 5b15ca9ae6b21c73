"""Shows a file's first rows and what it and its columns were taken for, to be changed."""

from collections.abc import Callable, Iterable

import ipywidgets as w

from hexnb.formats.choices import OWN, SKIP, FileChoices
from hexnb.formats.columns import REPEATABLE, meanings, taken_for
from hexnb.formats.pages import NO_HEADER, RawPage
from hexnb.formats.parts import PICTURE, Part
from hexnb.ui import kit
from hexnb.widgets import fields
from hexnb.widgets.form import Form

_ROWS = 3
_HEADER_ROWS = 10
_KINDS = {
    "": "not recognised",
    "map": "a Text Mapper map",
    "worldographer": "a Worldographer map",
    "foundry": "Foundry tables",
    PICTURE: "a picture",
    "text": "a key or tables in text",
    "key": "a hex key",
    "tables": "roll tables",
    "hexes": "hexes, with public names",
    SKIP: "left out",
}
_MEANINGS = {
    OWN: "(GM's own)",
    SKIP: "(left out)",
    "hex": "hex number",
    "x": "column (x)",
    "y": "row (y)",
    "key": "key text",
    "feature": "place",
    "number": "how many",
}


def _kind_words(kind: str) -> str:
    return _KINDS.get(kind, f"the {kind} sheet")


class ColumnReview:
    """One file or tab at a time. `choose` takes its name and all that is now said of it."""

    def __init__(self, guard: kit.Guard, choose: Callable[[str, FileChoices], None]) -> None:
        self._choose = choose
        self._parts: dict[str, Part] = {}
        self._picked = ""
        self._form = Form(kind=fields.choice("Read as"), header=fields.choice("Header"))
        self._form.on_change(guard(self._changed))
        self._tabs = kit.Page(pick=guard(self._pick))
        self._columns = kit.Pool(self._column, "hx-import-columns")
        self._lines = kit.Page("hx-import-cells")
        self.widget = kit.column(
            self._tabs,
            kit.row(self._form["kind"], self._form["header"]),
            self._columns.widget,
            self._lines,
            css="hx-column hx-import-file",
        )

    def _column(self, n: int) -> w.Widget:
        return kit.column(self._form.add(str(n), w.Dropdown()), kit.Page("hx-import-cells"))

    def show(self, parts: Iterable[Part], faulty: Iterable[str]) -> None:
        """A file that is new comes to the front, and before it, one of those that are `faulty`."""
        known, self._parts = self._parts, {part.source: part for part in parts}
        new = [source for source in self._parts if source not in known]
        new.sort(key=lambda source: self._parts[source].kind == PICTURE)
        wanting = [source for source in faulty if source in self._parts]
        wanting += (source for source in new if not self._parts[source].kind)
        if new or self._picked not in self._parts:
            self._picked = next(iter([*wanting, *new, *self._parts]), "")
        kit.show(self.widget, bool(self._parts))
        if self._parts:
            self._pick(self._picked)

    def _pick(self, source: str) -> None:
        self._picked, part, form = source, self._parts[source], self._form
        listed = [(name, _kind_words(each.kind)) for name, each in self._parts.items()]
        self._tabs.fill("launcher/parts", parts=listed, picked=source)
        # Markdown is text, whether it holds a key or tables.
        kinds = dict.fromkeys([*(part.kinds if "party" in part.kinds else part.kinds[:1]), SKIP])
        kinds[part.kind] = None
        form.offer("kind", [(_kind_words(kind), kind) for kind in kinds])
        saved: dict[str, object] = {"kind": part.kind}
        page = part.page if part.page and part.page.numbers else None
        if page:
            saved |= self._show_page(page, part.kind)
        else:
            self._columns.take(0)
        lines = [] if page else list(filter(str.strip, part.text[:5_000].split("\n")))
        self._lines.fill("launcher/first_rows", header=None, lines=lines[:_ROWS])
        kit.show(form["header"], bool(page))
        form.show(source, saved)

    def _show_page(self, page: RawPage, kind: str) -> dict[str, object]:
        """Returns what the page's fields should say."""
        at = page.header_at
        header = 0 if at == NO_HEADER else page.numbers[at]
        numbers = sorted({*page.numbers[:_HEADER_ROWS], header} - {0})
        self._form.offer("header", [("none", 0), *((f"row {n}", n) for n in numbers)])
        taken = taken_for(page, kind)
        for n, (box, meaning) in enumerate(zip(self._columns.take(len(taken)), taken, strict=True)):
            offered = dict.fromkeys([OWN, SKIP, *meanings(kind), meaning])
            self._form.offer(str(n), [(_MEANINGS.get(m, m.replace("_", " ")), m) for m in offered])
            cells, (dropdown, first_rows) = page.columns[n], box.children
            lines = cells[at + 1 : at + 1 + _ROWS]
            first_rows.fill(
                "launcher/first_rows", header=cells[at] if header else None, lines=lines
            )
            kit.show(dropdown, kind != SKIP)
            kit.show(box, any(cells))
        return {"header": header} | {str(n): meaning for n, meaning in enumerate(taken)}

    def _changed(self) -> None:
        part, changed = self._parts[self._picked], self._form.changed
        saved = self._form.on_saved()
        said = part.choices
        for name, value in changed.items():
            if name == "kind":
                # What the columns were said to be belongs to the kind of sheet that it was.
                stay = said.columns if SKIP in {value, part.kind} or not part.kind else ()
                said = said.model_copy(update={"kind": value, "columns": stay})
            elif name == "header":
                said = said.model_copy(update={"header": value})
            elif part.page:
                columns = _columns(part.page, int(name), value)
                said = said.model_copy(update={"columns": columns})
        try:
            self._choose(part.source, said)
        finally:
            saved()


def _columns(page: RawPage, changed: int, meaning: str) -> tuple[tuple[int | str, str], ...]:
    """By header where one tells them apart, so that the choice outlasts a column being added."""
    headers = page.written_headers
    kept = {n: m for n, m in page.chosen.items() if m != meaning or m in REPEATABLE}
    return tuple(
        (headers[n] if headers[n] and headers.count(headers[n]) == 1 else n + 1, m)
        for n, m in (kept | {changed: meaning}).items()
    )
