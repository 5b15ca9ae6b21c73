"""The bench's widgets, put together."""

from pathlib import Path
from typing import TYPE_CHECKING

import ipywidgets as w

from hexnb.errors import RuleError
from hexnb.experiments.draft import ClashError, Winner
from hexnb.rules.commands.updating import only_at_the_start
from hexnb.widgets import kit
from hexnb.widgets.designer.consequences import Consequences
from hexnb.widgets.designer.editor import Editor
from hexnb.widgets.designer.incoming import Incoming
from hexnb.words import join, slug
from hexnb.world.stock import PROCEDURES

if TYPE_CHECKING:
    from hexnb.widgets.designer.bench import Bench


def _nearby() -> list[str]:
    """The campaigns and worlds in the working folder."""
    here = Path()
    found = [
        *here.glob("*.hexnb"),
        *here.glob("*.xlsx"),
        *(f.parent for f in here.glob("*/hexes.csv")),
    ]
    return sorted(str(path) for path in found if path.name[0] not in ".~")


class View:
    def __init__(self, bench: "Bench") -> None:
        self.bench = bench
        self.notice = kit.Notice()
        self.outcome = kit.Notice()
        self.strays = kit.Page(
            take=self.notice.guard(self.take_strays), cancel=self.notice.guard(self.drop_strays)
        )
        guard = self.notice.guard
        self.notice.handlers = {"open": guard(self.open), "watch": guard(self.watch)}
        for notice in (self.notice, self.outcome):
            # A guarded call clears its notice first, which is all that cancelling takes.
            notice.handlers["cancel"] = notice.guard(lambda: None)
        self.outcome.handlers["apply"] = self.outcome.guard(self.apply)
        self.outcome.handlers["export"] = self.outcome.guard(self.export)
        self.editor = Editor(bench, bench.handiwork, self.notice)
        self.incoming = Incoming(bench, self.notice)
        self.consequences = Consequences(bench, self.notice)

        self.title = kit.Page("hx-title", unwatch=guard(lambda: bench.watch(None)))
        self.source = w.Combobox(options=_nearby(), placeholder="Campaign or world file")
        self.rules = w.Dropdown(options=list(PROCEDURES), tooltip="The ruleset to try it under")
        self.rules.observe(guard(lambda _: self.switch_rules()), "value")
        opening = kit.button("Open", guard(self.open), "With no file, the sample world")
        watching = kit.button(
            "Watch", self.notice.handlers["watch"], "Review this world file whenever it is saved"
        )
        self.changes = kit.Page(discard=guard(bench.discard))
        self.applying = kit.button(
            "Apply to the campaign",
            self.outcome.handlers["apply"],
            "One edit, which the GM can undo",
            primary=True,
        )
        self.target = w.Text(tooltip="A workbook (.xlsx), or else a folder of CSV files")
        exporting = kit.button("Export the world", self.outcome.handlers["export"])
        self.source.add_class("hx-middling")
        self.rules.add_class("hx-short")
        self.target.add_class("hx-long")

        bar = self.title, self.source, opening, watching, self.rules
        self.widget = kit.column(
            kit.styles("designer/bench"),
            kit.Page().fill("designer/anchor"),
            kit.row(*bar, self.editor.undo, self.editor.redo, css="hx-row hx-bench-bar"),
            self.notice,
            self.strays,
            self.incoming.widget,
            kit.row(self.editor.widget, self.consequences.widget, css="hx-halves"),
            kit.column(
                self.changes,
                kit.row(self.applying, self.target, exporting),
                self.outcome,
                css="hx-column hx-bench-foot",
            ),
            css="hx hx-bench hx-column",
        )
        self.opened()

    def opened(self) -> None:
        bench = self.bench
        bench.game.journal.listen(self, self.refresh)
        if bench.watching != self.incoming.path:
            self.incoming.watch(bench.watching, read=bench.campaign is not None)
        self.rules.value = bench.game.rules.name
        self.target.value = f"{slug(bench.game.world.config.name) or 'world'}-changed.xlsx"
        kit.show(self.applying, bench.campaign is not None)
        self.editor.reset()
        self.consequences.opened()
        self.refresh()

    def refresh(self) -> None:
        bench = self.bench
        self.editor.refresh()
        self.consequences.refresh()
        self.incoming.refresh()
        real, lines = bench.campaign, bench.change_lines()
        self.title.fill("designer/title", game=bench.game, real=real, watching=bench.watching)
        self.changes.fill(
            "designer/changes", lines=lines, real=real, at_the_start=only_at_the_start
        )
        self.outcome.say("")
        self.applying.disabled = not lines

    def open(self, changes: str = "") -> None:
        source = self.source.value.strip() or None
        if changes == "bring":
            self.bench.move(source)
        elif changes == "drop" or not (self.bench.change_lines() or self.editor.unfinished):
            self.bench.open(source)
        else:
            answers = {
                "Bring them along": {"do": "open", "changes": "bring"},
                "Drop them and open": {"do": "open", "changes": "drop"},
            }
            text = "There are changes on the bench."
            self.notice.fill("designer/question", text=text, answers=answers)

    def watch(self) -> None:
        if not (name := self.source.value.strip()):
            raise RuleError("Name the world file to watch, such as vale.xlsx, beside Open.")
        self.bench.watch(name)

    def watched(self) -> None:
        self.incoming.watch(self.bench.watching, read=True)
        self.refresh()

    def offer_strays(self) -> None:
        self.strays.say("")
        if names := dict.fromkeys(stray.game.world.config.name for stray in self.bench.strays):
            text = f"This cell's last bench had changes to {join(list(names))}."
            answers = {"Bring them here": {"do": "take"}}
            self.strays.fill("designer/question", text=text, answers=answers, no="Drop them")

    def take_strays(self) -> None:
        self.bench.take_strays()
        self.offer_strays()

    def drop_strays(self) -> None:
        self.bench.strays.clear()
        self.offer_strays()

    def switch_rules(self) -> None:
        if self.rules.value != self.bench.game.rules.name:
            try:
                self.bench.switch_rules(self.rules.value)
            finally:
                self.rules.value = self.bench.game.rules.name

    def _check_finished(self) -> None:
        if self.editor.unfinished:
            raise RuleError("An edit in the grid is unfinished. Finish it or revert it first.")

    def apply(self, prefer: Winner | None = None) -> None:
        self._check_finished()
        try:
            report = self.bench.apply(prefer)
        except ClashError as clash:
            answers = {
                f"The {side}": {"do": "apply", "prefer": side} for side in ("draft", "campaign")
            }
            self.outcome.fill("designer/question", text=str(clash), answers=answers)
        else:
            told = "".join(fact.text for fact in report.facts)
            done = told and f"{told} Undo edit in the console takes it back."
            self.outcome.say(done or "The campaign needed no change.", "hx-good")

    def export(self, replace: str = "") -> None:
        self._check_finished()
        if not (name := self.target.value.strip()):
            raise RuleError("Give the export a name, such as vale.xlsx.")
        if Path(name).expanduser().exists() and replace != name:
            answers = {"Replace it, keeping a backup": {"do": "export", "replace": name}}
            self.outcome.fill(
                "designer/question", text=f"{name} is already there.", answers=answers
            )
        else:
            self.outcome.say(f"Wrote {self.bench.export(name, replace == name)}.", "hx-good")
            self.source.options = _nearby()

    def close(self) -> None:
        self.bench.game.journal.listen(self, None)
        self.incoming.watch(None)
        kit.close(self.widget)
