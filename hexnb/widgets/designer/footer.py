"""The foot of the bench: its list of changes, Apply and Export."""

from collections.abc import Callable, Iterable
from functools import partial

from hexnb.commands.edits.updating import only_at_the_start
from hexnb.errors import RuleError, WouldRevealError
from hexnb.experiments.applying import ClashError, Winner
from hexnb.paths import as_path
from hexnb.ui import kit
from hexnb.widgets import fields
from hexnb.widgets.designer.controls import BenchNotice
from hexnb.widgets.designer.model import BenchModel
from hexnb.widgets.form import Form
from hexnb.words import differing_words, slug
from hexnb.world.merge import title_of


def _one_line(lines: Iterable[str]) -> str:
    """A browser changes the line endings in an attribute."""
    return " ".join(" ".join(lines).split())


class Footer:
    def __init__(self, bench: BenchModel, unfinished: Callable[[], object]) -> None:
        """`unfinished` is true while the grid holds something that isn't in force."""
        self.bench, self._unfinished = bench, unfinished
        self.outcome = outcome = BenchNotice(bench.lock)
        outcome.handlers |= {
            "apply": outcome.guard(self.apply),
            "export": outcome.guard(self.export),
        }
        self.changes = kit.Page(discard=outcome.guard(bench.discard))
        self.applying = kit.button(
            "Apply to the campaign",
            outcome.handlers["apply"],
            "One edit, which the GM can undo",
            primary=True,
        )
        self.target = fields.line(hint="A workbook (.xlsx), or a folder for CSV files")
        self.target.add_class("hx-long")
        self.form = Form(target=self.target)
        exporting = kit.button("Export the world", outcome.handlers["export"])
        self.widget = kit.column(
            outcome,  # First, since whatever is under the buttons may be off the screen.
            kit.row(self.applying, self.target, exporting),
            self.changes,
            css="hx-column hx-bench-foot",
        )

    def refresh(self) -> None:
        bench, shown = self.bench, self.changes.html
        real, lines = bench.campaign, bench.change_lines()
        misfits = [
            f"{title_of(clash.sheet, clash.key, clash.file or clash.console)}. {clash.why}"
            for clash in bench.scratch.clashes
            if clash.firm
        ]
        world = bench.game.world
        written = {row.key for row in world.own.settings}
        self.changes.fill(
            "designer/changes",
            lines=lines,
            misfits=misfits,
            set_aside=bench.scratch.set_aside,
            procedure=bench.game.rules.name,
            unused_settings=written - {name for name, *_ in world.ruleset.listed_settings},
            real=real,
            at_start=partial(only_at_the_start, world),
        )
        if self.changes.html != shown:
            self.outcome.say("")
        name = slug(bench.original.world.config.name) or "world"
        self.form.show(name, {"target": f"{name}-changed.xlsx"})
        kit.show(self.applying, real is not None)
        self.applying.disabled = not lines

    def _check_finished(self) -> None:
        if self._unfinished():
            raise RuleError("An edit in the grid is unfinished. Finish it or revert it first.")

    def apply(self, prefer: Winner | None = None, shown: str = "") -> None:
        """`shown` is what the designer has agreed that players may see."""
        self._check_finished()
        try:
            try:
                report = self.bench.apply(prefer, reveal=False)
            except WouldRevealError as would:
                if shown != _one_line(would.lines):
                    raise
                report = self.bench.apply(prefer)
        except ClashError as clash:
            self.outcome.fill("designer/clashes", clashes=clash.clashes, differing=differing_words)
        except WouldRevealError as would:
            again = {"do": "apply", "shown": _one_line(would.lines)}
            self.outcome.fill(
                "designer/question",
                text="Players would see something new.",
                lines=would.lines,
                answers={"Apply, and show them": again | ({"prefer": prefer} if prefer else {})},
            )
        else:
            told = " ".join(fact.text for fact in report.told)
            done = told and f"{told} Undo edit in the console takes it back."
            self.outcome.say(done or "The campaign needed no change.", "hx-good")

    def export(self, replace: str = "") -> None:
        self._check_finished()
        if not (name := self.target.value.strip()):
            raise RuleError("Give the export a name, such as vale.xlsx.")
        if as_path(name).exists() and replace != name:
            answers = {"Replace it, keeping a backup": {"do": "export", "replace": name}}
            self.outcome.fill(
                "designer/question", text=f"{name} is already there.", answers=answers
            )
        else:
            self.outcome.say(f"Wrote {self.bench.export(name, replace == name)}.", "hx-good")
