"""The console's exports, each one click."""

import shutil
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

import ipywidgets as w

from hexnb.errors import RuleError
from hexnb.paths import numbered
from hexnb.ui import kit
from hexnb.widgets.console_context import ConsoleContext, Panel
from hexnb.words import slug

FOLDER = "exports"
_Write = Callable[[Path], object]


def _row(what: str, *widgets: w.Widget) -> w.HBox:
    label = kit.Page().say(what)
    label.layout.width = "130px"
    return kit.row(label, *widgets, css="hx-row hx-export-row")


def _packed(file: Path, write: _Write) -> tuple[str, bytes]:
    """The name and content of an export, as one file."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, "files")
        write(made := folder / file)
        # It may be a folder of CSV files, or a report with its map.
        if made.is_dir() or len(list(folder.iterdir())) > 1:
            made = Path(shutil.make_archive(str(Path(scratch, file.stem)), "zip", folder))
        return made.name, made.read_bytes()


class ExportPanel(Panel):
    def __init__(self, context: ConsoleContext) -> None:
        super().__init__(context)
        game = context.game
        self.where = w.Dropdown(
            description="Save to",
            options={"the browser's downloads": True, f"“{FOLDER}”, beside the campaign": False},
        )
        self.bare = kit.checkbox("Maps without title or legend, for a virtual tabletop")
        self.fog = kit.checkbox("With fog", "Shade what the party hasn't seen")
        self.picture = kit.checkbox("Maps on the picture", "Or else in hexnb's own art", value=True)
        self.form("export", where=self.where, bare=self.bare, fog=self.fog, picture=self.picture)
        self._told = kit.Page()
        self._work = context.background_work(lambda: self._told.say(""))
        self._report = self._button("Markdown", "report.md", game.export_report)
        self._players_maps, self._no_map = self._maps(players=True), kit.Page()
        self._gm_maps = self._maps(players=False)
        self.widget = kit.column(
            self.where,
            self._work.status,
            kit.heading("Safe to show the players"),
            _row("Players' map", *self._players_maps),
            self._no_map,
            _row("Expedition report", self._report),
            kit.heading("Yours, with every secret"),
            _row("GM's map", *self._gm_maps, self.fog),
            _row("Gazetteer", self._button("HTML", "gm-gazetteer.html", self._gazetteer)),
            _row("Logs and ledgers", self._button("Workbook", "gm-logs.xlsx", game.export_frames)),
            _row(
                "The world",
                self._button("Workbook", "world.xlsx", game.export_world),
                self._button("CSV", "world", game.export_world),
            ),
            self.bare,
            self.picture,
            self._told,
        )

    def _maps(self, *, players: bool) -> list[w.Button]:
        def write(path: Path) -> None:
            look = {"players": players, "bare": self.bare.value, "fog": self.fog.value}
            self.context.game.export_map(path, picture=self.picture.value, **look)

        name = "players-map" if players else "gm-map"
        kinds = {"JPEG": "jpg", "PNG": "png", "SVG": "svg"}
        return [self._button(label, f"{name}.{suffix}", write) for label, suffix in kinds.items()]

    def _gazetteer(self, path: Path) -> None:
        self.context.game.export_gazetteer(path, picture=self.picture.value)

    def _button(self, label: str, name: str, write: _Write) -> w.Button:
        return self.context.button(label, partial(self._export, name, write))

    def _export(self, name: str, write: _Write) -> None:
        game = self.context.game
        file = Path(f"{slug(game.world.config.name)[:40]}-day-{game.day}-{name}".lstrip("-"))
        if self._work.busy:
            raise RuleError("Another export is still being made. Wait for it, or stop it.")
        self._told.say("")
        title = f"Making {file}"
        if self.where.value:
            self._work.start(title, lambda _: _packed(file, write), self._download)
        else:
            self._work.start(title, lambda _: self._save(file, write), self._tell)

    def _tell(self, news: str) -> None:
        self._told.say(news, "hx-card")

    def _download(self, file: tuple[str, bytes]) -> None:
        self._told.download(*file)
        self._tell(f"{file[0]} is in your downloads.")

    def _save(self, file: Path, write: _Write) -> str:
        folder = self.context.game.journal.folder / FOLDER
        names = map(file.with_stem, numbered(file.stem))
        free = next(name for name in names if not (folder / name).exists())
        write(folder / free)
        return f"Saved as {Path(FOLDER, free)}."

    def refresh(self) -> None:
        world = self.context.game.world
        kit.show(self.picture, bool(world.picture or world.players_picture))
        # hexnb's own art is smaller and sharper as a PNG.
        kit.show(self._gm_maps[0], bool(world.picture))
        kit.show(self._players_maps[0], bool(world.players_picture))
        shared = self.context.game.shares_map
        why = "" if shared else "The map isn't shared with players. Share has the box for that."
        self._no_map.say(why, "hx-faint")
        for button in self._players_maps:
            button.disabled, button.tooltip = not shared, why
        begun = self.context.game.state.expedition.number > 0
        self._report.disabled = not begun
        self._report.tooltip = "The latest, as Markdown" if begun else "No expedition has begun"
