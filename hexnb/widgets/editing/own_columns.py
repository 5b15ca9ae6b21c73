"""A form's fields for the columns that the rules in force add to a sheet."""

from collections.abc import Collection, Mapping
from typing import Any

from hexnb.formulas import as_word
from hexnb.ui import kit
from hexnb.widgets import fields
from hexnb.widgets.form import Form
from hexnb.world import World
from hexnb.world.own_columns import local_columns


class OwnColumns:
    """Each field has its column's name, and is made when the rules first have that column."""

    def __init__(self, form: Form) -> None:
        self._form = form
        self.widget = kit.row()

    def offer(self, hints: Mapping[str, str], choices: Mapping[str, Collection[str]] = {}) -> None:
        """Show these columns, each with what a blank in it means."""
        for name, hint in hints.items():
            if name not in self._form.fields:
                field = self._form.add(name, fields.line(_label(name)))
                field.layout.flex = "1 1 45%"
                self.widget.children = (*self.widget.children, field)
            self._form[name].placeholder = hint
            self._form[name].suggestions = list(choices.get(name, ()))
        for name, field in self._form.fields.items():
            if field in self.widget.children:
                kit.show(field, name in hints)
        kit.show(self.widget, bool(hints))


def _label(name: str) -> str:
    first, *rest = (word.upper() if word in {"dc", "hp"} else word for word in name.split("_"))
    return " ".join([first[:1].upper() + first[1:], *rest])


def by_field(row: Mapping[str, Any]) -> dict[str, Any]:
    """A row under its fields' names: the header `Encounter Chance` is `encounter_chance`."""
    return {as_word(header): value for header, value in row.items()} | dict(row)


def local_hints(world: World, region: str = "") -> dict[str, str]:
    """What a blank means in a hex of this region, or with no region, in a region."""
    found = world.own.regions.get(region)
    own, settings = by_field(found.extra) if found else {}, world.ruleset.settings
    usual = {name: row.text for name, row in settings.items() if row.allowed} | own
    return {
        name: f"{usual[name]}, as {'its region' if name in own else 'usual'}"
        if name in usual
        else "as usual"
        for name in local_columns(world.ruleset)
    }
