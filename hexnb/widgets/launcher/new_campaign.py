"""The form for a new campaign: a world, and then its rules, start and party."""

import secrets
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from hexnb.campaign import Campaign
from hexnb.commands.play.start import default_start
from hexnb.errors import HexnbError, RuleError, WorldError
from hexnb.exports.maps import world_scene
from hexnb.formats.importing import YET_TO_PAINT
from hexnb.generate import TONES, generate_world
from hexnb.gm_map.gm_scene import gm_scene
from hexnb.grid import MAX_SIDE, Cell
from hexnb.progress import begin
from hexnb.ui import kit
from hexnb.ui.map import HexMap
from hexnb.widgets import fields
from hexnb.widgets.form import Form
from hexnb.widgets.launcher.folder import free_name
from hexnb.widgets.launcher.picture_setup import PictureSetup
from hexnb.widgets.launcher.roster import Roster
from hexnb.widgets.launcher.rules_picker import RulesPicker
from hexnb.widgets.launcher.uploaded_files import UploadedFiles, notices_of
from hexnb.words import count
from hexnb.world import Change, World, edit
from hexnb.world.edits import setting_change


def _size(world: World) -> str:
    return f"{count(len(world.own.hexes), 'hex')} and {count(len(world.own.features), 'feature')}."


class NewCampaign:
    def __init__(self, folder: Path, notice: kit.Notice, play: Callable[[Campaign], None]) -> None:
        self._folder, self._play = folder, play
        self._guard = guard = notice.guard
        self._world: World | None = None
        self._map: HexMap | None = None
        self._picture: PictureSetup | None = None
        self._size = Form(
            columns=fields.number("Columns", 20),
            rows=fields.number("Rows", 15),
            seed=fields.line(hint="Seed, if you have one"),
        )
        self._contents = Form(
            keyed=fields.number("Keyed %", 50), tone=fields.choice("Tone", *TONES)
        )
        self._uploads = UploadedFiles("Upload files", "Read it", guard, self._read)
        self._uploads.offer(folder)
        self._about = kit.Page()
        self._form = form = Form(
            name=fields.line("Name"),
            start=fields.line("Start", "Click the map"),
        )
        self._rules = RulesPicker(guard)
        self._roster = Roster(guard)
        self._details = kit.column(
            self._about,
            kit.heading("2. The campaign"),
            kit.row(form["name"], form["start"]),
            self._rules.widget,
            kit.heading("3. The party"),
            self._roster.widget,
        )
        self._go = kit.row(
            kit.button("Begin the campaign", guard(self._begin), primary=True),
            css="hx-row hx-begin",
        )
        self._preview = kit.column(css="hx-preview")
        self._forget()
        steps = kit.column(
            kit.heading("1. The world"),
            kit.row(*self._size.fields.values()),
            kit.row(*self._contents.fields.values(), kit.button("Generate", guard(self._generate))),
            kit.Page().say(
                "Or upload a picture of a map (PNG, JPEG, WebP or PDF), CSV files, a workbook, or "
                "a Text Mapper or Worldographer map. Add its key and tables, now or afterwards.",
                "hx-faint",
            ),
            self._uploads.widget,
            self._details,
            self._go,
            css="hx-form",
        )
        self.widget = kit.row(steps, self._preview, css="hx-new")

    def _generate(self) -> None:
        given = self._size["seed"].value.strip()
        if given and not given.isdecimal():
            raise WorldError(f"The seed must be a whole number, not “{given}”.")
        seed = int(given) if given else secrets.randbelow(10**6)
        width, height = (
            fields.whole_number(self._size[side].value, side.capitalize(), 1, MAX_SIDE)
            for side in ("columns", "rows")
        )
        keyed = fields.whole_number(self._contents["keyed"].value, "Keyed %", 0, 100) / 100
        with self._uploads.progress.running():
            world = generate_world(
                width, height, seed, keyed=keyed, tone=self._contents["tone"].value
            )
            self._uploads.clear()
            begin("Drawing the map")
            self._take(world, f"Seed {seed}.")

    def _read(self, world: World | None) -> None:
        before, now = (each and each.picture for each in (self._world, world))
        # Files that are refused mustn't leave an earlier world to be begun in their place.
        if not (before and now and before.name == now.name):
            self._forget()
        elif "start" in self._form.changed:
            with suppress(HexnbError):
                at = now.lattice.hex_at(*before.centre(self._form["start"].value))
                self._form["start"].value = now.grid.label(now.grid.at_axial(*at))
        if world:
            self._take(world)

    def _forget(self) -> None:
        for widget in (self._details, self._go):
            kit.show(widget, False)
        self._close_map()

    def _take(self, world: World, origin: str = "") -> None:
        notices = notices_of(world)
        try:
            draft = Campaign.create(None, world)
        except RuleError as refusal:
            # Another start can be picked only once the form and the map are shown.
            unset = Change("settings", "start", ())
            draft = Campaign.create(None, edit(world, [unset])[0])
            notices.insert(0, f"{refusal} {draft.hex} is suggested below.")
        self._roster.show(world, uploaded=not origin)
        self._world = world
        self._about.fill("launcher/world", notices=notices, size=_size(world), origin=origin)
        self._form.show(None, {"name": self._suggested_name(world), "start": draft.hex})
        self._rules.show(world)
        for widget in (self._details, self._go):
            kit.show(widget, True)
        if world.picture:
            self._set_up_picture(world)
            return
        self._close_map()
        now = draft.journal.now
        self._map = HexMap(gm_scene(now.prep, now.state), guard=self._guard)
        self._map.on_click(self._pick_start)
        self._preview.children = (self._map.widget,)

    def _suggested_name(self, world: World) -> str:
        picture = None if "name" in world.own.settings else self._uploads.picture
        return (picture and picture.title) or world.config.name

    def _set_up_picture(self, world: World) -> None:
        first = self._picture is None
        if not self._picture:
            self._map = shown = HexMap(world_scene(world), guard=self._guard)
            self._picture = PictureSetup(
                shown, self._guard, self._uploads, self._picture_changed, self._pick_start
            )
            setup = self._picture
            self._preview.children = (setup.steps.widget, shown.widget, setup.close_ups)
        self._picture.take(world, first=first)

    def _picture_changed(self, world: World) -> None:
        """The suggested start follows the terrain. One that the GM picked stays."""
        self._world = world
        notices = [notice for notice in notices_of(world) if YET_TO_PAINT not in notice]
        self._about.fill("launcher/world", notices=notices, size=_size(world), origin="")
        start = world.hex(default_start(world))
        self._form.show(None, {"name": self._suggested_name(world), "start": start.label})
        if self._map:
            self._map.show(world_scene(world))
            with suppress(HexnbError):
                self._mark_start(world.cell(self._form["start"].value))

    def _mark_start(self, cell: Cell) -> None:
        if self._map:
            # A route of one hex is a dot, which shows however far out the map is.
            self._map.highlight("selected", cells=[cell], route=[cell], colour="#c92a2a")

    def _pick_start(self, cell: Cell) -> None:
        if self._world and self._map:
            self._form["start"].value = self._world.hex(cell).label
            self._mark_start(cell)

    def _begin(self) -> None:
        if world := self._world:
            world = self._rules.applied_to(world)
            settings = [setting_change(world, *each) for each in self._form.values.items()]
            world, _ = edit(world, [*settings, *self._roster.changes(world)])
            path = free_name(self._folder, world.config.name)
            self._play(Campaign.create(path, world))

    def _close_map(self) -> None:
        self._preview.children = ()
        if self._picture:
            kit.close(self._picture.steps.widget)
            kit.close(self._picture.close_ups)
            self._picture = None
        if self._map:
            self._map.close()
            self._map = None

    def close(self) -> None:
        self._close_map()
        kit.close(self.widget)
