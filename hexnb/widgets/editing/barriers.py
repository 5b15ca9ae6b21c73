"""Adding, changing and removing the barrier between two hexes."""

from collections.abc import Hashable
from functools import partial

from hexnb.commands.edits.barriers import edge_in_words
from hexnb.grid import Cell, distance
from hexnb.rules.knowledge import PLAIN_BARRIERS
from hexnb.ui import kit
from hexnb.widgets.console_context import ConsoleContext
from hexnb.widgets.editing.records import NEW, RecordTool, Saved, line, lines
from hexnb.widgets.editing.tool import HIGHLIGHT
from hexnb.world.records import edge_key

_CARRIED_ON = ("kind", "cost", "seen_as")


class BarrierTool(RecordTool):
    sheet = "barriers"

    def __init__(self, context: ConsoleContext) -> None:
        super().__init__(
            context,
            kind=line("Kind", "cliff, river, wall or any word"),
            cost=line("Cost", "Blank blocks the way. Or extra watches, or distance"),
            seen_as=line("Seen as", "What players call it, if anything"),
            notes=lines("Your notes", "", 2),
        )
        self._cells: list[Cell] = []
        self._last = {"kind": PLAIN_BARRIERS[0]}
        """A long cliff takes many edges, so a new barrier starts like the last one added."""
        self._about = kit.Page()
        self._editor = kit.column(*self.record.fields.values(), self.buttons)
        self.widget = kit.column(self._about, self._editor)

    @property
    def _hexes(self) -> list[str]:
        return list(map(self.world.grid.label, self._cells))

    def clicked(self, cell: Cell) -> None:
        second = len(self._cells) == 1 and distance(self._cells[0], self.world.hex(cell).cell) == 1
        self._cells = [*self._cells, cell] if second else [self.world.hex(cell).cell]
        self.refresh()

    def add(self, values: dict[str, str], saved: Saved) -> None:
        details = self._last | values

        def added() -> None:
            self._last = {name: details.get(name, "") for name in _CARRIED_ON}
            saved(NEW)

        self.context.act("add_barrier", hexes=self._hexes, details=details, then=added)

    def change(self, values: dict[str, str], saved: Saved) -> None:
        changed = partial(saved, self.key)
        self.context.act("update_barrier", hexes=self._hexes, details=values, then=changed)

    def _remove(self) -> None:
        self.context.act("remove_barrier", hexes=self._hexes, then=self.record.on_saved())

    def subject(self) -> Hashable:
        return tuple(sorted(self._cells)), bool(self.key)

    def refresh(self) -> None:
        world = self.world
        cells = self._cells = [cell for cell in self._cells if cell in world]
        self.key = edge_key(*cells) if len(cells) == 2 else NEW
        super().refresh()
        if not self.key:
            self.record.show(self.subject(), self._last)
        kinds = [*PLAIN_BARRIERS, *(barrier.kind for barrier in world.own.barriers)]
        self.record["kind"].suggestions = list(dict.fromkeys(kinds))
        self._about.say(self._advice(), "hx-faint")
        kit.show(self._editor, len(cells) == 2)
        self.context.map.highlight(HIGHLIGHT, cells=cells)

    def _advice(self) -> str:
        if not self._cells:
            return "Click the hexes on both sides of a cliff, a river or a wall."
        if len(self._cells) == 1:
            return f"Now click a hex next to {self._hexes[0]}."
        where = edge_in_words(self.world, tuple(self._cells))
        found = self.world.barrier(*self._cells)
        what = f"The {found.kind} {where} {found.effect}." if found else f"A new barrier {where}."
        return f"{what} A road, a trail or flight passes it. Click two more hexes for another."
