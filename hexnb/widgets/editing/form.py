"""A row of a sheet as a form, which never loses what has been typed into it."""

from collections.abc import Mapping

import ipywidgets as w

from hexnb.widgets import kit
from hexnb.widgets.desk import Desk
from hexnb.widgets.editing.tool import Tool
from hexnb.world import rows_of
from hexnb.world.fields import as_text

NEW = ""
"""The key of a record that is yet to be added."""


class Form:
    """Each record's unsaved changes are kept until they are saved or discarded."""

    def __init__(self, **fields: w.Widget) -> None:
        self.fields = fields
        self._blank = self._saved = self._values()
        self._key = NEW
        self._drafts: dict[str, dict[str, str]] = {}

    def __getitem__(self, name: str) -> w.Widget:
        return self.fields[name]

    def _values(self) -> dict[str, str]:
        values = {name: field.value for name, field in self.fields.items()}
        return {name: v if isinstance(v, str) else as_text(v) for name, v in values.items()}

    @property
    def changed(self) -> dict[str, str]:
        return {name: text for name, text in self._values().items() if text != self._saved[name]}

    def has_draft(self, key: str) -> bool:
        return bool(self.changed if key == self._key else self._drafts.get(key))

    def show(self, key: str, row: Mapping[str, str]) -> None:
        self._drafts[self._key] = self.changed
        self._key = key
        self._saved = {name: row.get(name, blank) for name, blank in self._blank.items()}
        self._fill(self._drafts.pop(key, {}))

    def discard(self) -> None:
        self._fill({})

    def _fill(self, draft: Mapping[str, str]) -> None:
        for name, text in (self._saved | dict(draft)).items():
            field = self.fields[name]
            if isinstance(field, w.Dropdown) and text not in field._options_values:
                field.options = (*field.options, (text, text))
            field.value = text == "yes" if isinstance(field, w.Checkbox) else text


def line(label: str, hint: str = "") -> w.Text:
    return w.Text(description=label, placeholder=hint, _dom_classes=["hx-aligned"])


def lines(label: str, hint: str, rows: int) -> w.Textarea:
    return w.Textarea(description=label, placeholder=hint, rows=rows, _dom_classes=["hx-aligned"])


def choice(label: str, *values: str, blank: str = "") -> w.Dropdown:
    """A dropdown of words, led by `blank` for none of them if that is given."""
    options = [(blank, "")] * bool(blank) + [(value, value) for value in values]
    return w.Dropdown(options=options, description=label)


class RecordTool(Tool):
    """Adds, changes and removes the records of one sheet."""

    sheet: str

    def __init__(self, desk: Desk, form: Form, *more: w.Widget) -> None:
        super().__init__(desk)
        self.form, self.key = form, NEW
        self.saver = desk.button("Save", self._save, primary=True)
        self.remover = desk.button("Remove", self._remove, "Undo edit brings it back")
        discard = desk.button("Discard", form.discard, "Drop what hasn't been saved")
        self.buttons = kit.row(self.saver, discard, *more, self.remover)

    def add(self, values: dict[str, str]) -> str:
        """Add a record, and return its key."""
        raise NotImplementedError

    def change(self, values: dict[str, str]) -> str:
        """Change the record, and return its key, which may have changed with it."""
        noun = self.sheet.removesuffix("s")
        self.desk.act(f"update_{noun}", **{noun: self.key}, details=values)
        return self.key

    def row(self) -> dict[str, str]:
        return rows_of(self.world, self.sheet, self.key)[0] if self.key else {}

    def pick(self, value: str) -> None:
        self.key = value
        self.refresh()

    def refresh(self) -> None:
        if self.key not in getattr(self.world.own, self.sheet):
            self.key = NEW
        self.form.show(self.key, self.row())
        self.saver.description = "Save" if self.key else "Add"
        kit.show(self.remover, bool(self.key))

    def _save(self) -> None:
        was, changed = self.key, self.form.changed
        key = self.change(changed) if was else self.add(changed)
        # Saving has refreshed the form, perhaps on another record, with the typing as a draft.
        self.form.show(was, {})
        self.form.discard()
        self.pick(key)

    def _remove(self) -> None:
        noun = self.sheet.removesuffix("s")
        self.desk.act(f"remove_{noun}", **{noun: self.key})
