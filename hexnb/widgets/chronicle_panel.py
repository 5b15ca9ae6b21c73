"""The console's Report panel: the Chronicler's account of an expedition."""

from pathlib import Path

import ipywidgets as w

from hexnb.campaign import Campaign
from hexnb.exports.report import report_html
from hexnb.for_players.chronicle import player_reports
from hexnb.markup import markdown
from hexnb.players.expedition import MAP_LINE
from hexnb.players.submissions import Submitted
from hexnb.players.submissions.chronicler import ReportText
from hexnb.rules.events import ExpeditionStarted
from hexnb.sharing.gm_decisions import decide
from hexnb.ui.kit import Page, column, row, show
from hexnb.widgets import fields
from hexnb.widgets.console_context import ConsoleContext, Panel
from hexnb.widgets.form import Form, drafts_for

_FORM = "report"


def unsaved_reports(game: Campaign) -> list[int]:
    """The expeditions whose reports have been typed or changed in the console, and not saved."""
    _, prep, state = game.journal.now
    drafts = drafts_for(game, _FORM)
    return [
        number
        for number in range(1, state.expedition.number + 1)
        if number in drafts
        and drafts[number]["text"].strip() != (prep.reports.get(number) or "").strip()
    ]


class ChroniclePanel(Panel):
    makes_edits = True

    def __init__(self, context: ConsoleContext) -> None:
        super().__init__(context)
        self._drafted: str | None = None
        """What Draft last wrote, which needn't be kept since it can be had again."""
        self._reading = False
        self.about, self.reading = Page(put_back=context.guard(self._put_back)), Page()
        self.from_players = Page(
            remove=context.guard(self._remove), copy_text=context.guard(self._copy)
        )
        self.expedition = w.Dropdown()
        self._picker = Form(expedition=self.expedition)
        self._picker.on_change(context.guard(self._draw))
        self.text = fields.lines(
            hint="Press Draft, or paste the Chronicler's report. It is Markdown.", rows=14
        )
        self._form = self.form(_FORM, text=self.text)
        self._form.on_change(context.guard(self._tell))
        self.drafter = context.button("Draft", self.draft, "Draft it from what players know")
        self.reader = context.button("Read", self.toggle_reading, "See it as it will look")
        self.saver = context.button(
            "Save", self.save, "Players get it when you share", primary=True
        )
        self.exporter = context.button(
            "Export report", self.export, "Save, and write it as Markdown"
        )
        tools = row(self.drafter, self.reader, self.saver, self.exporter)
        self._editor = column(
            row(self.expedition), tools, self.from_players, self.text, self.reading
        )
        self.widget = column(self.about, self._editor)
        self.refresh()

    @property
    def _saved(self) -> str:
        return self.context.game.journal.now.prep.reports.get(self.expedition.value) or ""

    @property
    def _set_aside(self) -> list[str]:
        """The unsaved words that a draft has taken the place of, oldest first."""
        kept = drafts_for(self.context.game, "reports set aside").setdefault(
            self.expedition.value, {}
        )
        texts: list[str] = kept.setdefault("texts", [])
        return texts

    @property
    def _just_drafted(self) -> bool:
        return self.text.value == self._drafted and bool(self._set_aside)

    def _replace_text(self, text: str) -> None:
        old = self.text.value
        if old.strip() and old not in {text, self._drafted, self._saved, *self._set_aside}:
            self._set_aside.append(old)
        self.text.value = text

    def draft(self) -> None:
        """Fill in a draft. Pressed again, it puts back the words that the draft replaced."""
        if self._just_drafted:
            self._put_back("-1")
        else:
            text = self.context.game.draft_report(self.expedition.value)
            self._replace_text(text)
            self._drafted = text
            self._draw()

    def _put_back(self, place: str) -> None:
        self._replace_text(self._set_aside.pop(int(place)))
        self._draw()

    def _remove(self, number: str) -> None:
        decide(self.context.game.journal, int(number), "removed")
        self.follow_players()

    def _copy(self, number: str) -> None:
        for report in self._player_reports():
            if report.number == int(number):
                self._replace_text(report.content.text)
        self._draw()

    def _player_reports(self) -> list[Submitted[ReportText]]:
        return player_reports(self.context.game.journal).get(self.expedition.value, [])

    def follow_players(self) -> None:
        reports = self._player_reports()
        shown = [(each, markdown(each.content.text.replace(MAP_LINE, ""))) for each in reports]
        self.from_players.fill("player_reports", reports=shown)

    def toggle_reading(self) -> None:
        self._reading = not self._reading
        self._draw()

    def save(self) -> None:
        if changed := self._form.changed:
            self.context.act("write_report", expedition=self._form.subject, **changed)
        self._draw()

    def export(self) -> None:
        self.save()
        game, number = self.context.game, self.expedition.value
        campaign = game.path or Path("campaign").resolve()
        file = campaign.with_name(f"{campaign.stem}-expedition-{number}.md")
        game.export_report(file, number, overwrite=True)
        self.context.say(f"Wrote {file}.")

    def refresh(self) -> None:
        starts = [fact.event for fact in self.context.game.journal.facts(ExpeditionStarted)]
        titles = [(f"Expedition {s.number}{s.name and ': '}{s.name}", s.number) for s in starts]
        self._picker.offer("expedition", titles[::-1])
        self._picker.show(len(starts))  # So a pick lasts until a newer expedition begins.
        self._draw()

    def _draw(self) -> None:
        number = self.expedition.value
        show(self._editor, number is not None)
        self._form.show(number, {"text": self._saved})
        if self._saved and self.text.value.strip() == self._saved.strip():
            self._form.discard()
        show(self.text, not self._reading)
        self.reader.description = "Edit" if self._reading else "Read"
        if self._reading and number is not None:
            view = self.context.game.player_view()
            self.reading.html = str(report_html(view, number, self.text.value))
        else:
            self.reading.say("")
        self.follow_players()
        self._tell()

    def _tell(self) -> None:
        number = self.expedition.value
        self.drafter.description = "Put my words back" if self._just_drafted else "Draft"
        self.about.fill(
            "chronicle",
            chronicler=self.context.game.roles.get("chronicler"),
            begun=number is not None,
            number=number,
            unsaved=unsaved_reports(self.context.game),
            set_aside=self._set_aside,
            saved=number is not None and bool(self._saved),
        )
