"""A widget that is given its CSS classes as it is made."""

from typing import Any

import ipywidgets as w


class Styled(w.DOMWidget):  # type: ignore[misc]
    """Classes that are added before a widget opens cost no message of their own."""

    def __init__(self, *arguments: Any, css: str = "", **traits: Any) -> None:
        for name in css.split():
            self.add_class(name)
        super().__init__(*arguments, **traits)


class Box(Styled, w.Box):  # type: ignore[misc]
    pass


class Row(Styled, w.HBox):  # type: ignore[misc]
    pass


class Column(Styled, w.VBox):  # type: ignore[misc]
    children: tuple[w.Widget, ...]
