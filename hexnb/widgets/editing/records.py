"""A row of a sheet as a form."""

from collections.abc import Callable, Hashable, Mapping
from functools import partial
from typing import Any

import ipywidgets as w

from hexnb.ui import kit
from hexnb.widgets import fields
from hexnb.widgets.console_context import ConsoleContext
from hexnb.widgets.editing.tool import EditTool
from hexnb.world import rows_of
from hexnb.world.fields import as_text

NEW = ""
"""The key of a record that is yet to be added."""

Saved = Callable[[str], None]
"""Takes the record's key, once it is saved."""


def line(label: str, hint: str = "") -> w.Widget:
    return fields.line(label, hint).add_class("hx-aligned")


def lines(label: str, hint: str, rows: int) -> w.Widget:
    return fields.lines(label, hint, rows).add_class("hx-aligned")


class RecordTool(EditTool):
    """Adds, changes and removes the records of one sheet."""

    sheet: str

    def __init__(self, context: ConsoleContext, *more: w.Widget, **columns: w.Widget) -> None:
        super().__init__(context)
        self.record = self.form(self.sheet, **columns)
        self.key = NEW
        self.saver = context.button("Save", self._save, primary=True)
        self.remover = context.button("Remove", self._remove, "Undo edit brings it back")
        discard = context.button("Discard", self._discard, "Drop what hasn't been saved")
        self.buttons = kit.row(self.saver, discard, *more, self.remover)

    def add(self, values: dict[str, str], saved: Saved) -> None:
        raise NotImplementedError

    def change(self, values: dict[str, str], saved: Saved) -> None:
        self._act("update", partial(saved, self.key_after(values)), details=values)

    def _act(self, verb: str, then: Callable[[], None], **params: Any) -> None:
        noun = self.sheet.removesuffix("s")
        params[noun] = self.key
        self.context.act(f"{verb}_{noun}", then=then, **params)

    def key_after(self, values: Mapping[str, str]) -> str:
        """Of a record that is changed so."""
        return self.key

    def subject(self) -> Hashable:
        return self.key

    def pick(self, value: str) -> None:
        self.key = value
        self.refresh()
        self.record.focus()

    def refresh(self) -> None:
        if self.key not in getattr(self.world.own, self.sheet):
            self.key = NEW
        row: dict[str, Any] = rows_of(self.world, self.sheet, self.key)[0] if self.key else {}
        ticks = [
            name for name, field in self.record.fields.items() if isinstance(field, w.Checkbox)
        ]
        self.record.show(self.subject(), row | {name: row.get(name) == "yes" for name in ticks})
        self.saver.description = "Save" if self.key else "Add"
        kit.show(self.remover, bool(self.key))

    def _save(self) -> None:
        drop_draft = self.record.on_saved()

        def saved(key: str) -> None:
            drop_draft()
            self.key = key
            self.refresh()

        changed = self.record.changed.items()
        values = {name: v if isinstance(v, str) else as_text(v) for name, v in changed}
        (self.change if self.key else self.add)(values, saved)

    def _discard(self) -> None:
        self.record.discard()
        self.refresh()

    def _remove(self) -> None:
        self._act("remove", self.record.on_saved())
