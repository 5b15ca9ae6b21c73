"""The form for one rule. It is filled in from menus, and reads itself back as a sentence."""

import re
from collections.abc import Callable, Mapping
from typing import Any, get_args

import ipywidgets as w

from hexnb.dice.notation import is_dice
from hexnb.errors import HexnbError, RuleError
from hexnb.formulas import as_word
from hexnb.rules.state import Role
from hexnb.ui import kit
from hexnb.widgets import fields
from hexnb.widgets.console import rule_menus as menus
from hexnb.widgets.console.panel import ConsolePanel
from hexnb.widgets.console.play_context import PlayContext
from hexnb.widgets.console.rule_menus import TYPED, VERBS, ConditionPick, EffectPick
from hexnb.world import Change, edit
from hexnb.world.edits import setting_change
from hexnb.world.procedure_records import Rule
from hexnb.world.rule_sentences import sentence

NEW = ""
DRAFTS = "house rule"
_ROWS = range(4)
_DICE = ("d2", "d3", "d4", "d6", "d8", "d10", "d12", "d20", "d100", "2d6")
_WHO = [
    ("the party", ""),
    ("each PC", "pc"),
    ("each but mounts", "not mount"),
    ("each mount", "mount"),
]
_ROLLERS = [
    ("the GM, in secret", ""),
    ("players, on their phones", "players"),
    *((f"the {role.capitalize()}", role) for role in get_args(Role)),
]
_PERHAPS_NEW = re.compile(r"(There is no “(.+?)”\. .+\?) If it is new, .*(supplies|conditions)")
"""The fault for a name that is very like another. Its advice is for someone editing sheets."""


def _picks(values: Mapping[str, Any], kind: Any, row: int) -> Any:
    """A `ConditionPick` or an `EffectPick`, from the fields of one row."""
    return kind(
        **{part: values[name] for part in kind._fields if (name := f"{part} {row}") in values}
    )


class RuleForm(ConsolePanel):
    """Its subject is a rule's id, or `NEW`. `closed` is called once it is saved or discarded."""

    def __init__(self, context: PlayContext, closed: Callable[[], None]) -> None:
        super().__init__(context)
        self._closed, self._saved = closed, dict[str, Any]()
        self._form = form = self.form(
            DRAFTS,
            on=w.Dropdown(description="When"),
            who=w.Dropdown(description="For", options=_WHO),
            dice=fields.choice("Roll", *_DICE, blank="no die"),
            hit=fields.line("on", "1, or 1-2", "1"),
            otherwise=fields.line("Otherwise", "Nothing; or type an effect"),
            rolled_by=w.Dropdown(description="Rolled by", options=_ROLLERS),
        )
        self._conditions = [self._condition_row(row) for row in _ROWS]
        self._outcomes = [self._outcome_row(row) for row in _ROWS]
        self._reading = self.page("hx-reading", declare=self._declare)
        save = context.button("Save the rule", self._save, primary=True)
        discard = context.button("Discard", self._discard)
        self.widget = kit.column(
            form["on"],
            *self._conditions,
            kit.row(form["who"], form["dice"], form["hit"]),
            *self._outcomes,
            form["otherwise"],
            form["rolled_by"],
            kit.column(self._reading, kit.row(save, discard), css="hx-column hx-footer"),
            css="hx-column hx-card hx-form hx-rule-form",
        )
        form.on_change(context.guard(lambda: self.show(str(form.subject))))

    def _row(self, row: int, **made: w.Widget) -> w.Widget:
        return kit.row(*(self._form.add(f"{part} {row}", field) for part, field in made.items()))

    def _condition_row(self, row: int) -> w.Widget:
        return self._row(
            row,
            kind=w.Dropdown(description="and" if row else "If", options=[""]),
            holds=w.Dropdown(options=[("is", True), ("is not", False)]),
            word=w.Dropdown(),
            formula=fields.line(hint="Such as: swamp or jungle"),
        )

    def _outcome_row(self, row: int) -> w.Widget:
        verbs = [("…", ""), *((each.label, verb) for verb, each in VERBS.items())]
        return self._row(
            row,
            verb=w.Dropdown(description="and" if row else "Then", options=verbs),
            amount=fields.TextField(value="1", placeholder="1, or d4", css="hx-number"),
            name=fields.line(),
        )

    def focus(self) -> None:
        self._form.focus("on")

    @property
    def _rule(self) -> Rule | None:
        return self.world.ruleset.rules.get(str(self._form.subject))

    def _as_fields(self, rule: Rule) -> dict[str, Any]:
        saved = {"on": " ".join(rule.on), "hit": rule.hit or "1"}
        saved |= {"who": rule.who, "dice": rule.dice, "otherwise": rule.otherwise}
        saved["rolled_by"] = "" if rule.rolled_by in {None, "gm"} else rule.rolled_by
        conditions = menus.read_when(self.world.ruleset, rule.when, len(_ROWS))
        outcomes = menus.read_then(rule.then, len(_ROWS))
        for row, condition in enumerate(conditions):
            saved |= {f"{part} {row}": value for part, value in condition._asdict().items()}
        for row, outcome in enumerate(outcomes):
            saved |= {f"{part} {row}": value for part, value in outcome._asdict().items()}
        return saved

    def _as_columns(self, values: Mapping[str, Any]) -> dict[str, str]:
        rolled = bool(values["dice"])
        return {
            "on": values["on"],
            "when": menus.write_when(_picks(values, ConditionPick, row) for row in _ROWS),
            "who": values["who"],
            "dice": values["dice"],
            "hit": values["hit"].strip() * rolled,
            "then": menus.write_then(
                self.world.ruleset, (_picks(values, EffectPick, n) for n in _ROWS)
            ),
            "otherwise": values["otherwise"].strip() * rolled,
            "rolled_by": values["rolled_by"],
        }

    def _details(self) -> dict[str, str]:
        """The columns to save. Those that weren't touched stay just as they were written."""
        columns = self._as_columns(self._form.values)
        if not (columns["then"] or columns["otherwise"]):
            raise RuleError("Pick what happens, beside “Then”.")
        if self._rule:
            before = self._as_columns(self._saved)
            return {name: text for name, text in columns.items() if text != before[name]}
        # A die that gives a condition is called after it, when real dice are asked for.
        first = _picks(self._form.values, EffectPick, 0)
        return columns | {
            "roll": as_word(first.name) * (first.verb == "add" and bool(columns["dice"]))
        }

    def _discard(self) -> None:
        self._form.discard()
        self._closed()

    def _declare(self, name: str, kind: str) -> None:
        if kind == "supplies":
            change = Change("supplies", name, ({"supply": name},))
        else:
            names = " ".join([*self.world.config.conditions, as_word(name)])
            change = setting_change(self.world, kind, names)
        self.context.act("tune", changes=[change])

    def _save(self) -> None:
        details, close = self._details(), self._form.on_saved(then=self._closed)
        if not (rule := self._rule):
            self.context.act("add_rule", details=details, then=close)
        elif details:
            self.context.act("update_rule", rule=rule.id, details=details, then=close)
        else:
            close()

    def show(self, subject: str) -> None:
        form, rules = self._form, self.world.ruleset
        rule, draft = rules.rules.get(subject), form.draft(subject)
        self._saved = self._as_fields(rule) if rule else {}
        saved = dict(self._saved)
        form.offer("on", menus.occasions(rules))
        kinds = [*menus.condition_kinds(rules), ("a formula", TYPED)]
        for row in _ROWS:
            form.offer(f"kind {row}", [("…" if row else "always", ""), *kinds])
            kind = draft.get(f"kind {row}", saved.get(f"kind {row}", ""))
            form.offer(f"word {row}", menus.words_of(rules, kind))
            if f"kind {row}" in draft or kind == TYPED:
                saved.pop(f"word {row}", None)
        form.show(subject, saved)
        self._arrange()
        self._read_back()

    def _arrange(self) -> None:
        """Each row has only the boxes that it needs, and one empty row follows the last."""
        form, values = self._form, self._form.values
        for row in _ROWS:
            kind, verb = values[f"kind {row}"], values[f"verb {row}"]
            for rows, first in ((self._conditions, "kind"), (self._outcomes, "verb")):
                kit.show(
                    rows[row], not row or any(values[f"{first} {n}"] for n in _ROWS[row - 1 :])
                )
            for part in ("holds", "word"):
                kit.show(form[f"{part} {row}"], kind not in {"", TYPED})
            kit.show(form[f"formula {row}"], kind == TYPED)
            name, picked = form[f"name {row}"], VERBS.get(verb, menus.Verb("", ""))
            kit.show(form[f"amount {row}"], "{amount}" in picked.written)
            kit.show(name, bool(picked.hint))
            name.placeholder = picked.hint
            name.suggestions = menus.names_for(self.world.ruleset, verb) if verb else []
        for part in ("hit", "otherwise"):
            kit.show(form[part], bool(values["dice"]))
        rolls = values["dice"] or any(is_dice(values[f"amount {row}"]) for row in _ROWS)
        kit.show(form["rolled_by"], bool(rolls or values["rolled_by"] or self._rule))

    def _read_back(self) -> None:
        from hexnb.analysis.roll_secrecy import why_kept_secret  # SciPy is slow to load.

        try:
            rule = self._rule
            row = (rule.text(self.world.grid) if rule else {}) | self._details()
            world, made = edit(self.world, [Change("rules", rule.id if rule else "", (row,))])
        except HexnbError as error:
            problems = [problem.message for problem in getattr(error, "problems", ())]
            if slip := next(filter(None, map(_PERHAPS_NEW.search, problems)), None):
                self.fill(self._reading, "new_name", question=slip[1], name=slip[2], kind=slip[3])
            else:
                self._reading.say(
                    " ".join(problems) or str(error), "hx-bad" if problems else "hx-faint"
                )
        else:
            rules = world.ruleset
            saved = rules.rules[rule.id if rule else made[0].key]
            why = (
                why_kept_secret(world, saved.id)
                if row.get("rolled_by", "") not in {"", "gm"}
                else ""
            )
            self._reading.say(
                sentence(saved, rules) + (why and f" Phones aren't asked, since {why}.")
            )
