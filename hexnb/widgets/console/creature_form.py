"""The form that adds a creature, or changes one."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from hexnb.errors import RuleError
from hexnb.ui import kit
from hexnb.widgets import fields
from hexnb.widgets.console.panel import ConsolePanel
from hexnb.words import fold
from hexnb.world import rows_of
from hexnb.world.creature_stats import stat_columns

if TYPE_CHECKING:
    from hexnb.widgets.console.console import Console

_OWN = "own "
"""Leads the name of the field for one of the GM's columns, which may be called anything."""


class CreatureForm(ConsolePanel):
    def __init__(self, console: "Console", done: Callable[[str], None]) -> None:
        """`done` takes the key of the creature to show next."""
        super().__init__(console)
        self.key, self._done = "", done
        self._form = form = self.form(
            "creature",
            name=fields.line("Name"),
            plural=fields.line("Plural", "If it is unusual"),
            hp=fields.line("HP", "9, or 2d8"),
            xp=fields.line("XP", "For one"),
            treasure=fields.line("Treasure", "2d6 gp each, [treasure]"),
            seen_as=fields.line("Seen as", "What players would call it"),
            notes=fields.lines("Notes"),
            header=fields.line(hint="Another column, such as AC"),
            value=fields.line(hint="Its value"),
        )
        self._own = kit.row(css="hx-row hx-creature-stats")
        self._saver = console.button("Save", self._save, primary=True)
        self.widget = kit.column(
            kit.row(form["name"], form["plural"]),
            kit.row(form["hp"], form["xp"]),
            self._own,
            *(form[name] for name in ("treasure", "seen_as", "notes")),
            kit.row(form["header"], form["value"]),
            kit.row(self._saver, console.button("Cancel", self._cancel)),
            css="hx-column hx-form",
        )

    def focus(self) -> None:
        self._form.focus()

    def _cancel(self) -> None:
        self._form.discard()
        self._done(self.key)

    def _save(self) -> None:
        changed, drop_draft = self._form.changed, self._form.on_saved()
        header, value = (changed.pop(name, "").strip() for name in ("header", "value"))
        if bool(header) != bool(value):
            raise RuleError("Give the new column both a name and a value, such as AC and 13.")
        details = {name.removeprefix(_OWN): text for name, text in changed.items()}
        details |= {header: value} if header else {}
        if not (name := self._form["name"].value.strip()):
            raise RuleError("Give the creature a name.")

        def saved() -> None:
            drop_draft()
            self._done(fold(name))

        if self.key:
            self.context.act("update_creature", creature=self.key, details=details, then=saved)
        else:
            self.context.act("add_creature", name=name, details=details, then=saved)

    def refresh(self) -> None:
        row = rows_of(self.world, "creatures", self.key)[0] if self.key else {}
        columns = stat_columns(self.world.own.creatures)
        for header, is_long in columns.items():
            if _OWN + header not in self._form.fields:
                field = fields.lines(header, rows=2) if is_long else fields.line(header)
                self._own.children = (*self._own.children, self._form.add(_OWN + header, field))
        for field in self._own.children:
            kit.show(field, field.description in columns)
        own = {_OWN + header: row.get(header, "") for header in columns}
        known = {name: text for name, text in row.items() if name not in columns}
        self._form.show(self.key, known | own)
        self._saver.description = "Save" if self.key else "Add"
