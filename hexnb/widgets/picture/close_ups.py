"""A few hexes of a picture, large enough to read their numbers and to see how the grid fits."""

import math
from collections.abc import Mapping

from hexnb.drawing.backdrop import piece_url
from hexnb.drawing.geometry import RADIUS, Box, plane_of
from hexnb.drawing.palette import LIGHT
from hexnb.gm_map.whole_picture import backdrop_of
from hexnb.grid import Cell
from hexnb.ui import kit
from hexnb.world import World
from hexnb.world.map_picture import MapPicture

_PLACES = ((0.1, 0.1), (0.9, 0.3), (0.3, 0.9))
"""As shares of the map's width and height. The outermost hexes are often cut short."""
_REACH = 1.1 * RADIUS
_PIXELS = 220


def hexes_to_check(world: World) -> list[Cell]:
    """Up to three, far apart, whose numbers settle those of all the others."""
    if not (backdrop := backdrop_of(world.picture)):
        return []
    left = {cell: world.grid.position(cell) for cell in world.own.hexes}
    box = Box.around(left.values())
    chosen: dict[Cell, tuple[int, int]] = {}
    for across, down in _PLACES:
        place = box.left + across * box.width, box.top + down * box.height
        # Only hexes in both an odd and an even line show which lines are shifted.
        taken = [{at[n] % 2 for at in chosen.values()} for n in (0, 1)]
        costs = {
            cell: math.dist(at, place) + 2 * sum({at[n] % 2} == taken[n] for n in (0, 1))
            for cell, at in left.items()
        }
        best = next(filter(backdrop.covers, sorted(costs, key=costs.__getitem__)), None)
        if best is not None:
            chosen[best] = left.pop(best)
    return list(chosen)


class CloseUps(kit.Page):
    def __init__(self) -> None:
        super().__init__("hx-close-ups")

    def show(self, picture: MapPicture | None, captions: Mapping[Cell, str]) -> None:
        if not (captions and picture and (backdrop := backdrop_of(picture))):
            self.say("")
            return
        plane = plane_of(picture.grid)

        def url(cell: Cell) -> str:
            box = Box.around([plane.point(cell)]).grown(_REACH)
            return piece_url(backdrop, box, _PIXELS / box.width, LIGHT.paper)

        hexes = [(caption, url(cell)) for cell, caption in captions.items()]
        self.fill("picture/close_ups", hexes=hexes, reach=round(_REACH), outline=plane.hexagon(1))
