"""A form's boxes for a sheet's own columns, and a pair that starts another column."""

from collections.abc import Container, Mapping

from hexnb.errors import RuleError
from hexnb.ui import kit
from hexnb.widgets import fields
from hexnb.widgets.form import Form
from hexnb.world.fields import as_text

_OWN = "own "
"""Leads the name of a column's field, since a column may be called anything."""


class OwnColumnBoxes:
    def __init__(self, form: Form, header: str, value: str) -> None:
        """`header` and `value` are examples."""
        self._form, self._example = form, f"{header} and {value}"
        self._boxes: dict[str, fields.TextField] = {}
        self._offered: Mapping[str, str] = {}
        self.widget = kit.row(css="hx-row hx-own-columns")
        self.another = kit.row(
            form.add("new header", fields.line(hint=f"Another column, such as {header}")),
            form.add("new value", fields.line(hint="Its value")),
        )

    def offer(self, labels: Mapping[str, str], long: Container[str] = ()) -> None:
        """Show a box for each column, with its label."""
        self._offered = labels
        for column in labels:
            if column not in self._boxes:
                box = fields.lines(rows=2) if column in long else fields.line()
                self._boxes[column] = self._form.add(_OWN + column, box)
        self.widget.children = tuple(self._boxes.values())
        for column, box in self._boxes.items():
            box.description = labels.get(column, "")
            kit.show(box, column in labels)

    def saved(self, values: Mapping[str, object]) -> dict[str, str]:
        """For `Form.show`."""
        return {_OWN + column: as_text(values.get(column)) for column in self._offered}

    @property
    def changed(self) -> dict[str, str]:
        """By column, the new one included."""
        typed = self._form.changed
        header, value = (typed.get(name, "").strip() for name in ("new header", "new value"))
        if bool(header) != bool(value):
            raise RuleError(
                f"Give the new column both a name and a value, such as {self._example}."
            )
        own = {column: typed[_OWN + column] for column in self._offered if _OWN + column in typed}
        return own | ({header: value} if header else {})
