"""The bestiary: browsing it, and meeting one of its creatures."""

from typing import TYPE_CHECKING

from hexnb.dice import is_dice
from hexnb.errors import RuleError
from hexnb.ui import kit
from hexnb.widgets import fields
from hexnb.widgets.console.creature_form import CreatureForm
from hexnb.widgets.console.panel import ConsolePanel
from hexnb.world.creature_search import creatures_matching, tables_naming
from hexnb.world.creature_stats import number_appearing
from hexnb.world.creatures import Creature

if TYPE_CHECKING:
    from hexnb.widgets.console.console import Console

_LISTED = 60


class Creatures(ConsolePanel):
    makes_edits = True

    def __init__(self, console: "Console") -> None:
        super().__init__(console)
        button = console.button
        self._key, self._editing = "", False
        self._filter = self.form("creature filter", text=fields.line(hint="Find a creature"))
        self._filter.on_change(console.guard(lambda: self.show_record("")))
        self._meeting = self.form("creature meeting", number=fields.line("How many"))
        self._form = CreatureForm(console, self.show_record)
        self._list = self.page(show=self.show_record)
        self._stats, self._backlinks = self.page(show=self.show_record), self.page()
        self._meet_button = button("", self._meet, primary=True, key="m")
        self._top = kit.row(self._filter["text"], button("New", lambda: self._edit(""), key="n"))
        self._detail = kit.column(
            self._stats,
            kit.row(
                self._meeting["number"],
                self._meet_button,
                button("Change", lambda: self._edit(self._key), key="c"),
                button("Remove", self._remove, "Undo edit brings it back"),
            ),
            self._backlinks,
        )
        self.widget = kit.column(self._top, self._list, self._detail, self._form.widget)

    def show_record(self, key: str) -> None:
        self._key, self._editing = key, False
        self.refresh()

    def _edit(self, key: str) -> None:
        self._key, self._editing = key, True
        self.refresh()
        self._form.focus()

    def _remove(self) -> None:
        self.context.act("remove_creature", creature=self._key)

    def _meet(self) -> None:
        creature, typed = self.world.creature(self._key), self._meeting["number"].value.strip()
        saved = self._meeting.on_saved()
        if met := self.state.encounter:
            there = sum(group.number for group in met.creatures if group.key == creature.key)
            more = self.game.roll(typed).total if is_dice(typed) else _number(typed)
            self.context.act(
                "update_encounter", creatures={creature.name: there + more}, then=saved
            )
            self.console.tabs.open("Last watch")
        else:
            number = typed if is_dice(typed) else str(_number(typed))
            self.context.act("force_encounter", result=_entry(creature, number), then=saved)

    def refresh(self) -> None:
        world = self.world
        if not (creature := world.own.creatures.get(self._key)) and self._key:
            self._key, self._editing = "", False
        kit.show(self._top, not self._editing)
        kit.show(self._form.widget, self._editing)
        kit.show(self._detail, bool(creature) and not self._editing)
        kit.show(self._list, not (creature or self._editing))
        if self._editing:
            self._form.key = self._key
            self._form.refresh()
        elif creature:
            self._meeting.show(creature.key, {"number": number_appearing(creature) or "1"})
            fighting = self.state.encounter is not None
            self._meet_button.description = "Join the encounter" if fighting else "Meet"
            self.fill(self._stats, "creature", creature=creature)
            tables = tables_naming(world, creature)
            self.fill(self._backlinks, "creature_backlinks", creature=creature, tables=tables)
        else:
            found = creatures_matching(world.own.creatures, self._filter["text"].value)
            self.fill(self._list, "creatures", listed=found[:_LISTED], total=len(found))


def _number(typed: str) -> int:
    if not typed.isdecimal():
        raise RuleError(f"How many must be a number or dice, such as 2d4, not “{typed[:60]}”.")
    return fields.whole_number(typed, "How many", least=1)


def _entry(creature: Creature, number: str) -> str:
    shown = creature.one if number == "1" else creature.many
    return f"{number} [[{creature.name}|{shown}]]"
