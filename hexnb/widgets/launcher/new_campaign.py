"""The form for a new campaign: a world, and then its ruleset, start and party."""

import secrets
from collections.abc import Callable
from pathlib import Path

import ipywidgets as w

from hexnb.campaign import Campaign
from hexnb.drawing.gm_scene import gm_scene
from hexnb.errors import WorldError
from hexnb.generate import generate_world
from hexnb.grid import MAX_SIDE, Cell
from hexnb.rules import RULESETS
from hexnb.widgets import kit
from hexnb.widgets.launcher.folder import free_name, worlds
from hexnb.widgets.launcher.roster import Roster
from hexnb.widgets.launcher.tray import Tray
from hexnb.widgets.map import HexMap
from hexnb.words import count
from hexnb.world import World, amend, edit

_SUPPLIES = ("rations", "wood", "torches")


class NewCampaign:
    def __init__(self, folder: Path, notice: kit.Notice, play: Callable[[Campaign], None]) -> None:
        self._folder, self._play = folder, play
        self._guard = guard = notice.guard
        self._world: World | None = None
        self._map: HexMap | None = None
        self._offered: dict[w.Widget, object] = {}
        self._width = kit.number("Columns", 20, 1, MAX_SIDE)
        self._height = kit.number("Rows", 15, 1, MAX_SIDE)
        self._seed = w.Text(placeholder="Seed, if you have one")
        self._tray = Tray("Upload files", guard, self._read)
        self._on_disk = w.Dropdown(options=[(path.name, path) for path in worlds(folder)])
        read = kit.button("Read it", guard(lambda: self._tray.add([self._on_disk.value])))
        self._public = kit.checkbox(
            "Places named on the map or in the key are in plain sight",
            "Otherwise they start as hidden features.",
        )
        self._public.observe(guard(lambda _: self._read()), "value")
        kit.show(self._public, False)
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
        )
        self._go = kit.row(
            kit.button("Begin the campaign", guard(self._begin), primary=True),
            css="hx-row hx-begin",
        )
        self._preview = kit.column(css="hx-preview")
        self._forget()
        form = kit.column(
            kit.heading("1. The world"),
            kit.row(
                self._width, self._height, self._seed, kit.button("Generate", guard(self._generate))
            ),
            kit.row(self._tray.button, self._on_disk, read),
            kit.Page().say(
                "Upload CSV files, a workbook, or a Text Mapper or Worldographer map. "
                "Add its key and any tables, together or one at a time.",
                "hx-faint",
            ),
            self._tray.listing,
            self._public,
            self._details,
            self._go,
            css="hx-form",
        )
        self.widget = kit.row(form, self._preview, css="hx-new")

    def _generate(self) -> None:
        given = self._seed.value.strip()
        if given and not given.isdecimal():
            raise WorldError(f"The seed must be a whole number, not “{given}”.")
        seed = int(given) if given else secrets.randbelow(10**6)
        world = generate_world(self._width.value, self._height.value, seed=seed)
        self._tray.clear()
        kit.show(self._public, False)
        self._take(world, f"Seed {seed}.")

    def _read(self) -> None:
        # Files that are refused mustn't leave an earlier world to be begun in their place.
        self._forget()
        kit.show(self._public, bool(self._tray.files))
        if self._tray.files:
            self._take(self._tray.read(public=self._public.value))

    def _forget(self) -> None:
        for widget in (self._details, self._go):
            kit.show(widget, False)
        self._close_map()

    def _offer(self, box: w.Widget, value: object) -> None:
        """What the GM has typed stays, unless the world has something new to say."""
        if self._offered.get(box) != value:
            box.value = self._offered[box] = value

    def _take(self, world: World, origin: str = "") -> None:
        draft, own = Campaign.create(None, world), world.own
        if not self._world or list(self._world.own.party) != list(own.party):
            self._roster.load(world)
        self._world = world
        size = f"{count(len(own.hexes), 'hex')} and {count(len(own.features), 'feature')}."
        self._about.fill("launcher/world", world=world, size=size, origin=origin)
        self._offer(self._name, world.config.name)
        self._offer(self._start, draft.hex)
        for name, box in self._supplies.items():
            self._offer(box, getattr(world.config, name))
        for widget in (self._details, self._go):
            kit.show(widget, True)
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
            self._map = None

    def close(self) -> None:
        self._close_map()
        kit.close(self.widget)
