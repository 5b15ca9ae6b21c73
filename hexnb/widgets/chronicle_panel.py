"""The console's Report panel: the Chronicler's account of an expedition."""

from pathlib import Path
from typing import Any

import ipywidgets as w

from hexnb.exports.report import report_html
from hexnb.rules.events import ExpeditionStarted
from hexnb.sharing.sitting import sitting_for
from hexnb.widgets.desk import Desk, Panel
from hexnb.widgets.kit import Page, column, offer, row, show


class ChroniclePanel(Panel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._sitting = sitting_for(desk.game.journal)
        self._unsaved = self._sitting.unsaved_reports
        self._replaced: str | None = None
        self._reading = self._filling = False
        self._latest = 0

        self.about, self.reading = Page(), Page()
        self.expedition = w.Dropdown()
        self.expedition.observe(desk.guard(self._picked), "value")
        self.text = w.Textarea(
            rows=16, placeholder="Press Draft, or paste the Chronicler's report. It is Markdown."
        )
        self.text.observe(desk.guard(self._typed), "value")
        self.drafter = desk.button("Draft", self.draft, "Draft it from what players know")
        self.reader = desk.button("Read", self.toggle_reading, "See it as it will look")
        self.saver = desk.button("Save", self.save, "Players get it when you share", primary=True)
        self.exporter = desk.button("Export report", self.export, "Save, and write it as Markdown")
        tools = row(self.drafter, self.reader, self.saver, self.exporter)
        self.form = column(row(self.expedition), tools, self.text, self.reading)
        self.widget = column(self.about, self.form)
        self.refresh()

    @property
    def _saved(self) -> str:
        return self.desk.game.journal.now.prep.reports.get(self.expedition.value) or ""

    @property
    def _shares_map(self) -> bool:
        """Players read the report, so it names no hex if their map is kept back."""
        return self._sitting.shares_map

    def _picked(self, _: Any) -> None:
        self._replaced = None
        self._draw()

    def _typed(self, change: Any) -> None:
        if not self._filling:
            self._replaced = None
            self._keep(change.new)
            self._tell()

    def _keep(self, text: str) -> None:
        self._unsaved[self.expedition.value] = text
        if text.strip() == self._saved.strip():
            del self._unsaved[self.expedition.value]

    def draft(self) -> None:
        """Fill in a draft. Pressed again, it puts back the words that the draft replaced."""
        if self._replaced is None:
            text = self.desk.game.draft_report(self.expedition.value, map=self._shares_map)
            self._replaced = self.text.value if self.text.value.strip() else None
        else:
            text, self._replaced = self._replaced, None
        self._keep(text)
        self._draw()

    def toggle_reading(self) -> None:
        self._reading = not self._reading
        self._draw()

    def save(self) -> None:
        if (number := self.expedition.value) in self._unsaved:
            self.desk.act("write_report", text=self._unsaved[number], expedition=number)
            if self._saved.strip() == self._unsaved[number].strip():
                del self._unsaved[number]
            self._draw()

    def export(self) -> None:
        self.save()
        game, number = self.desk.game, self.expedition.value
        campaign = game.path or Path("campaign").resolve()
        file = campaign.with_name(f"{campaign.stem}-expedition-{number}.md")
        game.export_report(file, number, map=self._shares_map, overwrite=True)
        self.desk.say(f"Wrote {file}.")

    def refresh(self) -> None:
        starts = [fact.event for fact in self.desk.game.journal.facts(ExpeditionStarted)]
        titles = [(f"Expedition {s.number}{s.name and ': '}{s.name}", s.number) for s in starts]
        offer(self.expedition, titles[::-1])
        if len(starts) > self._latest and self.expedition.value not in self._unsaved:
            self.expedition.value = starts[-1].number
        self._latest = len(starts)
        self._draw()

    def _draw(self) -> None:
        number = self.expedition.value
        show(self.form, number is not None)
        self._filling = True
        self.text.value = "" if number is None else self._unsaved.get(number, self._saved)
        self._filling = False
        show(self.text, not self._reading)
        self.reader.description = "Edit" if self._reading else "Read"
        if self._reading and number in [value for _, value in self.expedition.options]:
            view = self.desk.game.player_view(map=self._shares_map)
            self.reading.html = str(report_html(view, number, self.text.value))
        else:
            self.reading.say("")
        self._tell()

    def _tell(self) -> None:
        number = self.expedition.value
        self.drafter.description = "Draft" if self._replaced is None else "Put my words back"
        self.about.fill(
            "chronicle",
            chronicler=self.desk.game.roles.get("chronicler"),
            begun=number is not None,
            unsaved=number in self._unsaved,
            saved=number is not None and bool(self._saved),
        )
