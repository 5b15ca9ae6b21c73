"""The Mapper's notes, marks, lines and own map, for the GM to read and to remove."""

from hexnb.drawing.mapper_scene import own_map_scene
from hexnb.for_players.mapper_work import MapperWork, mapper_work
from hexnb.grid import Cell, label_order
from hexnb.rules.mapper_notes import mapper_notes
from hexnb.sharing.submission_rows import SubmissionRow, submission_rows
from hexnb.ui import kit
from hexnb.ui.map import HexMap
from hexnb.widgets.console.panel import ConsolePanel
from hexnb.widgets.console.play_context import PlayContext

_MOST_LISTED = 60
_MOST_REMOVED = 5


class MapperWorkLists(ConsolePanel):
    def __init__(self, context: PlayContext) -> None:
        super().__init__(context)
        game = self.game
        handlers = {
            "remove": lambda number: game.remove_submission(int(number)),
            "restore": lambda number: game.restore_submission(int(number)),
        }
        self._shared, self._own, self._removed = (self.page(**handlers) for _ in range(3))
        self._own_title = kit.heading("The Mapper's own map")
        self._own_frame = kit.column()
        self._own_frame.layout.height, self._own_frame.layout.flex = "300px", "none"
        self._own_map: HexMap | None = None
        self._own_hex = ""
        self._work: MapperWork | None = None
        self._rows: list[SubmissionRow] = []
        self._unsaved: list[str] = []
        self.widget = kit.column(
            self._shared, self._own_title, self._own_frame, self._own, self._removed
        )

    def show(self, unsaved: list[str]) -> None:
        journal, now = self.game.journal, self.context.now
        self._unsaved = unsaved
        if (work := mapper_work(journal, now)) is not self._work:
            self._work, self._rows = work, [row for row in submission_rows(journal) if row.map]
            self._show_own_map(work)
        label = now.prep.world.grid.label
        typed = [
            SubmissionRow(0, 0, "", "", "note", "shared", label(cell), text, "shown")
            for cell, text in mapper_notes(now.prep, now.state).items()
        ]
        self._fill(
            self._shared, self._lists("shared", label(self.context.selected), typed), unsaved
        )
        self._fill(self._own, self._lists("own", self._own_hex, []))
        removed = [row for row in self._rows if row.outcome == "removed" and row.hex]
        self._fill(self._removed, [("Removed", removed[::-1][:_MOST_REMOVED], "")])

    def _lists(
        self, map: str, hex: str, typed: list[SubmissionRow]
    ) -> list[tuple[str, list[SubmissionRow], str]]:
        """What is on the selected hex comes first, so that no limit on a list hides anything."""
        assert self._work
        submitted = {each.number: each for each in self._work.submitted}
        rows = [r for r in self._rows if r.map == map and r.number in submitted and r.hex] + typed
        drawings = self._work.drawings if map == "shared" else self._work.own_map.drawings
        passing = {(each.author, each.id) for each in drawings if hex in each.hexes}

        def is_here(row: SubmissionRow) -> bool:
            if row.kind == "paint":
                return hex in submitted[row.number].content.labels
            if row.kind == "line":
                return (row.author, submitted[row.number].content.id) in passing
            return row.hex == hex

        notes = sorted(
            (r for r in rows if r.kind == "note"), key=lambda r: label_order(r.hex or "")
        )
        drawn = [row for row in reversed(rows) if row.kind != "note"]
        here = [row for row in notes + drawn if is_here(row)]
        return [
            (f"On {hex}", here, ""),
            (
                "Notes",
                [r for r in notes if r not in here],
                "None yet." * (map == "shared" and not notes),
            ),
            (
                "Marks and lines" if map == "shared" else "Marks, lines and paint",
                [r for r in drawn if r not in here],
                "",
            ),
        ]

    def _fill(self, page: kit.Page, lists: object, unsaved: object = ()) -> None:
        self.fill(page, "mapper_notes", lists=lists, unsaved=unsaved, most=_MOST_LISTED)

    def _show_own_map(self, work: MapperWork) -> None:
        for widget in (self._own_title, self._own_frame):
            kit.show(widget, not work.own_map.is_blank)
        if work.own_map.is_blank:
            return
        scene = own_map_scene(work.own_map, "")
        if self._own_map:
            self._own_map.show(scene)
        else:
            self._own_map = HexMap(scene, guard=self.context.guard)
            self._own_map.centre_on(scene.grid.parse(min(work.own_map.labels())))
            self._own_map.on_click(self._select_own)
            self._own_frame.children = (self._own_map.widget,)

    def _select_own(self, cell: Cell) -> None:
        assert self._own_map
        self._own_hex = self._own_map.scene.grid.label(cell)
        self._own_map.highlight("selected", cells=[cell])
        self.show(self._unsaved)
