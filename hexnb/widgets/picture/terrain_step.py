"""Terrain by example: pick a terrain and click a hex, and those that look like it follow."""

from collections.abc import Callable

from hexnb.commands.edits.terrain import palette
from hexnb.errors import PlaceError
from hexnb.grid import Cell
from hexnb.ui import kit
from hexnb.ui.map import HexMap
from hexnb.widgets.picture.steps import MARKS, PictureStep
from hexnb.world import UNPAINTED, World
from hexnb.world.by_example import guess_terrain, is_example, is_guess, is_settled

_EXAMPLES = "picture examples"
_MOST_MARKED = 20


class TerrainStep(PictureStep):
    """`paint` takes examples by label, as `Campaign.paint_like` does."""

    def __init__(
        self, map: HexMap, guard: kit.Guard, paint: Callable[[dict[str, str]], None]
    ) -> None:
        super().__init__(map)
        self._paint, self._terrain = paint, ""
        self._world: World | None = None
        self._advice = kit.Page(learn=guard(lambda: paint({})))
        self._palette = kit.Page(pick=guard(self._pick))
        self.widget = kit.column(self._palette, self._advice)

    def _pick(self, value: str) -> None:
        self._terrain = value
        self._show_palette()

    def _show_palette(self) -> None:
        if world := self._world:
            swatches = [(name, name, world.terrain(name).colour) for name in palette(world)]
            choices = [*swatches, (UNPAINTED, "not an example", "")]
            self._palette.fill("editing/chips", choices=choices, picked=self._terrain)

    def show(self, world: World) -> None:
        self.map.over_picture("terrain")
        self._world, hexes = world, [world.hex(cell) for cell in world.own.hexes]
        examples = {hex.cell for hex in hexes if is_example(hex)}
        doubtful = guess_terrain(world, {}).doubtful if examples else []
        marked = dict.fromkeys(doubtful[:_MOST_MARKED], "?")
        self.map.highlight(MARKS, cells=set(marked), labels=marked, colour="#d9480f")
        self.map.highlight(_EXAMPLES, cells=examples if len(examples) < len(hexes) / 4 else ())
        self._show_palette()
        self._advice.fill(
            "picture/terrain",
            bare=sum(hex.terrain == UNPAINTED for hex in hexes),
            guessed=sum(map(is_guess, hexes)),
            own=sum(map(is_settled, hexes)) - len(examples),
            doubtful=len(doubtful),
            marked=len(marked),
        )

    def clicked(self, cell: Cell) -> None:
        if world := self._world:
            if not self._terrain:
                raise PlaceError("Pick a terrain first, and then click a hex of it.")
            if cell not in world:
                raise PlaceError("That hex is not on the map.")
            if self._terrain == UNPAINTED and not is_example(world.hex(cell)):
                raise PlaceError("That hex is no example. Examples are outlined in blue.")
            self._paint({world.grid.label(cell): self._terrain})

    def leave(self) -> None:
        super().leave()
        self.map.highlight(_EXAMPLES)
