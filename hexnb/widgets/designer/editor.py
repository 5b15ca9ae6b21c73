"""The bench's left half: one sheet in a grid."""

import ipywidgets as w

from hexnb.errors import HexnbError, Problem, WorldError
from hexnb.experiments import Draft
from hexnb.widgets import kit
from hexnb.widgets.designer.grid import Grid, Row
from hexnb.widgets.designer.handiwork import Handiwork, Unfinished
from hexnb.widgets.designer.sheets import Content, Sheet, TableSheet, menu, next_roll, sheet_for


class Editor:
    """An edit takes effect at once. One that is refused stays in the grid, to be finished.

    So a change that is faulty half-way, such as moving the boundary between two rows, is made a
    cell at a time, and the old sheet stands until the new one is sound.
    """

    def __init__(self, draft: Draft, handiwork: Handiwork, notice: kit.Notice) -> None:
        self.draft, guard = draft, notice.guard
        self.handiwork, self.unfinished = handiwork, handiwork.unfinished
        self._filling = False
        self.menu = w.Dropdown(tooltip="What to edit")
        self.dice = w.Text(description="Dice", continuous_update=False, _dom_classes=["hx-short"])
        self.modifier = kit.number("Chances at", 0, -100, 100)
        self.modifier.tooltip = "A modifier to the roll, such as a terrain's to an event"
        self.even = kit.button("Even odds", guard(self.renumber), "Number the rows 1, 2, 3…")
        self.name = w.Text(placeholder="New table…", continuous_update=False)
        self.name.add_class("hx-short")
        self.grid = Grid(guard(self.edited), guard(self.step))
        self.undo = kit.button("Undo", guard(lambda: self.step(redo=False)))
        self.redo = kit.button("Redo", guard(draft.redo))
        self.problem = kit.Page(revert=guard(self.revert))
        for control, handler in (
            (self.menu, self.refresh),
            (self.modifier, self.refresh),
            (self.dice, self.set_dice),
            (self.name, self.add_table),
        ):
            guarded = guard(handler)
            control.observe(lambda _, call=guarded: self._filling or call(), "value")
        tools = kit.row(self.menu, self.dice, self.modifier, self.even, self.name)
        self.widget = kit.column(tools, self.grid, self.problem)

    @property
    def sheet(self) -> Sheet:
        return self._sheet(self.menu.value)

    def _sheet(self, key: str) -> Sheet:
        return sheet_for(key, self.draft.game.world)

    def _content(self, sheet: Sheet) -> Content:
        held = self.unfinished.get(sheet.key)
        return held.content if held else sheet.content(self.draft.game.world)

    def reset(self) -> None:
        """Begin with the encounters where the party stands."""
        game = self.draft.game
        here = TableSheet(game.world.region_at(game.state.cell).table).key
        self.refresh(
            self.menu.value if self.menu.value in dict(menu(game.world)).values() else here
        )

    def refresh(self, key: str | None = None) -> None:
        world = self.draft.game.world
        for held_key, held in list(self.unfinished.items()):
            if self._sheet(held_key).content(world) != held.standing:
                del self.unfinished[held_key]
        options = menu(world)
        listed = {value for _, value in options}
        options += [(k.replace("table:", "New: "), k) for k in self.unfinished if k not in listed]
        self._filling = True
        try:
            kit.offer(self.menu, options)
            if any(key == value for _, value in options):
                self.menu.value = key
            self._show(self.sheet)
        finally:
            self._filling = False
        self.undo.disabled = not (self.menu.value in self.unfinished or self.draft.undoable)
        self.redo.disabled = not self.draft.game.journal.redoable("prep")

    def _show(self, sheet: Sheet) -> None:
        world, content = self.draft.game.world, self._content(sheet)
        error = self.unfinished[sheet.key].error if sheet.key in self.unfinished else None
        problems = error.problems if isinstance(error, WorldError) else ()
        chances: list[float | None] | None = None
        fresh = {}
        if isinstance(sheet, TableSheet):
            table = None if error else world.table(sheet.name)
            written = iter(table.chances(self.modifier.value) if table else ())
            chances = [next(written, None) for _ in content.rows]
            fresh = {"roll": next_roll(content.rows)}
            self.dice.value, self.dice.placeholder = content.dice, str(table.dice) if table else ""
        for tool in (self.dice, self.modifier, self.even):
            kit.show(tool, chances is not None)
        columns = sheet.columns(world)
        old = sheet.content(self.draft.original.world).rows
        was = {sheet.identity(row): row for row in old}
        changed, faulty = [], []
        for place, row in enumerate(content.rows):
            before = old[place] if place < len(old) else {}
            if sheet.identity(before) != sheet.identity(row):
                before = was.get(sheet.identity(row), before)
            changed.append(
                [c.name for c in columns if row.get(c.name, "") != before.get(c.name, "")]
            )
            if any(p.row == place + 1 or sheet.named_in(p, row) for p in problems):
                faulty.append(place)
        self.grid.show(
            sheet.key,
            columns,
            content.rows,
            chances=chances,
            faulty=faulty,
            changed=changed,
            fresh=fresh,
        )
        elsewhere = [label for label, key in self.menu.options if key in self.unfinished]
        self.problem.fill(
            "designer/problem",
            error=error,
            problems=problems,
            elsewhere=[label for label in elsewhere if label != self.menu.label],
        )

    def _try(self, sheet: Sheet, content: Content) -> None:
        game = self.draft.game
        self.unfinished.pop(sheet.key, None)
        try:
            _check_filled(content.rows)
            with self.handiwork.editing(self.draft):
                changed = game.act("tune", changes=sheet.changes(game.world, content)).facts
        except HexnbError as error:
            self.unfinished[sheet.key] = Unfinished(content, error, sheet.content(game.world))
            changed = ()
        if not changed:
            self.refresh()

    def edited(self, key: str, rows: list[Row]) -> None:
        sheet = self._sheet(key)
        self._try(sheet, self._content(sheet)._replace(rows=rows))

    def set_dice(self) -> None:
        self._try(self.sheet, self._content(self.sheet)._replace(dice=self.dice.value.strip()))

    def renumber(self) -> None:
        rows = [row for row in self._content(self.sheet).rows if row.get("result")]
        numbered = [row | {"roll": str(roll)} for roll, row in enumerate(rows, 1)]
        self._try(self.sheet, Content(numbered))

    def add_table(self) -> None:
        name, self.name.value = self.name.value.strip(), ""
        if name:
            sheet = self._sheet(TableSheet(name).key)
            if not self.draft.game.world.written_table(name):
                self._try(sheet, self._content(sheet))
            self.refresh(sheet.key)

    def revert(self) -> None:
        self.unfinished.pop(self.menu.value, None)
        self.refresh()

    def step(self, redo: bool) -> None:
        """Undo takes back an unfinished edit before any finished one."""
        if redo:
            self.draft.redo()
        elif self.menu.value in self.unfinished:
            self.revert()
        else:
            self.draft.undo()


def _check_filled(rows: list[Row]) -> None:
    blank = [n for n, row in enumerate(rows, 1) if not any(map(str.strip, row.values()))]
    if blank:
        raise WorldError.listing(Problem("", n, "It is blank. Fill it in.") for n in blank)
