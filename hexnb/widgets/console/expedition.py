"""Asks who goes on an expedition, from where and with what."""

from hexnb.grid import Cell
from hexnb.rules import Member
from hexnb.rules.events import ExpeditionStarted
from hexnb.rules.supplies import is_die
from hexnb.ui import kit
from hexnb.widgets import fields
from hexnb.widgets.console.panel import ConsolePanel
from hexnb.widgets.console.play_context import PlayContext
from hexnb.widgets.number_boxes import NumberBoxes


class ExpeditionForm(ConsolePanel):
    def __init__(self, context: PlayContext) -> None:
        super().__init__(context)
        self._who = self.page(toggle=self._toggle)
        self._form = form = self.form(
            "expedition",
            name=fields.line(hint="Its name, if it has one"),
            start=fields.line("From", "Hex or place; or click the map"),
        )
        self._packs = NumberBoxes(form)
        self._open = bool(form.drafted)
        self.widget = kit.column(
            self._who,
            self._packs.widget,
            kit.row(form["start"], form["name"]),
            kit.row(
                context.button("Set out", self._set_out, primary=True),
                context.button("Discard", self._discard),
            ),
            css="hx-column hx-card hx-form",
        )

    def open(self) -> None:
        self._open = True
        self.refresh()
        self._form.focus()

    def _discard(self) -> None:
        self._form.discard()
        self._open = False
        self.refresh()

    def _toggle(self, member: str) -> None:
        self._form[_goes(member)].value ^= True
        self.refresh()

    @property
    def _going(self) -> list[Member]:
        living = (member for member in self.state.members if member.status != "dead")
        return [member for member in living if self._form[_goes(member.id)].value]

    def _set_out(self) -> None:
        self.context.act(
            "start_expedition",
            members=[member.name for member in self._going],
            start=self._form["start"].value.strip() or None,
            supplies=self._packs.amounts_by_id("The amount of"),
            name=self._form["name"].value,
            then=self._discard,
        )

    def refresh(self) -> None:
        state, form = self.state, self._form
        shown = self._open and not state.expedition.under_way
        kit.show(self.widget, shown)
        if not shown:
            return
        last = self.game.journal.facts(ExpeditionStarted, last=1)
        # Everyone is home after an expedition, and its members are the likeliest to go again.
        usual = [member.name for member in state.out] or (last[0].event.members if last else ())
        going = {_goes(member.id): member.name in usual for member in state.members}
        for name in going.keys() - form.fields.keys():
            form.add(name, fields.Toggle())
        rules = self.world.ruleset
        self._packs.offer({name: name + ", d" * is_die(rules, name) for name in state.supplies})
        carried = rules.carried(state.supplies)
        packs = {self._packs.field_name(name): str(n) for name, n in carried.items()}
        start = self.world.grid.label(last[0].cell if last else state.cell)
        form.show(None, {**going, **packs, "start": start})
        self.fill(self._who, "expedition", going={member.id for member in self._going})

    def clicked(self, cell: Cell) -> None:
        if self._open and not self.state.expedition.under_way:
            self._form["start"].value = self.world.grid.label(cell)


def _goes(member: str) -> str:
    return f"{member} goes"
