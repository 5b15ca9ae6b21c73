"""Scenes, drawn as SVG and PNG. Nothing here can read a world: `gm_map` does that."""

from hexnb.drawing.scene import Edge, Ground, Mark, Party, Pin, Scene, Stretch, Tile, Zone
from hexnb.drawing.sheet import MAX_PIXELS, to_png, to_svg

__all__ = [
    "MAX_PIXELS",
    "Edge",
    "Ground",
    "Mark",
    "Party",
    "Pin",
    "Scene",
    "Stretch",
    "Tile",
    "Zone",
    "to_png",
    "to_svg",
]
