"""A row of dropdowns in a form, one for each choice that the rules offer just now."""

from collections.abc import Sequence
from typing import Any

import ipywidgets as w

from hexnb.rules import Option
from hexnb.ui import kit
from hexnb.widgets.form import Form


class ChoiceBoxes:
    def __init__(self, form: Form, *after: w.Widget) -> None:
        """`after` are other widgets, which end the row."""
        self._form, self._after = form, after
        self._offered: Sequence[Option] = []
        self.boxes: dict[str, w.Dropdown] = {}
        self.widget = kit.row(*after, css="hx-row hx-choices")

    @staticmethod
    def field_name(choice: str) -> str:
        return f"answer to {choice}"

    def offer(self, options: Sequence[Option]) -> None:
        if options == self._offered:
            return
        self._offered = options
        for option in options:
            name = self.field_name(option.name)
            if option.name not in self.boxes:
                self.boxes[option.name] = self._form.add(name, w.Dropdown())
            self._form.offer(name, zip(option.labels, option.values, strict=True))
            self.boxes[option.name].description = option.label
        self.widget.children = (*self.boxes.values(), *self._after)
        for choice, box in self.boxes.items():
            kit.show(box, any(option.name == choice for option in options))

    @property
    def values(self) -> dict[str, Any]:
        return {option.name: self.boxes[option.name].value for option in self._offered}

    @property
    def changed(self) -> dict[str, Any]:
        changed = self._form.changed
        return {name: v for name, v in self.values.items() if self.field_name(name) in changed}
