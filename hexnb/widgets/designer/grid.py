"""A small spreadsheet. It holds text, and knows nothing of what that text means."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import traitlets

from hexnb.ui.scripted import Scripted, script
from hexnb.world.comparing import Row


class SheetColumn(NamedTuple):
    name: str
    width: int
    """In pixels."""
    hint: str = ""
    fixed: bool = False
    wraps: bool | None = None
    """Whether long text takes more lines. By default it does in all but narrow columns."""
    grows: bool = False
    """Whether it takes a share of any room that is left, on top of its width."""


class CellFault(NamedTuple):
    row: int
    """Counted from 0."""
    column: str
    """Blank if the whole row is at fault."""
    message: str


class SheetGrid(Scripted):
    """Sends all its rows after each edit, and shows whatever it is given in answer."""

    _esm = script(Path(__file__).with_name("grid_table.js"), Path(__file__).with_suffix(".js"))
    sheet = traitlets.Dict().tag(sync=True)

    def __init__(
        self, edited: Callable[[str, list[Row]], None], step: Callable[[bool], None]
    ) -> None:
        """`edited` takes a sheet's key and its rows; `step` takes whether to redo, or to undo."""
        super().__init__()
        self._edited, self._step, self._answering = edited, step, ""
        self.on_msg(lambda _, message, __: self.receive(message))

    def receive(self, message: Mapping[str, Any]) -> None:
        if "rows" not in message:
            self._step(message["redo"])
            return
        self._answering = message.get("edit", "")
        self._edited(message["key"], message["rows"])
        # An edit that changes nothing must be answered too.
        self.sheet = self.sheet | {"answers": self._answering}

    def show(
        self,
        key: str,
        columns: Sequence[SheetColumn],
        rows: Sequence[Row],
        *,
        chances: Sequence[float | None] | None = None,
        faults: Sequence[CellFault] = (),
        captions: Sequence[str] = (),
        appends: bool = False,
        changed: Sequence[Sequence[str]] = (),
        fresh: Row | None = None,
    ) -> None:
        """`changed` names each row's changed columns. `fresh` is what a new row starts with.

        A row's caption is shown under the grid while the cursor is in it. With `appends`, a new
        row can only go last.
        """
        self.sheet = {
            "key": key,
            "columns": [column._asdict() for column in columns],
            "rows": list(rows),
            "chances": chances,
            "faults": [fault._asdict() for fault in faults],
            "captions": list(captions),
            "appends": appends,
            "changed": list(changed),
            "fresh": fresh or {},
            "answers": self._answering,
        }

    def __repr__(self) -> str:
        return "<hexnb grid>"
