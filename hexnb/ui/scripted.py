"""The base of every widget that has JavaScript of its own."""

from pathlib import Path
from typing import Any
from uuid import uuid4

import anywidget
import traitlets

from hexnb.ui.styled import Styled


def script(*files: Path) -> str:
    """A module for `_esm`. The last file ends with `export default widget({ render })`."""
    shared = Path(__file__).with_suffix(".js")
    return "".join(file.read_text(encoding="utf-8") for file in (shared, *files))


class Scripted(Styled, anywidget.AnyWidget):
    own_id = traitlets.Unicode().tag(sync=True)
    """anywidget doesn't tell a script its model's id."""

    def __init__(self, **traits: Any) -> None:
        id = uuid4().hex
        super().__init__(model_id=id, own_id=id, **traits)
