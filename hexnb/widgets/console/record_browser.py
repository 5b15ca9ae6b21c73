"""What the Creatures and People panels share: a list to filter, a record's page, and its form."""

from typing import Any

import ipywidgets as w

from hexnb.ui import kit
from hexnb.widgets import fields
from hexnb.widgets.console.handout_cards import HandoutCards
from hexnb.widgets.console.panel import ConsolePanel
from hexnb.widgets.console.play_context import PlayContext
from hexnb.widgets.console.record_form import RecordForm
from hexnb.world.raw import row_noun

LISTED = 60


class RecordBrowser(ConsolePanel):
    makes_edits = True

    def __init__(self, context: PlayContext, sheet: str, hint: str) -> None:
        """A subclass then calls `lay_out`."""
        super().__init__(context)
        self.key, self._editing, self._sheet = "", False, sheet
        self._filter = self.form(f"{sheet} filter", text=fields.line(hint=hint))
        self._filter.on_change(context.guard(lambda: self.show_record("")))
        self.handouts = HandoutCards(context, sheet)
        self.listing = self.page(show=self.show_record)
        self.about = self.page(show=self.show_record, **self.handouts.handlers)
        self.buttons = (
            context.button("Change", lambda: self.edit(self.key), key="c"),
            context.button("Remove", self._remove, "Undo edit brings it back"),
        )

    def lay_out(self, form: RecordForm, *below_about: w.Widget) -> None:
        new = self.context.button("New", lambda: self.edit(""), key="n")
        self._form, self._top = form, kit.row(self._filter["text"], new)
        self._detail = kit.column(self.about, self.handouts.widget, *below_about)
        self.widget = kit.column(self._top, self.listing, self._detail, form.widget)

    def show_list(self, text: str) -> None:
        raise NotImplementedError

    def show_page(self, record: Any) -> None:
        raise NotImplementedError

    def show_record(self, key: str) -> None:
        self.key, self._editing = key, False
        self.handouts.leave()
        self.refresh()

    def edit(self, key: str) -> None:
        self.key, self._editing = key, True
        self.refresh()
        self._form.fields.focus()

    def _remove(self) -> None:
        noun = row_noun(self._sheet)
        params: dict[str, Any] = {noun: self.key}
        self.context.act(f"remove_{noun}", **params)

    def refresh(self) -> None:
        if not (record := getattr(self.world.own, self._sheet).get(self.key)) and self.key:
            self.key, self._editing = "", False
        kit.show(self._top, not self._editing)
        kit.show(self._form.widget, self._editing)
        kit.show(self._detail, bool(record) and not self._editing)
        kit.show(self.listing, not (record or self._editing))
        if self._editing:
            self._form.key = self.key
            self._form.refresh()
        elif record:
            self.show_page(record)
        else:
            self.show_list(self._filter["text"].value)
