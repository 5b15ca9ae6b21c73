"""A Series by hex, drawn over the GM's map: in a notebook's cell, as a widget or as a file."""

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from hexnb.drawing import Scene
from hexnb.drawing.heat import Heat
from hexnb.drawing.heat_sheet import HeatSheet
from hexnb.drawing.whole_map import terrain_array
from hexnb.errors import PlaceError
from hexnb.exports.maps import suffix_of, world_scene
from hexnb.formats.files import write_file
from hexnb.paths import StrPath
from hexnb.world import World

if TYPE_CHECKING:
    import ipywidgets


class HeatMap:
    """As a cell's last line it shows as a picture. It has the GM's secrets on it."""

    def __init__(self, scene: Scene, values: pd.Series, **options: Any) -> None:
        self.scene, self.heat = scene, Heat(values, scene.grid, **options)
        named, land = self.heat.positions, terrain_array(scene).positions
        if not (found := np.isin(named @ [1, 1 << 16], land @ [1, 1 << 16])).all():
            raise PlaceError(f"{values.index[int(found.argmin())]} is not on the map.")

    def svg(self) -> str:
        """Where hexes are drawn one by one, pointing at one shows its value."""
        return HeatSheet(self.scene, self.heat).svg()

    def png(self) -> bytes:
        """With twice the pixels each way that the SVG shows at."""
        from hexnb.drawing.raster import svg_to_png

        return svg_to_png(HeatSheet(self.scene, self.heat).svg(enlarged=2))

    def save(self, path: StrPath, *, overwrite: bool = False) -> Path:
        """Write it as `.svg` or `.png`."""
        as_png = suffix_of(path, "A heat map", ".svg", ".png") == ".png"
        return write_file(path, self.png() if as_png else self.svg().encode(), overwrite)

    @cached_property
    def widget(self) -> "ipywidgets.Widget":
        """A map to pan and zoom, which gives a hex's value on a click."""
        from hexnb.ui.map import HexMap

        shown = HexMap(self.scene)
        shown.widget.layout.height = "520px"
        shown.show_heat(self.heat)
        shown.show_whole()
        return shown.widget

    def _repr_svg_(self) -> str:
        return self.svg()

    def __repr__(self) -> str:
        return f"<Heat map: {self.heat.heading or 'untitled'}>"


def heat_map(world: World, values: pd.Series, **options: Any) -> HeatMap:
    """As `game.heat_map`, for a world before any play."""
    return HeatMap(world_scene(world), values, **options)
