"""The bench's left half: one sheet in a grid."""

import itertools
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

import ipywidgets as w

from hexnb.commands.edits.tuning import checked
from hexnb.errors import HexnbError, Problem, WorldError
from hexnb.experiments.draft_history import DraftStep, SheetText, UnfinishedEdit
from hexnb.ui import kit
from hexnb.widgets import fields
from hexnb.widgets.designer.controls import Submit
from hexnb.widgets.designer.grid import CellFault, SheetColumn, SheetGrid
from hexnb.widgets.designer.model import BenchModel
from hexnb.widgets.designer.rule_sheet import RuleSheet
from hexnb.widgets.designer.sheets import (
    Sheet,
    TableSheet,
    changed_cells,
    key_of,
    menu,
    next_roll,
    sheet_for,
)
from hexnb.widgets.designer.unfinished import updated
from hexnb.widgets.form import Form
from hexnb.words import fold
from hexnb.world import Change
from hexnb.world.comparing import Row


class Editor:
    """Each edit is one step to undo. One that leaves its sheet faulty stays in the grid.

    So a change that is faulty half-way, such as moving the boundary between two rows, is made a
    cell at a time, and the old sheet stays in force until the new one is sound.
    """

    def __init__(self, draft: BenchModel, notice: kit.Notice) -> None:
        self.draft, guard = draft, notice.guard
        self.menu = w.Dropdown(tooltip="What to edit")
        self.dice, self.name = fields.line("Dice"), fields.line(hint="New table…")
        self.modifier = fields.number("Chances at")
        self.modifier.placeholder = "0"
        self.form = Form(sheet=self.menu, modifier=self.modifier, name=self.name)
        self.form.on_change(guard(lambda: self.refresh(self.menu.value)), "sheet")
        self.table_form = Form(dice=self.dice)
        self._modifier = 0
        self.submit = Submit(guard(self.submitted))
        self.even = kit.button("Even odds", guard(self.renumber), "Number the rows 1, 2, 3…")
        self.delete = kit.button(
            "Delete", guard(self.delete_table), "Delete this table. A stock one of its name returns"
        )
        self.grid = SheetGrid(guard(self.edited), guard(self.step))
        self.undo = kit.button("Undo", guard(lambda: self.step(redo=False)))
        self.redo = kit.button("Redo", guard(lambda: self.step(redo=True)))
        self.problem = kit.Page(revert=guard(self.revert), finish=guard(self.finish))
        for field in (self.dice, self.name):
            field.add_class("hx-short")
        self._table_tools = kit.row(self.dice, self.modifier, self.even, self.delete)
        tools = kit.row(self.menu, self.name), self._table_tools
        self.widget = kit.column(*tools, self.grid, self.problem, self.submit)

    @property
    def sheet(self) -> Sheet:
        return self._sheet(self.menu.value)

    def _sheet(self, key: str) -> Sheet:
        return sheet_for(key, self.draft.game.world)

    @property
    def unfinished(self) -> dict[str, SheetText]:
        """Each sheet that the grid holds and that isn't in force."""
        found = {}
        for key, edit in self.draft.history.total.unfinished.items():
            sheet, world = self._sheet(key), self.draft.game.world
            in_force = sheet.text(world)
            text = edit and updated(edit, in_force, sheet.identity)
            if text and (text != in_force or not sheet.exists(world)):
                found[key] = text
        return found

    def _text(self, sheet: Sheet) -> SheetText:
        return self.unfinished.get(sheet.key) or sheet.text(self.draft.game.world)

    def refresh(self, key: str | None = None) -> None:
        """Show a sheet: by default the same one, or else the encounters where the party is."""
        game, unfinished = self.draft.game, self.unfinished
        options = menu(game.world)
        listed = {value for _, value in options}
        options += [(k.replace("table:", "New: "), k) for k in unfinished if k not in listed]
        here = TableSheet(game.world.region_at(game.state.cell).table).key
        self.draft.picked_sheet = key or self.draft.picked_sheet
        wanted = key, self.menu.value, self.draft.picked_sheet, here, "settings"
        key = next(k for k in wanted if k in listed or k in unfinished)
        self.form.show(saved={"sheet": key})
        self.form.discard("sheet")
        self.form.offer("sheet", options)
        self._show(self.sheet, unfinished)
        history = self.draft.history
        for button, steps in ((self.undo, history.done[-1:]), (self.redo, history.undone[:1])):
            button.disabled, button.tooltip = not steps, steps[0].title if steps else ""

    def _show(self, sheet: Sheet, unfinished: dict[str, SheetText]) -> None:
        world, held = self.draft.game.world, sheet.key in unfinished
        text = unfinished[sheet.key] if held else sheet.text(world)
        error = self._fault(sheet, text) if held else None
        problems = error.problems if isinstance(error, WorldError) else ()
        chances: list[float | None] | None = None
        if isinstance(sheet, TableSheet):
            table = None if held else world.written_table(sheet.name)
            written = iter(table.chances(self._modifier) if table else ())
            chances = [next(written, None) for _ in text.rows]
            self.table_form.show(sheet.key, {"dice": text.dice})
            self.dice.placeholder = str(table.table.dice) if table else ""
            self.delete.disabled = sheet.exists(world) and fold(sheet.name) not in world.own.tables
        kit.show(self._table_tools, chances is not None)
        columns = sheet.columns(world, text)
        self.grid.show(
            sheet.key,
            columns,
            text.rows,
            chances=chances,
            faults=list(_cell_faults(sheet, columns, text.rows, problems)),
            captions=sheet.captions(world, text),
            appends=isinstance(sheet, RuleSheet),
            changed=changed_cells(sheet, columns, sheet.text(self.draft.original.world), text),
            fresh=None if chances is None else {"roll": next_roll(text.rows)},
        )
        elsewhere = [label for label, k in self.menu.options if k in unfinished and k != sheet.key]
        self.problem.fill(
            "designer/problem", held=held, error=error, problems=problems, elsewhere=elsewhere
        )

    def _changes(self, sheet: Sheet, text: SheetText) -> list[Change]:
        blank = [n for n, row in enumerate(text.rows, 1) if not any(map(str.strip, row.values()))]
        if blank:
            raise WorldError.listing(Problem("", n, "It is blank. Fill it in.") for n in blank)
        return sheet.changes(self.draft.game.world, text)

    def _fault(self, sheet: Sheet, text: SheetText) -> HexnbError | None:
        try:
            checked(self.draft.game.world, self._changes(sheet, text))
        except HexnbError as error:
            return error
        return None

    def _ending(self, sheet: Sheet) -> dict[str, UnfinishedEdit | None]:
        return {sheet.key: None} if sheet.key in self.draft.history.total.unfinished else {}

    def _edit(self, sheet: Sheet, text: SheetText) -> None:
        title = f"Edit {sheet.title}"
        try:
            self.draft.edit_sheet(title, self._changes(sheet, text), self._ending(sheet))
        except HexnbError:
            if text != self.unfinished.get(sheet.key):
                edit = UnfinishedEdit(text, sheet.text(self.draft.game.world))
                self.draft.edit_sheet(title, [], {sheet.key: edit})

    def edited(self, key: str, rows: list[Row]) -> None:
        sheet = self._sheet(key)
        self._edit(sheet, self._text(sheet)._replace(rows=rows))

    def submitted(self) -> None:
        """Act on whichever boxes have been typed in."""
        for key in self.table_form.drafted:
            sheet, dice = self._sheet(str(key)), self.table_form.draft(key)["dice"]
            self.table_form.show(key)
            self.table_form.discard()
            self._edit(sheet, self._text(sheet)._replace(dice=dice.strip()))
        key = None
        if name := self.name.value.strip():
            sheet = self._sheet(key := TableSheet(name).key)
            if not sheet.exists(self.draft.game.world):
                self._edit(sheet, self._text(sheet))
            self.form.discard("name")
        self._modifier = fields.whole_number(self.modifier.value, "The modifier", -100, 100)
        self.refresh(key)

    def finish(self) -> None:
        self._edit(self.sheet, self._text(self.sheet))

    def renumber(self) -> None:
        rows = [row for row in self._text(self.sheet).rows if row.get("result")]
        rolls: dict[str, Iterator[int]] = defaultdict(lambda: itertools.count(1))
        numbered = [
            row | {"roll": str(next(rolls[fold(row.get("when", ""))])), "dice": ""} for row in rows
        ]
        self._edit(self.sheet, SheetText(numbered))

    def delete_table(self) -> None:
        sheet = self.sheet
        removal = Change("tables", sheet.key.removeprefix("table:"))
        try:
            self.draft.edit_sheet(f"Delete {sheet.title}", [removal], self._ending(sheet))
        except WorldError as error:
            raise WorldError(f"The {sheet.title} is in use, so it stays. {error}") from None

    def revert(self) -> None:
        self.draft.edit_sheet(f"Revert {self.sheet.title}", [], self._ending(self.sheet))

    def step(self, redo: bool) -> None:
        """Undo or redo, and show the sheet that changes."""
        history = self.draft.history
        if redo:
            self.draft.redo()
        else:
            self.draft.undo()
        keys = _sheets_in(history.undone[0] if redo else history.done[-1])
        if keys and self.menu.value not in keys:
            self.refresh(keys[0])


def _cell_faults(
    sheet: Sheet, columns: Sequence[SheetColumn], rows: Sequence[Row], problems: Sequence[Problem]
) -> Iterator[CellFault]:
    """A message that is about one column begins with its name."""
    names = {column.name for column in columns}
    for place, row in enumerate(rows):
        for problem in problems:
            if problem.row == place + 1 or sheet.named_in(problem, row):
                first = re.split(r"[\s:”]", problem.message.removeprefix("“"))[0]
                yield CellFault(place, first if first in names else "", problem.message)


def _sheets_in(step: DraftStep) -> list[str]:
    return [*step.unfinished, *filter(None, (key_of(e.sheet, e.key) for e in step.edits))]
