"""Widgets that are given their CSS classes as they are made, and whose changes can be batched."""

from typing import Any

import ipywidgets as w
import traitlets

from hexnb.ui.batching import Batchable


class _BatchableLayout(Batchable, w.Layout):  # type: ignore[misc]
    pass


class Styled(Batchable, w.DOMWidget):  # type: ignore[misc]
    """Classes that are added before a widget opens cost no message of their own."""

    @traitlets.default("layout")
    def _batchable_layout(self) -> w.Layout:
        return _BatchableLayout()

    def __init__(self, *arguments: Any, css: str = "", **traits: Any) -> None:
        for name in css.split():
            self.add_class(name)
        super().__init__(*arguments, **traits)


class StyledBox(Styled, w.Box):  # type: ignore[misc]
    pass


class StyledRow(Styled, w.HBox):  # type: ignore[misc]
    pass


class StyledColumn(Styled, w.VBox):  # type: ignore[misc]
    children: tuple[w.Widget, ...]
