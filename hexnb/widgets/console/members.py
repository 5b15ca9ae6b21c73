"""The roster, with each member's HP, conditions and further columns, and the means of travel."""

from typing import get_args

import ipywidgets as w

from hexnb.errors import RuleError
from hexnb.rules.members import columns_in, conditions_in
from hexnb.rules.state import Member, MemberKind, MemberStatus
from hexnb.ui import kit
from hexnb.widgets import fields
from hexnb.widgets.console.panel import ConsolePanel
from hexnb.widgets.console.play_context import PlayContext
from hexnb.widgets.own_column_boxes import OwnColumnBoxes
from hexnb.world.fields import as_text

_NUMBERS = {"hp": "HP", "max_hp": "Maximum HP"}
_DETAILS = ("name", "player", "kind", "status", "hp", "max_hp", "traits")
_NEW = ""


class MembersPanel(ConsolePanel):
    def __init__(self, context: PlayContext) -> None:
        super().__init__(context)
        button = context.button
        self._roster = self.page(edit=self._edit)
        self._form = form = self.form(
            "member",
            name=fields.line(hint="Name"),
            player=fields.line(hint="Player"),
            kind=fields.choice("", *get_args(MemberKind)),
            status=fields.choice("", *get_args(MemberStatus)),
            hp=fields.line("HP"),
            max_hp=fields.line("of"),
            traits=fields.line(),
        )
        self._columns = OwnColumnBoxes(form, "Level", "3")
        self._editing = next(iter(form.drafted), None)
        """A member's id, `_NEW`, or None while the form is closed."""
        self._remove = button("Strike from the roster", self._strike)
        self._card = kit.column(
            kit.row(form["name"], form["player"]),
            kit.row(form["kind"], form["status"]),
            kit.row(form["hp"], form["max_hp"]),
            self._columns.widget,
            form["traits"],
            self._columns.another,
            kit.row(
                button("Save", self._save, primary=True),
                button("Discard", self._discard),
                self._remove,
            ),
            css="hx-column hx-card hx-form",
        )
        self._travel = self.form(
            "travel",
            means=w.Dropdown(description="Travel by"),
            encumbered=kit.checkbox("Encumbered"),
        )
        self.widget = kit.column(
            self._card,
            self._roster,
            kit.heading("Travel"),
            kit.row(*self._travel.fields.values(), button("Set", self._set_travel)),
        )

    @property
    def _member(self) -> Member | None:
        return next((member for member in self.state.members if member.id == self._editing), None)

    def _edit(self, member: str = _NEW) -> None:
        self._editing = member
        self.refresh()
        self._form.focus()

    def _close(self) -> None:
        self._editing = None
        self.refresh()

    def _discard(self) -> None:
        self._form.discard()
        self._close()

    def _save(self) -> None:
        typed, close = self._form.changed, self._form.on_saved(then=self._close)
        changed = {name: typed[name].strip() for name in _DETAILS if name in typed}
        if columns := self._columns.changed:
            changed["columns"] = columns
        for name, what in _NUMBERS.items():
            if text := changed.pop(name, ""):
                changed[name] = fields.whole_number(text, what)
        if self._editing == _NEW:
            if not changed.get("name"):
                raise RuleError("Give the new member a name first.")
            self.context.act("add_member", **changed, then=close)
        elif changed and self._member:
            self.context.act("update_member", member=self._member.name, **changed, then=close)
        else:
            self._discard()

    def _strike(self) -> None:
        if self._member:
            close = self._form.on_saved(then=self._close)
            self.context.act("remove_member", member=self._member.name, then=close)

    def _set_travel(self) -> None:
        self.context.act("set_travel", **self._travel.changed, then=self._travel.on_saved())

    def refresh(self) -> None:
        state, rules, form, member = self.state, self.world.ruleset, self._form, self._member
        columns = columns_in(rules, state)
        shown = member is not None or self._editing == _NEW
        kit.show(self._card, shown)
        if shown:
            saved = {name: as_text(getattr(member, name)) for name in _DETAILS} if member else {}
            conditions = {name: name.capitalize() for name in conditions_in(rules, state)}
            self._columns.offer(conditions | {word: each.label for word, each in columns.items()})
            values = dict.fromkeys(conditions, 0) | rules.member_stats
            if member:
                stats = member.stats_under(rules).items()
                values |= dict(member.conditions) | {k: v for k, v in stats if v != ""}
            form.show(self._editing, saved | self._columns.saved(values))
            form["traits"].placeholder = f"Traits: {', '.join(rules.config.traits)}"
            kit.show(self._remove, bool(member))
        unsaved = [id for id in form.drafted if id != self._editing]
        self.fill(self._roster, "party", columns=columns, unsaved=unsaved)
        self._travel.offer("means", self.world.config.travel)
        self._travel.show(None, {"means": state.means, "encumbered": state.encumbered})
