"""The few building blocks that every panel uses.

ipywidgets' `HTML` is not escaped and its `Label` typesets dollar signs, so users' text is shown
only through a `Page`, whose HTML comes from an escaping template.
"""

import logging
from collections.abc import Callable, Iterator, Mapping
from functools import wraps
from pathlib import Path
from typing import Any, TypeAlias

import ipywidgets as w
import traitlets
from markupsafe import Markup

from hexnb.errors import HexnbError
from hexnb.markup import render
from hexnb.ui.scripted import Scripted, script
from hexnb.ui.styled import StyledBox, StyledColumn, StyledRow

_HERE = Path(__file__).parent
_log = logging.getLogger("hexnb")

Guard: TypeAlias = Callable[..., Callable[..., None]]
"""Wraps a callback, as `Notice.guard` does."""


class Page(Scripted):
    """HTML in which `<a data-do="select" data-hex="0507">` calls `select(hex="0507")`."""

    _esm = script(_HERE / "page.js")
    html = traitlets.Unicode().tag(sync=True)
    template_folder = "widgets/templates"

    def __init__(self, *classes: str, **handlers: Callable[..., None]) -> None:
        super().__init__(css=" ".join(classes))
        self.handlers = handlers
        self.on_msg(lambda _, data, __: self.click(data))

    def click(self, data: Mapping[str, str]) -> None:
        self.handlers[data["do"]](**{name: text for name, text in data.items() if name != "do"})

    def fill(self, template: str, /, **values: Any) -> "Page":
        """Show a template from `template_folder`."""
        self.html = str(render(f"{self.template_folder}/{template}.html", **values))
        return self

    def say(self, text: str, css: str = "") -> "Page":
        """Show plain text, or with none, nothing."""
        self.html = str(Markup('<div class="{}">{}</div>').format(css, text)) if text else ""
        return self

    def download(self, name: str, content: bytes) -> None:
        """Have the browser save a file."""
        self.send({"download": name}, [content])

    def copy(self, name: str, content: bytes) -> None:
        """Answer a click on a button whose `data-copies` is a media type.

        The browser puts this on the clipboard, or where it may not, saves it under `name`. It then
        calls `copied(saved_as=...)`, with that name or a blank.
        """
        self.send({"copy": name}, [content])

    def __repr__(self) -> str:
        return "<hexnb page>"


class Notice(Page):
    """Where a panel's errors appear, as plain sentences."""

    @property
    def failed(self) -> bool:
        return bool(self.html.startswith('<div class="hx-error">'))

    def guard(self, handler: Callable[..., object]) -> Callable[..., None]:
        """Jupyter hides a callback's exceptions, so every callback goes through this."""

        @wraps(handler)
        def guarded(*arguments: Any, **named: Any) -> None:
            self.say("")
            try:
                handler(*arguments, **named)
            except HexnbError as error:
                self.say(str(error), "hx-error")
            except Exception as error:  # noqa: BLE001 - shown and logged
                self.say(f"That failed through a fault in hexnb: {error!r}", "hx-error")
                _log.exception("A widget's callback failed")

        return guarded


class _StyleSheet(Scripted):
    _esm = script(_HERE / "style_sheet.js")
    rules = traitlets.Unicode().tag(sync=True)

    def __repr__(self) -> str:
        return "<hexnb style sheet>"


def styles(*paths: str) -> w.Widget:
    """The shared stylesheet, and others by their paths in the package. Its box needs class `hx`."""
    sheets = ((_HERE.parent / path).read_text(encoding="utf-8") for path in ("ui/base.css", *paths))
    return _StyleSheet(rules="".join(sheets), css="hx-styles")


def heading(text: str) -> Page:
    page = Page()
    page.html = str(Markup("<h4>{}</h4>").format(text))
    return page


def button(
    label: str, handler: Callable[[], None], tooltip: str = "", *, primary: bool = False
) -> w.Button:
    made = w.Button(description=label, tooltip=tooltip, button_style="primary" if primary else "")
    made.on_click(lambda _: handler())
    return made


def checkbox(label: str, tooltip: str = "", value: bool = False) -> w.Checkbox:
    return w.Checkbox(value, description=label, tooltip=tooltip, indent=False)


class Pool:
    """A box of like widgets that are made as needed and then reused, so their number is bounded."""

    def __init__(self, make: Callable[[int], w.Widget], css: str = "hx-row") -> None:
        self._make = make
        self.widget = StyledBox(css=css)

    def take(self, count: int) -> tuple[w.Widget, ...]:
        """Show the first `count`, and hide the rest."""
        made = self.widget.children
        if len(made) < count:
            self.widget.children = made = (*made, *map(self._make, range(len(made), count)))
        for place, each in enumerate(made):
            show(each, place < count)
        return tuple(made[:count])


def row(*children: w.Widget, css: str = "hx-row") -> w.HBox:
    return StyledRow(children, css=css)


def column(*children: w.Widget, css: str = "hx-column") -> w.VBox:
    return StyledColumn(children, css=css)


def show(widget: w.Widget, visible: bool) -> None:
    widget.layout.display = None if visible else "none"


def widgets_under(widget: w.Widget) -> Iterator[w.Widget]:
    """A widget with its children, layers, layouts and styles."""
    yield widget
    for name in widget.keys:
        value = getattr(widget, name)
        for held in value if isinstance(value, list | tuple) else [value]:
            if isinstance(held, w.Widget):
                yield from widgets_under(held)


def close(widget: w.Widget) -> None:
    """Widgets live until closed, and `close` alone leaves their layouts and styles behind."""
    for each in list(widgets_under(widget)):
        each.close()
