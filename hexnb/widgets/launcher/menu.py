"""The opening menu, which gives way to the console."""

import atexit
import os
from pathlib import Path

import ipywidgets as w

from hexnb.campaign import Campaign
from hexnb.generate import sample_world
from hexnb.paths import as_path
from hexnb.ui import kit
from hexnb.ui.styled import StyledColumn
from hexnb.widgets import fields
from hexnb.widgets.cells import replace_previous, running_cell
from hexnb.widgets.form import Form
from hexnb.widgets.launcher.folder import campaigns, free_name, latest_copy
from hexnb.widgets.launcher.new_campaign import NewCampaign
from hexnb.widgets.launcher.rules_picker import RulesPicker
from hexnb.widgets.launcher.saved import SavedCampaigns
from hexnb.widgets.uploads import upload_button
from hexnb.world import edit
from hexnb.world.edits import setting_change

_BENCH = Path("designer.ipynb")
"""Beside the notebook, which is where both the kernel and a relative link look."""
_shown: dict[tuple[str | None, Path], "Launcher"] = {}
"""Each notebook cell's launcher for each folder."""


def launcher(folder: str | Path = ".") -> "Launcher":
    """Offer the campaigns in a folder. Nothing is opened or changed until a button is clicked.

    A notebook cell that is run again gets the same launcher, with its campaign still open.
    """
    cell, path = running_cell(), as_path(folder).resolve()
    if cell and (made := _shown.get((cell, path))) and made.comm:
        return made
    made = _shown[cell, path] = Launcher(path)
    replace_previous(("launcher", path), made.close)
    return made


class Launcher(StyledColumn):
    def __init__(self, folder: Path) -> None:
        super().__init__(css="hx hx-launcher")
        self.folder = folder
        self._game: Campaign | None = None
        self._form: NewCampaign | None = None
        self._unused = True
        # Binder sets this in every container that it starts.
        self._on_binder = "BINDER_LAUNCH_HOST" in os.environ or "BINDER_REPO_URL" in os.environ
        self.notice = kit.Notice()
        guard = self.notice.guard
        self._saved = SavedCampaigns(folder, self.notice, self.play)
        upload = upload_button("Upload a campaign", guard(self._play_upload), only=".hexnb")
        self._sample_form = Form(title=fields.line("Title", "The Borrowed Shore"))
        self._sample_rules = RulesPicker(guard)
        self._sample_rules.show(sample_world())
        self._menu = kit.row(
            menu_card("Continue", self._saved.widget, kit.row(upload)),
            menu_card(
                "New campaign",
                kit.Page().say("Generate a world in a moment, or bring your own map and key."),
                kit.row(kit.button("New campaign", guard(self._new), primary=True)),
            ),
            menu_card(
                "Sample",
                kit.Page().say("The Borrowed Shore: a keyed coast with a party, ready to play."),
                self._sample_form["title"],
                self._sample_rules.widget,
                kit.row(kit.button("Play the sample", guard(self._sample), primary=True)),
            ),
            css="hx-row hx-menu",
        )
        self._bar = kit.Page(
            menu=guard(self._show_menu), download=guard(self._download), recall=guard(self._resume)
        )
        self._stage = kit.column()
        self.children = (
            kit.styles("widgets/launcher/launcher.css"),
            self._bar,
            self.notice,
            self._menu,
            self._stage,
        )
        guard(self._show_menu)()
        atexit.register(self._close_game)

    def __repr__(self) -> str:
        return "<hexnb: your campaigns are saved. If the launcher doesn't appear, run this cell>"

    @property
    def game(self) -> Campaign:
        """The campaign being played. Before one is picked, a scratch copy of the latest.

        With no campaign that opens in the folder, it is an unsaved sample.
        """
        return self._game or latest_copy(self.folder)[0]

    @property
    def caption(self) -> str:
        """Which campaign `game` is: its title, its file and its day."""
        game, file = (self._game, self._game.path) if self._game else latest_copy(self.folder)
        where = file.name if file else "the sample"
        return f"{game.world.config.name} ({where}), day {game.day}"

    def _resume(self, value: str) -> None:
        """The launcher has appeared in a browser tab. `value` is the file last played there."""
        unused, self._unused = self._unused, False
        if self._stage.children:
            return
        if unused and self.folder / value in campaigns(self.folder):
            self.play(Campaign.open(self.folder / value))
        else:
            self._show_menu()

    def _close_game(self) -> None:
        game, self._game = self._game, None
        if game:
            game.close()

    def _clear_stage(self) -> None:
        self._stage.children = ()
        if self._form:
            self._form.close()
        if self._game:
            self._game.console().close()
        self._form = None
        self._close_game()

    def _show(self, *widgets: w.Widget) -> None:
        self._stage.children = widgets
        kit.show(self._menu, not widgets)
        name = self._game.path.name if self._game and self._game.path else ""
        self._bar.fill(
            "launcher/bar",
            menu=not widgets,
            name=name,
            folder=self.folder,
            binder=self._on_binder,
            bench=_BENCH if _BENCH.exists() else None,
        )

    def _show_menu(self) -> None:
        self._clear_stage()
        self._saved.refresh()
        self._show()

    def play(self, game: Campaign) -> None:
        """Show a campaign's console. The launcher closes the campaign on leaving it."""
        if game is not self._game:
            self._clear_stage()
        console = game.console()
        self._game = game
        self._show(console)

    def _sample(self) -> None:
        world = self._sample_rules.applied_to(sample_world())
        if title := self._sample_form["title"].value.strip():
            world, _ = edit(world, [setting_change(world, "name", title)])
        path = free_name(self.folder, world.config.name)
        self.play(Campaign.create(path, world))
        self._sample_form.on_saved("title")()

    def _new(self) -> None:
        self._form = NewCampaign(self.folder, self.notice, self.play)
        self._show(self._form.widget)

    def _play_upload(self, files: list[Path]) -> None:
        self.play(Campaign.import_file(files[0], free_name(self.folder, files[0].stem)))

    def _download(self) -> None:
        if self._game and self._game.path:
            self._bar.download(self._game.path.name, self._game.to_bytes())

    def close(self) -> None:
        children, self.children = getattr(self, "children", ()), ()
        if children:
            atexit.unregister(self._close_game)
            self._clear_stage()
            for widget in (*children, self.layout):
                kit.close(widget)
        super().close()


def menu_card(title: str, *children: w.Widget) -> w.Widget:
    return kit.column(kit.Page("hx-menu-title").say(title), *children, css="hx-column hx-card")
