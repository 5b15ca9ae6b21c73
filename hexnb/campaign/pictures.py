"""The map's picture, and terrain painted from it."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from hexnb.campaign.base import Base
from hexnb.campaign.report import Report
from hexnb.errors import PlaceError, StorageError
from hexnb.grid import Point
from hexnb.world import Change
from hexnb.world.by_example import is_wholly_painted
from hexnb.world.fields import as_text
from hexnb.world.map_picture import MapPicture
from hexnb.world.picture_changes import picture_change

if TYPE_CHECKING:
    from hexnb.formats.picture_files import NamedImage

_UNSURE = "hexnb isn't sure where the hexes lie on"


def image_at(path: Any, page: int) -> "NamedImage":
    from hexnb.formats.picture_files import image_from
    from hexnb.formats.sources import one_file

    if not isinstance(path, str | os.PathLike):
        raise StorageError(f"Give the path of a picture, not {type(path).__name__}.")
    return image_from(one_file(path), page)


class Pictures(Base):
    def set_picture(
        self,
        path: str | Path | None,
        players: bool | str | Path | None = False,
        *,
        page: int = 1,
        centres: Mapping[str, Point] | None = None,
        players_page: int = 1,
        players_centres: Mapping[str, Point] | None = None,
        unnumbered: bool = False,
        reveal: bool = True,
    ) -> Report:
        """Lay the map on a PNG, JPEG, WebP or a `page` of a PDF. None takes the picture away.

        Players get nothing of it unless `players` is True, and then only the hexes that they have
        seen. `players` can also be a second picture, for them. The report says if hexnb isn't sure
        where the hexes lie. Then give the `centres` of two or three, in the picture's pixels:
        `{"0101": (52, 48), "1209": (980, 810)}`. Say that the players' picture is `unnumbered` if
        no hex numbers are printed on it, or else a party that veers is told that it is lost.
        `reveal` is as for `act`.
        """
        from hexnb.formats.picture_grids import fit_to

        changes = {audience: Change("pictures", audience) for audience in ("gm", "players")}
        if path is None:
            told = "Took the map's picture away."
            return self.act("set_picture", changes=list(changes.values()), told=told, reveal=reveal)
        world, image = self.world, image_at(path, page)
        lattice, sure = fit_to(world, image.data, centres or {}, world.picture)
        images, gm = image.by_digest, MapPicture(image.name, lattice, world.grid, image.data)
        changes["gm"] = picture_change("gm", gm.name, lattice)
        told = f"The map's picture is {Path(path).name}."
        told += "" if sure else f" {_UNSURE} it. Check the map, and if need be give centres."
        if players is True:
            if not sure:
                raise PlaceError(
                    f"{_UNSURE} {Path(path).name}, so players might get the wrong ones. Give the "
                    "centres of two or three hexes. Or set it without players first, check the "
                    "map, and then set it again with them."
                )
            changes["players"] = picture_change("players", gm.name, lattice, unnumbered)
        elif players:
            image = image_at(players, players_page)
            held = world.players_picture
            like = held if held and held.image == image.data and world.picture == gm else gm
            lattice, sure = fit_to(world, image.data, players_centres or {}, like)
            if not sure:
                raise PlaceError(
                    f"{_UNSURE} {Path(players).name}, so players might get the wrong ones. "
                    "Give the pixels of two or three hexes on it as players_centres."
                )
            images |= image.by_digest
            changes["players"] = picture_change("players", image.name, lattice, unnumbered)
        told += "" if players else " Players get none of it."
        self.journal.offer_images(images)
        return self.act("set_picture", changes=list(changes.values()), told=told, reveal=reveal)

    def paint_like(
        self, examples: Mapping[str, str] | None = None, *, overwrite: bool | None = None
    ) -> Report:
        """Give each hex the terrain of the example that it most resembles on the picture.

        `paint_like({"0101": "forest", "0305": "swamp"})`. Earlier examples still count, and earlier
        guesses are revised. Terrain from a key or painted by hand stays, unless you `overwrite` it
        or the map has no other. With no examples, every hex that has such terrain is one.
        """
        given: Any = {} if examples is None else examples
        if hasattr(given, "items"):
            given = {as_text(hex): terrain for hex, terrain in given.items()}
        if overwrite is None:
            overwrite = is_wholly_painted(self.world)
        return self.act("paint_like", examples=given, overwrite=overwrite)
