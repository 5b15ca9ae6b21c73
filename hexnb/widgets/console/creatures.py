"""The bestiary: browsing it, and meeting one of its creatures."""

from hexnb.dice import is_dice
from hexnb.errors import RuleError
from hexnb.ui import kit
from hexnb.widgets import fields
from hexnb.widgets.console.play_context import PlayContext
from hexnb.widgets.console.record_browser import LISTED, RecordBrowser
from hexnb.widgets.console.record_form import RecordForm
from hexnb.world.creature_search import creatures_matching, tables_naming
from hexnb.world.creature_stats import number_appearing
from hexnb.world.creatures import Creature


class CreaturesPanel(RecordBrowser):
    def __init__(self, context: PlayContext) -> None:
        super().__init__(context, "creatures", "Find a creature")
        self._meeting = self.form("creature meeting", number=fields.line("How many"))
        self._backlinks = self.page()
        self._meet_button = context.button("", self._meet, primary=True, key="m")
        above = (
            {"name": fields.line("Name"), "plural": fields.line("Plural", "If it is unusual")},
            {"hp": fields.line("HP", "9, or 2d8"), "xp": fields.line("XP", "For one")},
        )
        below = {
            "threat": fields.line("Threat", "For one. Blank goes by its hit dice"),
            "treasure": fields.line("Treasure", "2d6 gp each, [treasure]"),
            "seen_as": fields.line("Seen as", "What players would call it"),
            "notes": fields.lines("Notes"),
        }
        self.lay_out(
            RecordForm(context, "creatures", self.show_record, ("AC", "13"), above, below),
            kit.row(self._meeting["number"], self._meet_button, *self.buttons),
            self._backlinks,
        )

    def _meet(self) -> None:
        creature, typed = self.world.creature(self.key), self._meeting["number"].value.strip()
        saved = self._meeting.on_saved()
        if met := self.state.encounter:
            there = sum(
                each.number for each in met.creatures if each.creature(self.world) == creature
            )
            more = self.game.roll(typed).total if is_dice(typed) else _number(typed)
            self.context.act(
                "update_encounter", creatures={creature.name: there + more}, then=saved
            )
            self.context.back_to_play()
        else:
            number = typed if is_dice(typed) else str(_number(typed))
            self.context.act("force_encounter", result=_entry(creature, number), then=saved)

    def show_list(self, text: str) -> None:
        found = creatures_matching(self.world.own.creatures, text)
        self.fill(self.listing, "creatures", listed=found[:LISTED], total=len(found))

    def show_page(self, record: Creature) -> None:
        self._meeting.show(record.key, {"number": number_appearing(record) or "1"})
        self._meet_button.description = "Join the encounter" if self.state.encounter else "Meet"
        self.fill(self.about, "creature", creature=record, handout=self.handouts.card)
        tables = tables_naming(self.world, record)
        self.fill(self._backlinks, "creature_backlinks", creature=record, tables=tables)


def _number(typed: str) -> int:
    if not typed.isdecimal():
        raise RuleError(f"How many must be a number or dice, such as 2d4, not “{typed[:60]}”.")
    return fields.whole_number(typed, "How many", least=1)


def _entry(creature: Creature, number: str) -> str:
    shown = creature.one if number == "1" else creature.many
    return f"{number} [[{creature.name}|{shown}]]"
