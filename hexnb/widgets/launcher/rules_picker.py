"""Picks a new campaign's procedure, its ready-made house rules and its starting supplies."""

from pathlib import Path

from hexnb.errors import WorldError
from hexnb.formats.procedures import procedure_and_notices
from hexnb.rules.supplies import is_die
from hexnb.ui import kit
from hexnb.widgets import fields
from hexnb.widgets.form import Form
from hexnb.widgets.number_boxes import NumberBoxes
from hexnb.widgets.uploads import upload_button
from hexnb.world import Procedure, World, edit, stock_procedure, under
from hexnb.world.edits import setting_change
from hexnb.world.house_rules import house_rules, with_house_rules
from hexnb.world.procedure_list import procedures
from hexnb.world.procedure_sheets import is_stock
from hexnb.world.ruleset import ruleset_of
from hexnb.world.settings import MAX_NAME


class RulesPicker:
    def __init__(self, guard: kit.Guard) -> None:
        stock = procedures()
        self._summaries: dict[str, str] = dict(zip(stock["name"], stock["summary"], strict=True))
        self._world: World | None = None
        self._own: dict[str, Procedure] = {}
        """The world's own procedure and an uploaded one, by their labels."""
        self._notices: dict[str, list[str]] = {}
        self._form = form = Form(rules=fields.choice("Rules"), called=fields.line("Call it"))
        form.on_change(guard(self._refresh), "rules")
        self._about = kit.Page(toggle=guard(self._toggle))
        self._ticked: set[str] = set()
        self._supplies = NumberBoxes(form)
        self.upload = upload_button("Upload your own", guard(self._uploaded))
        self.widget = kit.column(
            kit.row(form["rules"], self.upload), form["called"], self._about, self._supplies.widget
        )

    def show(self, world: World) -> None:
        """The world's own procedure is picked, unless the GM has picked another."""
        self._world = world
        self._own = {label: each for label, each in self._own.items() if label in self._notices}
        if self._label(world) not in self._summaries:
            self._own[self._label(world)] = world.procedure
        self._refresh()

    def _label(self, world: World) -> str:
        name = world.procedure.name
        return (
            name
            if name in self._summaries and is_stock(world.procedure)
            else f"{name} (this world's)"
        )

    def _uploaded(self, files: list[Path]) -> None:
        # Loose files would be named for the temporary folder that holds them.
        loose = len(files) > 1 or files[0].suffix.lower() == ".csv"
        procedure, notices = procedure_and_notices(files, "my procedure" if loose else None)
        label = f"{procedure.name} (uploaded)"
        self._own[label], self._notices[label] = procedure, notices
        self._form.offer("rules", [*self._summaries, *self._own])
        self._form["rules"].value = label
        self._refresh()

    def _toggle(self, rule: str) -> None:
        self._ticked ^= {rule}
        self._refresh()

    @property
    def _procedure(self) -> Procedure:
        label = self._form["rules"].value
        return self._own.get(label) or stock_procedure(label)

    def _named(self) -> Procedure:
        """An uploaded procedure takes the name that the GM gave it."""
        name = self._form["called"].value.strip()[:MAX_NAME]
        uploaded = self._form["rules"].value in self._notices
        return self._procedure.changed(name, {}) if name and uploaded else self._procedure

    def _with_rules(self, world: World) -> World:
        ticked = [each.name for each in house_rules(self._procedure) if each.name in self._ticked]
        return with_house_rules(under(world, self._named()), ticked)

    def _refresh(self) -> None:
        if not (world := self._world):
            return
        form, saved = self._form, {"rules": self._label(world)}
        form.offer("rules", [*self._summaries, *self._own])
        form.show(None, saved)
        try:
            rules, misfit = self._with_rules(world).ruleset, ""
        except WorldError as error:
            rules, misfit = ruleset_of(self._procedure), str(error)
        amounts = rules.starting_supplies
        self._supplies.offer({n: n.capitalize() + ", d" * is_die(rules, n) for n in amounts})
        form.show(None, saved | {self._supplies.field_name(k): str(n) for k, n in amounts.items()})
        label = form["rules"].value
        kit.show(form["called"], label in self._notices)
        form["called"].placeholder = self._procedure.name
        self._about.fill(
            "launcher/rules",
            summary=self._summaries.get(label) or f"Watches: {', '.join(rules.watches)}.",
            notices=self._notices.get(label, ()),
            misfit=misfit,
            house_rules=house_rules(self._procedure),
            ticked=self._ticked,
        )

    def applied_to(self, world: World) -> World:
        """The world under the picked procedure, with its house rules and supplies."""
        world, changes = self._with_rules(world), []
        for supply, amount in self._supplies.amounts_by_id("The amount of").items():
            name = f"supplies.{supply}" if supply in world.config.supplies else supply
            changes.append(setting_change(world, name, amount))
        return edit(world, changes)[0]
