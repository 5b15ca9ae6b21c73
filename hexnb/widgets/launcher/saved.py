"""The list of saved campaigns: continue one, rename it, or restore one of its backups."""

from collections.abc import Callable
from datetime import datetime
from pathlib import Path

from hexnb.campaign import Campaign
from hexnb.journal.backups import backups_of
from hexnb.journal.file_summary import file_summary
from hexnb.ui import kit
from hexnb.widgets import fields
from hexnb.widgets.form import Form
from hexnb.widgets.launcher.folder import campaigns, rename

_LISTED_BACKUPS = 15


class CampaignList(kit.Page):
    """Each campaign has a button that begins with `verb`, and calls the handler `carry_on`.

    It has links to rename it and to list its backups only if there are handlers for those.
    """

    def __init__(self, folder: Path, verb: str, **handlers: Callable[..., None]) -> None:
        super().__init__(**handlers)
        self._folder, self._verb = folder, verb

    def refresh(self, name: str = "") -> None:
        """`name` is the campaign whose backups to list."""
        backups = backups_of(self._folder / name)[::-1][:_LISTED_BACKUPS] if name else ()
        self.fill(
            "launcher/saved",
            verb=self._verb,
            links=[link for link in ("rename", "backups") if link in self.handlers],
            files=[(file, file_summary(file), _saved_at(file)) for file in campaigns(self._folder)],
            unfolded=name,
            backups=[(file.name, file_summary(file), _saved_at(file)) for file in backups],
        )


class SavedCampaigns:
    def __init__(self, folder: Path, notice: kit.Notice, play: Callable[[Campaign], None]) -> None:
        self._folder, self._notice, self._play = folder, notice, play
        guard = notice.guard
        self._list = CampaignList(
            folder,
            "Continue",
            carry_on=guard(lambda name: play(Campaign.open(folder / name))),
            backups=guard(self.refresh),
            restore=guard(self._restore),
            rename=guard(self._ask_title),
        )
        self._form = Form(title=fields.line("New title"))
        self._about = kit.Page()
        self._renaming = kit.column(
            self._about,
            self._form["title"],
            kit.row(
                kit.button("Rename", guard(self._rename), primary=True),
                kit.button("Cancel", guard(self._end_renaming)),
            ),
            css="hx-column hx-form",
        )
        kit.show(self._renaming, False)
        self.widget = kit.column(self._list, self._renaming)

    def refresh(self, name: str = "") -> None:
        self._list.refresh(name)

    def _restore(self, name: str, backup: str) -> None:
        for source in backups_of(self._folder / name):
            if source.name == backup:
                self._play(Campaign.restore(self._folder / name, source))

    def _ask_title(self, name: str) -> None:
        with Campaign.open(self._folder / name, read_only=True) as game:
            self._form.show(name, {"title": game.world.config.name})
        self._about.say(f"Players see the title. {name} gets a name to match.", "hx-faint")
        kit.show(self._renaming, True)
        self._form.focus()

    def _rename(self) -> None:
        title = self._form.values["title"].strip()
        file = rename(self._folder / str(self._form.subject), title)
        self._end_renaming()
        self._notice.say(f"“{title}” is in {file.name}.", "hx-good")

    def _end_renaming(self) -> None:
        self._form.discard()
        kit.show(self._renaming, False)
        self.refresh()


def _saved_at(file: Path) -> str:
    return f"{datetime.fromtimestamp(file.stat().st_mtime):%d %b %Y, %H:%M}"
