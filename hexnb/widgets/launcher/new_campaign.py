"""The form for a new campaign: a world, and then its ruleset, start and party."""

import secrets
from collections.abc import Callable
from pathlib import Path

import ipywidgets as w

from hexnb.campaign import Campaign
from hexnb.drawing.gm_scene import gm_scene
from hexnb.errors import WorldError
from hexnb.formats import read_world
from hexnb.generate import generate_world
from hexnb.grid import MAX_SIDE, Cell
from hexnb.rules import RULESETS
from hexnb.widgets import kit
from hexnb.widgets.launcher.folder import free_name, worlds
from hexnb.widgets.launcher.roster import Roster
from hexnb.widgets.map import HexMap
from hexnb.widgets.uploads import upload_button
from hexnb.world import World, amend, edit

_SUPPLIES = ("rations", "wood", "torches")


class NewCampaign:
    def __init__(self, folder: Path, notice: kit.Notice, play: Callable[[Campaign], None]) -> None:
        self._folder, self._play = folder, play
        self._guard = guard = notice.guard
        self._world: World | None = None
        self._map: HexMap | None = None
        self._width = kit.number("Columns", 20, 1, MAX_SIDE)
        self._height = kit.number("Rows", 15, 1, MAX_SIDE)
        self._seed = w.Text(placeholder="Seed, if you have one")
        self._upload = upload_button("Upload files", guard(self._read))
        self._on_disk = w.Dropdown(options=[(path.name, path) for path in worlds(folder)])
        read = kit.button("Read it", guard(lambda: self._read(self._on_disk.value)))
        self._public = kit.checkbox(
            "Places named on the map are in plain sight",
            "Tick this before reading the files. Otherwise they start as hidden features.",
        )
        for widget in (self._on_disk, read):
            kit.show(widget, bool(self._on_disk.options))

        self._about = kit.Page()
        self._name = w.Text(description="Name")
        self._rules = w.Dropdown(options=list(RULESETS), description="Rules")
        self._start = w.Text(description="Start", placeholder="Click the map")
        self._supplies = {name: kit.number(name.capitalize(), 0) for name in _SUPPLIES}
        self._roster = Roster(guard)
        self._details = kit.column(
            self._about,
            kit.heading("2. The campaign"),
            self._name,
            kit.row(self._rules, self._start),
            kit.heading("3. The party"),
            self._roster.widget,
            kit.row(*self._supplies.values()),
            kit.row(kit.button("Begin the campaign", guard(self._begin), primary=True)),
        )
        kit.show(self._details, False)
        self._preview = kit.column(css="hx-preview")
        form = kit.column(
            kit.heading("1. The world"),
            kit.row(
                self._width, self._height, self._seed, kit.button("Generate", guard(self._generate))
            ),
            self._public,
            kit.row(self._upload, self._on_disk, read),
            kit.Page().say(
                "Upload CSV files, a workbook, or a Text Mapper or Worldographer map. "
                "Pick a map, its key and any tables together.",
                "hx-faint",
            ),
            self._details,
            css="hx-form",
        )
        self.widget = kit.row(form, self._preview, css="hx-new")

    def _generate(self) -> None:
        given = self._seed.value.strip()
        if given and not given.isdecimal():
            raise WorldError(f"The seed must be a whole number, not “{given}”.")
        seed = int(given) if given else secrets.randbelow(10**6)
        self._take(
            generate_world(self._width.value, self._height.value, seed=seed), f"Seed {seed}."
        )

    def _read(self, source: Path | list[Path]) -> None:
        self._take(read_world(source, public=self._public.value))

    def _take(self, world: World, origin: str = "") -> None:
        draft = Campaign.create(None, world)
        self._world = world
        self._about.fill("launcher/world", world=world, origin=origin)
        self._name.value, self._start.value = world.config.name, draft.hex
        for name, box in self._supplies.items():
            box.value = getattr(world.config, name)
        self._roster.load(world)
        kit.show(self._details, True)
        self._close_map()
        now = draft.journal.now
        self._map = HexMap(gm_scene(draft.rules, now.prep, now.state), guard=self._guard)
        self._map.on_click(self._pick_start)
        self._preview.children = (self._map.widget,)

    def _pick_start(self, cell: Cell) -> None:
        if self._world and self._map:
            self._start.value = self._world.hex(cell).label
            self._map.highlight("selected", cells=[cell])

    def _begin(self) -> None:
        if world := self._world:
            boxes = {"name": self._name, "start": self._start, **self._supplies}
            settings = [
                amend(world, "settings", name, {"setting": name, "value": box.value})
                for name, box in boxes.items()
            ]
            world, _ = edit(world, [*settings, *self._roster.changes(world)])
            path = free_name(self._folder, world.config.name)
            self._play(Campaign.create(path, world, self._rules.value))

    def _close_map(self) -> None:
        self._preview.children = ()
        if self._map:
            self._map.close()

    def close(self) -> None:
        self._close_map()
        kit.close(self.widget)
