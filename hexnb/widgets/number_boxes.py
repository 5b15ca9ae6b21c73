"""A row of number boxes in a form, one for each member or supply that there is just now."""

from collections.abc import Mapping

from hexnb.ui import kit
from hexnb.widgets import fields
from hexnb.widgets.form import Form


class NumberBoxes:
    def __init__(self, form: Form) -> None:
        self._form = form
        self._labels: Mapping[str, str] = {}
        self._boxes: dict[str, fields.TextField] = {}
        self.widget = kit.row(css="hx-row hx-numbers")

    @staticmethod
    def field_name(id: str) -> str:
        return f"number of {id}"

    def offer(self, labels: Mapping[str, str]) -> None:
        """Show a box for each id, with its label."""
        self._labels = labels
        for id in labels:
            if id not in self._boxes:
                self._boxes[id] = self._form.add(self.field_name(id), fields.number())
        self.widget.children = tuple(self._boxes.values())
        for id, box in self._boxes.items():
            box.description = labels.get(id, "")
            kit.show(box, id in labels)

    def focus(self) -> None:
        self._form.focus(self.field_name(next(iter(self._labels))))

    def amounts(self, what: str) -> dict[str, int]:
        """The numbers by their labels, of the boxes that the user has changed."""
        return {self._labels[id]: number for id, number in self.amounts_by_id(what).items()}

    def amounts_by_id(self, what: str, least: int = 0) -> dict[str, int]:
        values = self._form.changed
        return {
            id: fields.whole_number(values[name], f"{what} {label}", least)
            for id, label in self._labels.items()
            if (name := self.field_name(id)) in values
        }
