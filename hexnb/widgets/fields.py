"""The fields of a `Form`. Labels and hints are shown as plain text."""

from collections.abc import Callable, Hashable, Mapping
from pathlib import Path
from typing import Any

import ipywidgets as w
import traitlets

from hexnb.errors import RuleError
from hexnb.ui.scripted import Scripted, script


class TextField(Scripted, w.ValueWidget):  # type: ignore[misc]
    """A text box that keeps typing which is still on its way to the kernel.

    With ipywidgets' own, a refresh overwrites that typing, or it arrives for the next subject.
    """

    _esm = script(Path(__file__).with_suffix(".js"))

    value = traitlets.CUnicode()
    description = traitlets.Unicode().tag(sync=True)
    placeholder = traitlets.Unicode().tag(sync=True)
    suggestions: traitlets.List[str] = traitlets.List().tag(sync=True)
    rows = traitlets.Int(1).tag(sync=True)
    numeric = traitlets.Bool().tag(sync=True)
    disabled = traitlets.Bool().tag(sync=True)
    focus_requests = traitlets.Int().tag(sync=True)
    shown = traitlets.Dict({"subject": 0, "text": "", "stroke": ""}).tag(sync=True)
    """The subject's number, the text, and the last keystroke that the text takes account of."""

    def __init__(self, **traits: Any) -> None:
        self._subjects: dict[Hashable, int] = {None: 0}
        super().__init__(**traits)
        self.on_typing: Callable[[Hashable, str, str], None] = self.show
        """Takes the subject that the browser was showing, the text and the keystroke's id."""
        self.on_msg(lambda _, message, __: self._typed(message))

    @traitlets.observe("value")
    def _show_value(self, _: object) -> None:
        self.shown = self.shown | {"text": self.value}

    def show(self, subject: Hashable, text: str, stroke: str = "") -> None:
        number = self._subjects.setdefault(subject, len(self._subjects))
        self.shown = {"subject": number, "text": text, "stroke": stroke or self.shown["stroke"]}
        self.value = text

    def _typed(self, message: Mapping[str, Any]) -> None:
        subject = list(self._subjects)[message["subject"]]
        self.on_typing(subject, message["text"], message["stroke"])

    def focus(self) -> None:
        self.focus_requests += 1

    def __repr__(self) -> str:
        return "<hexnb field>"


class Toggle(traitlets.HasTraits):
    """A yes or no that its panel draws for itself."""

    value = traitlets.Bool()


def line(label: str = "", hint: str = "", value: str = "") -> TextField:
    return TextField(description=label, placeholder=hint, value=value)


def lines(label: str = "", hint: str = "", rows: int = 3) -> TextField:
    return TextField(description=label, placeholder=hint, rows=rows)


def number(label: str = "", value: int | str = "") -> TextField:
    """Its value is text, just as it was typed. Read it with `whole_number`."""
    return TextField(description=label, value=value, numeric=True, css="hx-number")


def choice(label: str, *values: str, blank: str = "") -> w.Dropdown:
    """A dropdown of words, led by `blank` for none of them if that is given."""
    options = [(blank, "")] * bool(blank) + [(value, value) for value in values]
    return w.Dropdown(options=options, description=label)


def whole_number(text: str, what: str, least: int = 0, most: int = 10**9) -> int:
    """The number in a box, where a blank is 0. One out of range is refused, and never adjusted."""
    try:
        found = int(text.strip() or 0)
    except ValueError:
        raise RuleError(f"{what} must be a whole number, not “{text}”.") from None
    if not least <= found <= most:
        limit = f"at least {least}" if found < least else f"at most {most:,}"
        raise RuleError(f"{what} must be {limit}, not {found}.")
    return found
