"""The rules, actions, supplies or choices in the grid: a procedure's, under the world's own."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from hexnb.commands.dispatch import COMMANDS
from hexnb.errors import Problem, WorldError
from hexnb.experiments.draft_history import SheetText
from hexnb.experiments.rule_rows import records_in_force, rule_rows, sentence_for
from hexnb.widgets.designer.columns import COLUMNS, rule_columns
from hexnb.widgets.designer.grid import SheetColumn
from hexnb.words import fold, hint
from hexnb.world import Change, RawSheet, World, replay
from hexnb.world.comparing import Row
from hexnb.world.merge import title_of
from hexnb.world.parse import Parser
from hexnb.world.ruleset_checks import ruleset_faults

_NAME_COLUMNS = {"rules": "id", "actions": "action", "supplies": "supply", "choices": "choice"}
_NEEDED = {"rules": "on", "actions": "kind", "choices": "answers"}


class RuleSheet:
    def __init__(self, key: str) -> None:
        self.key = self.title = key
        self._name = _NAME_COLUMNS[key]

    def exists(self, world: World) -> bool:
        return True

    def columns(self, world: World, text: SheetText) -> Sequence[SheetColumn]:
        return rule_columns(world.ruleset) if self.key == "rules" else COLUMNS[self.key]

    def text(self, world: World) -> SheetText:
        return SheetText(list(rule_rows(world.ruleset, self.key).values()))

    def captions(self, world: World, text: SheetText) -> list[str]:
        """Each rule that is in force as it stands here, as a sentence."""
        rules = world.ruleset
        in_force = rule_rows(rules, "rules") if self.key == "rules" else {}
        return [
            sentence_for(rules, row["id"]) if in_force.get(row.get("id", "")) == row else ""
            for row in (text.rows if in_force else ())
        ]

    def identity(self, row: Row) -> object:
        return row.get(self._name)

    def named_in(self, problem: Problem, row: Row) -> bool:
        return False

    def changes(self, world: World, text: SheetText) -> list[Change]:
        """What makes these rows the whole sheet. Each fault is given with its row."""
        records = self._records(world, text.rows)
        in_force, stock = records_in_force(world.ruleset, self.key), self._stock(world)
        changes = [
            Change(self.key, row.key, () if row == stock.get(row.key) else (row.text(world.grid),))
            for row in records
            if row != in_force.get(row.key)
        ]
        places = {record.key: place for place, record in enumerate(records, 1)}
        for key in (record.key for record in in_force if record.key not in places):
            # A row with only its name takes out the procedure's own. Its supplies always stay.
            removal = ({self._name: key},) if key in stock and self.key in _NEEDED else ()
            changes.append(Change(self.key, key, removal))
        if problems := list(self._faults(world, replay(world, changes), places)):
            raise WorldError.listing(problems)
        return changes

    def _stock(self, world: World) -> Any:
        return getattr(world.procedure, self.key)

    def _records(self, world: World, rows: Sequence[Row]) -> list[Any]:
        """A row that has only the name of one of the procedure's stands for that one."""
        parser, stock = Parser(world.grid), self._stock(world)
        raw = RawSheet.of_rows([{self._name: ""} | row for row in rows], self.key.capitalize())
        raw = replace(raw, row_numbers=range(1, len(rows) + 1))
        records = parser.records(self.key, raw, taken=stock)
        for place, (row, record) in enumerate(zip(rows, records, strict=False)):
            only_named = not any(text.strip() for name, text in row.items() if name != self._name)
            if only_named and record.key in stock:
                records[place] = stock[record.key]
            elif record.removes and not parser.problems:
                near = hint(record.key, [row.key for row in stock]) if only_named else ""
                message = f"“{_NEEDED[self.key]}” is blank. Fill it in.{near * ('mean' in near)}"
                parser.problems.append(raw.problem(place, message))
        if parser.problems:
            raise WorldError.listing(parser.problems)
        return records

    def _faults(self, before: World, after: World, places: dict[str, int]) -> Iterator[Problem]:
        title = self.key.capitalize()
        for fault in ruleset_faults(after.ruleset):
            if fault in ruleset_faults(before.ruleset):
                continue
            if fault.sheet == self.key:
                yield Problem(title, places.get(fault.key), fault.message)
            else:
                yield Problem(title_of(fault.sheet, fault.key, ()), None, fault.message)
        for name in places if self.key == "actions" else ():
            if fold(name) in COMMANDS:
                yield Problem(title, places[name], f"action: “{name}” is taken. Pick another name.")
