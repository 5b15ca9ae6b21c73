"""The map in a view of the bench: the draft's world, with no fog."""

from collections.abc import Sequence
from dataclasses import replace

from hexnb.campaign import Campaign
from hexnb.drawing.scene import Party, Scene
from hexnb.gm_map.gm_scene import gm_scene
from hexnb.grid import Cell, CellSet
from hexnb.ui import kit
from hexnb.ui.map import HexMap
from hexnb.widgets.designer.model import BenchModel


def _scene(game: Campaign, party: Cell | None = None) -> Scene:
    now = game.journal.now
    scene = gm_scene(now.prep, now.state)
    marker = Party(party) if party else None
    return replace(scene, seen=None, crossed=CellSet(), pins=(), party=marker)


class BenchMap:
    def __init__(self, bench: BenchModel, notice: kit.Notice) -> None:
        self._bench = bench
        self.map = HexMap(_scene(bench.game), guard=notice.guard)
        self.widget = kit.column(self.map.widget, css="hx-bench-map")
        self._source: object = None
        self._fitted: list[object] = []
        """The subject that the view was last fitted to, if any."""

    def show_land(self, party: Cell | None = None) -> None:
        bench = self._bench
        self.map.show(_scene(bench.game, party))
        if self._source is not bench.source:
            self._source, self._fitted = bench.source, []
            self.map.centre_on(bench.game.state.cell)

    def fit(self, cells: Sequence[Cell], subject: object = None) -> None:
        """Bring some hexes into view, once for each subject. After that the view is the user's."""
        if self._fitted != [subject]:
            self._fitted = [subject]
            self.map.show_whole(cells)
