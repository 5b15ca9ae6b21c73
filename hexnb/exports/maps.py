"""Maps as SVG, PNG and JPEG files."""

import io
from dataclasses import replace
from pathlib import Path

from PIL import Image

from hexnb.collector import collector_paused
from hexnb.drawing import Scene, to_png, to_svg
from hexnb.errors import StorageError, WorldError
from hexnb.formats.files import write_file
from hexnb.gm_map.gm_scene import gm_scene
from hexnb.paths import StrPath, as_path
from hexnb.persistent import Map
from hexnb.progress import showing_progress
from hexnb.rules import Prep, State
from hexnb.rules.state import Chart, Position, Sighting
from hexnb.words import join
from hexnb.world import World

MAP_SUFFIXES = (".svg", ".png", ".jpg", ".jpeg")
_LONGEST_JPEG_SIDE = 65_500


def suffix_of(path: StrPath, what: str, *suffixes: str) -> str:
    """Refusing other endings also keeps an export from landing on a campaign or a notebook."""
    if (suffix := as_path(path).suffix.lower()) not in suffixes:
        raise StorageError(
            f"{what} can't be written as “{Path(path).name}”. End it in {join(suffixes, 'or')}."
        )
    return suffix


def world_scene(world: World) -> Scene:
    """A world before any play, with its overt features solid and the rest hollow."""
    if not isinstance(world, World):
        raise WorldError("This takes a world and then a path. A campaign's is game.world.")
    in_sight = (feature for feature in world.own.features if feature.visibility == "overt")
    overt = Map({feature.id: Sighting(feature.hex, feature.name) for feature in in_sight})
    nowhere = State(Chart(Position(next(iter(world.own.hexes))), known=overt))
    scene = gm_scene(Prep(world), nowhere)
    return replace(scene, seen=None, party=None)


def for_export(scene: Scene, *, picture: bool) -> Scene:
    """A file has no switch to show the paths and names, which the picture may lack."""
    return replace(scene, over_picture="lines") if picture else replace(scene, picture=None)


@showing_progress()
@collector_paused()
def map_bytes(
    scene: Scene,
    suffix: str,
    *,
    bare: bool = False,
    fog: bool = True,
    picture: bool = True,
    hex_pixels: int | None = None,
) -> bytes:
    """A `bare` map has no title, legend or scale, to go on a virtual tabletop."""
    scene = for_export(scene, picture=picture)
    look = {"title": not bare, "legend": not bare, "scale": not bare, "fog": fog}
    if suffix != ".svg":
        png = to_png(scene, hex_pixels=hex_pixels, **look)
        return png if suffix == ".png" else _as_jpeg(png)
    if hex_pixels is not None:
        raise StorageError("An SVG has no pixels. Leave out hex_pixels, or export a .png file.")
    return to_svg(scene, **look).encode()


def _as_jpeg(png: bytes) -> bytes:
    image = Image.open(io.BytesIO(png)).convert("RGB")
    if max(image.size) > _LONGEST_JPEG_SIDE:
        raise StorageError("This map is too long for a JPEG. Export a .png file.")
    image.save(file := io.BytesIO(), "JPEG", quality=88)
    return file.getvalue()


def export_map(
    world: World,
    path: StrPath,
    *,
    bare: bool = False,
    picture: bool = True,
    hex_pixels: int | None = None,
    overwrite: bool = False,
) -> Path:
    """Write a world's map as SVG, PNG or JPEG. It is the GM's, with every secret.

    With `picture=False`, a world that has a picture is drawn in hexnb's own art.
    """
    suffix = suffix_of(path, "A map", *MAP_SUFFIXES)
    drawn = map_bytes(world_scene(world), suffix, bare=bare, picture=picture, hex_pixels=hex_pixels)
    return write_file(path, drawn, overwrite)
