"""The bench's widgets, put together."""

import threading
from contextlib import suppress
from pathlib import Path

import ipywidgets as w

from hexnb.errors import HexnbError, RuleError
from hexnb.experiments.draft_base import is_campaign
from hexnb.formats.procedures import holds_a_procedure
from hexnb.paths import as_path
from hexnb.ui import kit
from hexnb.widgets import fields
from hexnb.widgets.designer import watcher
from hexnb.widgets.designer.autosave import SavedBench
from hexnb.widgets.designer.controls import BenchNotice
from hexnb.widgets.designer.editor import Editor
from hexnb.widgets.designer.footer import Footer
from hexnb.widgets.designer.source_menu import SourceMenu, nearby_files
from hexnb.widgets.designer.tabs import Tabs
from hexnb.widgets.designer.watched_file_card import WatchedFileCard
from hexnb.widgets.form import Form
from hexnb.world.stock import PROCEDURES


class BenchView:
    def __init__(self, bench: SavedBench) -> None:
        self.bench = bench
        self.notice = BenchNotice(bench.lock)
        guard = self.notice.guard
        self.notice.handlers |= {"open": guard(self.open), "watch": guard(self.watch)}
        self.saved = kit.Page(
            take=guard(lambda file: bench.take_other_draft(Path(file))),
            leave=guard(lambda file: bench.dismiss_other_draft(Path(file), delete=False)),
            delete=guard(lambda file: bench.dismiss_other_draft(Path(file), delete=True)),
            dismiss=guard(self.dismiss_problems),
        )
        self.editor = Editor(bench, self.notice)
        self.review = WatchedFileCard(bench, self.notice)
        self.tabs = Tabs(bench, self.notice)
        self.menu = SourceMenu(guard(self.pick))
        self.footer = Footer(bench, lambda: self.editor.unfinished)

        self.title = kit.Page(
            "hx-title",
            unwatch=guard(lambda: bench.watch(None)),
            menu=guard(bench.show_menu),
            back=guard(bench.show),
        )
        self.source = fields.line(hint="File to open or watch")
        self.rules = w.Dropdown(options=list(PROCEDURES), tooltip="The procedure to try it under")
        self.form = Form(source=self.source, rules=self.rules)
        self.form.on_change(guard(self.switch_rules), "rules")
        opening = kit.button("Open", self.notice.handlers["open"], "With no file, the sample world")
        watching = kit.button(
            "Watch",
            self.notice.handlers["watch"],
            "Review this world or procedure whenever it is saved",
        )
        self.source.add_class("hx-middling")
        self.rules.add_class("hx-short")
        self._draft_tools = watching, self.rules, self.editor.undo, self.editor.redo
        self._left = kit.column(self.editor.widget, self.footer.widget)
        self._draft_area = kit.column(
            self.review.widget,
            kit.row(self._left, self.tabs.widget, css="hx-halves"),
        )
        self.widget = kit.column(
            kit.styles("widgets/launcher/launcher.css", "widgets/designer/bench.css"),
            kit.Page().fill("designer/anchor"),
            kit.row(
                self.title, self.source, opening, *self._draft_tools, css="hx-row hx-bench-bar"
            ),
            self.notice,
            self.saved,
            self.menu.widget,
            self._draft_area,
            css="hx hx-bench hx-column",
        )
        self.source.suggestions = nearby_files()
        with bench.lock:
            self.refresh()
            bench.listeners.append(self.refresh)
        self._closed = threading.Event()
        self._poller = threading.Thread(target=self._poll, name="hexnb bench", daemon=True)
        self._poller.start()

    def _poll(self) -> None:
        """Follow the watched file, and the GM, whose clicks the bench must never slow."""
        while not self._closed.wait(watcher.SECONDS):
            # It never waits for the lock, since `close` holds that while it waits for this thread.
            if self.bench.lock.acquire(blocking=False):
                try:
                    # A file that can't be read just now is the next click's to report.
                    with suppress(HexnbError):
                        self.review.read_if_saved()
                        self.bench.save()
                        self.bench.refresh()
                finally:
                    self.bench.lock.release()

    def refresh(self) -> None:
        bench = self.bench
        self.editor.refresh()
        self.footer.refresh()
        self.title.fill("designer/title", bench=bench)
        self.saved.fill("designer/saved", bench=bench)
        self.form.offer("rules", dict.fromkeys([*PROCEDURES, *bench.procedures]).keys())
        self.form.show(saved={"rules": bench.game.rules.name})
        if bench.watching != self.review.path:
            self.review.watch(bench.watching, read=bench.watching != bench.file)
        else:
            self.review.refresh()
        if bench.in_menu:
            self.tabs.leave()
            self.menu.refresh()
            self.source.suggestions = nearby_files()
        else:
            self.tabs.refresh()
        kit.show(self.menu.widget, bench.in_menu)
        kit.show(self._left, not bench.options.wide)
        for widget in (self._draft_area, *self._draft_tools):
            kit.show(widget, not bench.in_menu)

    def pick(self, name: str) -> None:
        """Open what was clicked in the menu, unless it is open already."""
        if self.bench.has_open(name or None):
            self.bench.show()
        else:
            self.source.value = name
            self.open()

    def open(self, changes: str = "") -> None:
        bench, source = self.bench, self.source.value.strip() or None
        if source and not is_campaign(source) and holds_a_procedure(source):
            bench.switch_rules(as_path(source))
            bench.watch(source)
            bench.show()
        elif changes == "bring":
            bench.move(source)
        elif changes == "drop":
            bench.drop_and_open(source)
        elif changes or not ((left := bench.changes_to_bring(source)).edits or left.unfinished):
            bench.open(source)
        else:
            choices = {
                "bring": "Bring them along",
                "keep": "Keep them for later",
                "drop": "Drop them",
            }
            answers = {label: {"do": "open", "changes": name} for name, label in choices.items()}
            text = "There are changes on the bench."
            self.notice.fill("designer/question", text=text, answers=answers)

    def watch(self) -> None:
        if not (name := self.source.value.strip()):
            raise RuleError("Name the file to watch, such as vale.xlsx, beside Open.")
        watched = self.bench.watching
        self.bench.watch(name)
        if self.bench.watching in {watched, self.bench.file}:
            self.review.read()

    def dismiss_problems(self) -> None:
        self.bench.problems.clear()
        self.refresh()

    def switch_rules(self) -> None:
        try:
            self.bench.switch_rules(self.rules.value)
        finally:
            self.form.discard("rules")

    def close(self) -> None:
        self._closed.set()
        self._poller.join()
        self.bench.listeners.remove(self.refresh)
        self.review.watch(None)
        self.tabs.close()
        kit.close(self.widget)
