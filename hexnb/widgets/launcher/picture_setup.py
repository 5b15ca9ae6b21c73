"""What the GM does on a new campaign's picture: its grid, its edges, its terrain and the start."""

from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

import ipywidgets as w

from hexnb.commands.edits.pictures import examples_on
from hexnb.errors import PlaceError, RuleError
from hexnb.grid import MAX_SIDE, Cell, Point
from hexnb.ui import kit
from hexnb.ui.map import HexMap
from hexnb.widgets import fields
from hexnb.widgets.form import Form
from hexnb.widgets.launcher.uploaded_files import UploadedFiles
from hexnb.widgets.picture.controls import ShareTick
from hexnb.widgets.picture.grid_step import GridStep
from hexnb.widgets.picture.steps import MARKS, PictureStep, Steps
from hexnb.widgets.picture.terrain_step import TerrainStep
from hexnb.words import count
from hexnb.world import UNPAINTED, Change, World, edit
from hexnb.world.by_example import guess_terrain, is_example
from hexnb.world.picture_changes import placing_changes, sharing_change

if TYPE_CHECKING:
    from hexnb.formats.map_pictures import PictureImport

T = TypeVar("T")


class _EdgesStep(PictureStep):
    def __init__(self, map: HexMap, toggle: Callable[[list[Cell]], None]) -> None:
        super().__init__(map)
        self._toggle, self.widget = toggle, kit.Page()

    def show(self, world: World) -> None:
        self.widget.say(
            f"The map has {count(len(world.own.hexes), 'hex')}, which are outlined. Click or drag "
            "over any in the margin to drop them, or over missing ones to add them."
        )
        self.map.highlight(MARKS, cells=set(world.own.hexes), as_grid=True)
        self.map.over_picture("marks")
        self.map.on_stroke(self._toggle)

    def clicked(self, cell: Cell) -> None:
        self._toggle([cell])


class _StartStep(PictureStep):
    def __init__(self, map: HexMap, pick: Callable[[Cell], None]) -> None:
        super().__init__(map)
        self._pick, self.widget = pick, kit.Page()

    def show(self, world: World) -> None:
        words = "Click the hex where the party starts, and then begin the campaign."
        if bare := _unpainted(world):
            words += f" Yet to be given a terrain, now or later: {count(bare, 'hex')}."
        self.widget.say(words)
        self.map.over_picture("marks")

    def clicked(self, cell: Cell) -> None:
        self._pick(cell)


class PictureSetup:
    """`changed` takes the world after each of the GM's changes.

    Those are kept by pixel, so that they outlast another grid, or a key that comes later.
    """

    def __init__(
        self,
        map: HexMap,
        guard: kit.Guard,
        uploads: UploadedFiles,
        changed: Callable[[World], None],
        pick_start: Callable[[Cell], None],
    ) -> None:
        self._uploads, self._changed = uploads, changed
        self._on_map: dict[Point, bool] = {}
        self._examples: dict[Point, str] = {}
        self._shared: bool | None = None
        self._form = form = Form(
            across=fields.number("", 20),
            orientation=w.Dropdown(options={"with flat tops": "flat", "with points up": "pointy"}),
        )
        self._laying = kit.row(
            kit.Page().say("No grid printed? Hexes across", "hx-faint"),
            *form.fields.values(),
            kit.button("Lay a grid", guard(self._lay)),
        )
        self._grid = GridStep(map, guard, self._number, self._laying)
        self._tick = ShareTick(guard(self._share))
        steps = {
            "Grid": self._grid,
            "Edges": _EdgesStep(map, self._toggle),
            "Terrain": TerrainStep(map, guard, self._paint),
            "Start": _StartStep(map, pick_start),
        }
        self.steps = Steps(steps, guard, self._tick.widget)
        self.close_ups = self._grid.close_ups
        self._map = map
        map.on_click(self.steps.clicked)

    def take(self, world: World, *, first: bool) -> None:
        """A world as it was just read."""
        self._read, reading = world, self._uploads.picture
        self._grid.doubt = _doubt(reading) if reading else ""
        self._grid.laid = bool(reading and reading.laid)
        kit.show(self._laying, bool(reading and not reading.has_map))
        if reading and not (reading.sure and reading.numbered):
            self.steps.name = "Grid" if first else self.steps.name
        elif first:
            mostly_painted = _unpainted(world) < len(world.own.hexes) / 10
            self.steps.name = "Start" if mostly_painted else "Terrain"
        self._rebuild()
        self._map.show_whole()

    def _number(self, centres: dict[str, Point]) -> None:
        if self._uploads.picture:
            self._uploads.choose_picture(centres=centres, across=None)
        elif picture := (world := self._read).picture:
            # The world's own sheets placed it, so its hexes keep their numbers.
            from hexnb.formats.picture_grids import fit_to

            lattice = fit_to(world, picture.image, centres).lattice
            self._read = edit(world, placing_changes(world, "gm", picture.name, lattice))[0]
            self._rebuild()

    def _lay(self) -> None:
        across = fields.whole_number(self._form["across"].value, "Hexes across", 1, MAX_SIDE)
        orientation = self._form["orientation"].value
        self._on_map.clear()
        self._uploads.choose_picture(centres={}, across=across, orientation=orientation)

    def _toggle(self, cells: list[Cell]) -> None:
        """A drag does to every hex what it does to its first."""
        world, adding = self.world, cells[0] not in self.world
        if adding:
            wanted = [
                cell for cell in cells if world.grid.numbers.spell(*world.grid.position(cell))
            ]
            why = "That hex would have no number. Set the numbers under Grid first."
        else:
            wanted = [cell for cell in cells if cell in world and not _is_keyed(world, cell)]
            why = "That hex stays, since the key has something in it."
        if not wanted:
            raise PlaceError(why)
        if not adding and len(set(wanted)) == len(world.own.hexes):
            raise RuleError("A map needs at least one hex.")
        self._try(self._on_map, dict.fromkeys(map(self._pixel, wanted), adding))

    def _paint(self, examples: dict[str, str]) -> None:
        given = examples_on(self.world, examples)
        self._try(self._examples, {self._pixel(cell): name for cell, name in given.items()})

    def _try(self, held: dict[Point, T], new: dict[Point, T]) -> None:
        before = dict(held)
        held |= new
        try:
            self._rebuild()
        except BaseException:
            held.clear()
            held |= before
            raise

    def _share(self, shared: bool) -> None:
        self._shared = shared
        self._rebuild()

    def _pixel(self, cell: Cell) -> Point:
        picture = self._read.picture
        return picture.lattice.centre(*picture.grid.axial(cell)) if picture else (0, 0)

    def _rebuild(self) -> None:
        world, picture = self._read, self._read.picture
        if not picture:
            return

        def cell_at(point: Point) -> Cell:
            return world.grid.at_axial(*picture.lattice.hex_at(*point))

        changes = []
        for cell, wanted in {cell_at(at): wanted for at, wanted in self._on_map.items()}.items():
            label = world.grid.label(cell)
            if wanted and cell not in world:
                changes.append(Change("hexes", label, ({"hex": label, "terrain": UNPAINTED},)))
            elif not wanted and cell in world and not _is_keyed(world, cell):
                changes.append(Change("hexes", label))
        if self._shared not in {None, bool(world.players_picture)}:
            changes.append(sharing_change(world, shared=bool(self._shared)))
        world = edit(world, changes)[0]
        # An example that was taken back leaves its hex as it was read.
        examples = {
            cell: name
            for at, name in self._examples.items()
            if (cell := cell_at(at)) in world and (name != UNPAINTED or is_example(world.hex(cell)))
        }
        if examples:
            world = edit(world, guess_terrain(world, examples).changes)[0]
        self.world = world
        self._tick.show(world)
        self._changed(world)
        self.steps.show(world)


def _doubt(reading: "PictureImport") -> str:
    if reading.sure and not (reading.numbered or reading.laid):
        return "hexnb can't read numbers, so it counted from the top left."
    if reading.laid and not reading.sure and reading.image and reading.image.pages > 1:
        return f"{reading.doubt} Is the map on another page?"
    return reading.doubt


def _unpainted(world: World) -> int:
    return sum(world.hex(cell).terrain == UNPAINTED for cell in world.own.hexes)


def _is_keyed(world: World, cell: Cell) -> bool:
    hex = world.hex(cell)
    return bool(hex.key or hex.name or world.features_at(cell) or world.own.paths.under(cell))
