"""Sessions, expeditions, downtime and roles."""

from hexnb.commands.play.group import MAX_DAYS, ROLES, rotate_roles
from hexnb.errors import RuleError
from hexnb.grid import Cell
from hexnb.rules.prompts import prompts
from hexnb.ui import kit
from hexnb.widgets import fields
from hexnb.widgets.console.expedition import ExpeditionForm
from hexnb.widgets.console.panel import ConsolePanel
from hexnb.widgets.console.play_context import PlayContext


class GroupPanel(ConsolePanel):
    def __init__(self, context: PlayContext) -> None:
        super().__init__(context)
        button = context.button
        self._form = ExpeditionForm(context)
        self._outings = self.page(outfit=self._form.open)
        self._rest = self.form(
            "downtime", days=fields.number("Days", 7), heal=kit.checkbox("With healing", value=True)
        )
        self._roles = self.form("roles", **{role: fields.line(role.capitalize()) for role in ROLES})
        self._rotate = button("Rotate", lambda: context.act("rotate_roles"))
        self.widget = kit.column(
            self._outings,
            self._form.widget,
            kit.heading("Downtime"),
            kit.row(*self._rest.fields.values(), button("Pass the days", self._downtime)),
            kit.heading("Roles"),
            kit.row(*self._roles.fields.values(), css="hx-row hx-pairs"),
            kit.row(
                button("Assign", self._assign),
                self._rotate,
            ),
        )

    def _downtime(self) -> None:
        days = fields.whole_number(self._rest["days"].value, "Days", 1, MAX_DAYS)
        self.context.act("downtime", days=days, heal=self._rest["heal"].value)

    def _assign(self) -> None:
        self.context.act("assign_roles", roles=self._roles.changed, then=self._roles.on_saved())

    def show_record(self, key: str) -> None:
        """Open the form for the next expedition."""
        self._form.open()

    def clicked(self, cell: Cell) -> None:
        self._form.clicked(cell)

    def refresh(self) -> None:
        state = self.state
        due = [each for each in prompts(self.world, state) if each.name == "rotate_roles"]
        self.fill(self._outings, "group", due=due)
        try:
            rotate_roles(self.game.journal.turn())  # A trial, which saves nothing.
            self._rotate.disabled, self._rotate.tooltip = False, "Pass each role to the next player"
        except RuleError as refusal:
            self._rotate.disabled, self._rotate.tooltip = True, str(refusal)
        self._form.refresh()
        players = {member.player for member in state.members} | set(state.roles.values())
        for box in self._roles.fields.values():
            box.suggestions = sorted(players - {""})
        self._roles.show(None, {str(role): player for role, player in state.roles.items()})
