"""The map in a view of the bench: the draft's world, with no fog."""

from collections.abc import Sequence
from dataclasses import replace

from hexnb.campaign import Campaign
from hexnb.drawing.scene import Party, Scene
from hexnb.gm_map.gm_scene import gm_scene
from hexnb.grid import Cell, CellSet
from hexnb.ui import kit
from hexnb.ui.map import HexMap


def _scene(game: Campaign, party: Cell | None = None) -> Scene:
    now = game.journal.now
    scene = gm_scene(now.prep, now.state)
    return replace(
        scene, seen=None, crossed=CellSet(), pins=(), party=Party(party) if party else None
    )


class BenchMap:
    def __init__(self, game: Campaign, notice: kit.Notice) -> None:
        self.map = HexMap(_scene(game), guard=notice.guard)
        self.widget = kit.column(self.map.widget, css="hx-bench-map")
        self._fitted: Sequence[Cell] | None = None
        self._size = self.map.view.width, self.map.view.height
        self.map.controls.observe(self._resized, "screen")

    def show(self, game: Campaign, party: Cell | None = None) -> None:
        self.map.show(_scene(game, party))

    def fit(self, cells: Sequence[Cell] = ()) -> None:
        """Bring some hexes into view, or with none, the whole map."""
        self._fitted = cells
        self.map.show_whole(cells)

    def _resized(self, _: object) -> None:
        """The map's size is known only once the browser has drawn it."""
        before, self._size = self._size, (self.map.view.width, self.map.view.height)
        if self._fitted is not None and self._size != before:
            self.fit(self._fitted)
