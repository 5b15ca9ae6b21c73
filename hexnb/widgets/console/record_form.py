"""The form that adds or changes a creature or a person, with any columns."""

from collections.abc import Callable, Sequence
from typing import Any

from hexnb.errors import RuleError
from hexnb.ui import kit
from hexnb.widgets.console.panel import ConsolePanel
from hexnb.widgets.console.play_context import PlayContext
from hexnb.widgets.fields import TextField
from hexnb.widgets.own_column_boxes import OwnColumnBoxes
from hexnb.words import fold
from hexnb.world import rows_of
from hexnb.world.creature_stats import stat_columns
from hexnb.world.raw import row_noun


class RecordForm(ConsolePanel):
    def __init__(
        self,
        context: PlayContext,
        sheet: str,
        done: Callable[[str], None],
        example: tuple[str, str],
        above: Sequence[dict[str, TextField]],
        below: dict[str, TextField],
    ) -> None:
        """`done` takes the key of the record to show next.

        Rows of fields go `above` the GM's own columns, of which there is an `example`.
        """
        super().__init__(context)
        self.key, self._sheet, self._done = "", sheet, done
        known = {name: field for row in (*above, below) for name, field in row.items()}
        self.fields = self.form(row_noun(sheet), **known)
        self._known = list(known)
        self._own = OwnColumnBoxes(self.fields, *example)
        self._saver = context.button("Save", self._save, primary=True)
        self.widget = kit.column(
            *(kit.row(*row.values()) for row in above),
            self._own.widget,
            *below.values(),
            self._own.another,
            kit.row(self._saver, context.button("Cancel", self._cancel)),
            css="hx-column hx-form",
        )

    def _cancel(self) -> None:
        self.fields.discard()
        self._done(self.key)

    def _save(self) -> None:
        noun = row_noun(self._sheet)
        details = {name: text for name, text in self.fields.changed.items() if name in self._known}
        details |= self._own.changed
        if not (name := self.fields["name"].value.strip()):
            raise RuleError(f"Give the {noun} a name.")
        saved = self.fields.on_saved(then=lambda: self._done(fold(name)))
        verb = "update" if self.key else "add"
        subject: dict[str, Any] = {noun: self.key} if self.key else {"name": name}
        self.context.act(f"{verb}_{noun}", details=details, then=saved, **subject)

    def refresh(self) -> None:
        row = rows_of(self.world, self._sheet, self.key)[0] if self.key else {}
        columns = stat_columns(getattr(self.world.own, self._sheet))
        long = [header for header, is_long in columns.items() if is_long]
        self._own.offer({header: header for header in columns}, long)
        known = {name: row.get(name, "") for name in self._known}
        self.fields.show(self.key, known | self._own.saved(row))
        self._saver.description = "Save" if self.key else "Add"
