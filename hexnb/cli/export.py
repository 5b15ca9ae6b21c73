"""`hexnb export`."""

from pathlib import Path
from typing import Literal, TypeAlias

from hexnb.campaign import Campaign
from hexnb.cli.options import Switch
from hexnb.errors import HexnbError
from hexnb.exports.gazetteer import export_gazetteer
from hexnb.exports.maps import MAP_SUFFIXES, export_map, suffix_of
from hexnb.formats.reading import read_world
from hexnb.formats.writing import write_world
from hexnb.paths import as_path

What: TypeAlias = Literal["map", "gazetteer", "frames", "world", "report"]

_BY_SUFFIX: dict[str, What] = {
    **dict.fromkeys(MAP_SUFFIXES, "map"),
    ".html": "gazetteer",
    ".htm": "gazetteer",
    ".xlsx": "frames",
    ".md": "report",
}


def export(
    source: Path,
    target: Path,
    /,
    *,
    players: Switch = False,
    bare: Switch = False,
    fog: Switch = False,
    no_picture: Switch = False,
    hex_pixels: int | None = None,
    expedition: int | None = None,
    world: Switch = False,
    overwrite: Switch = False,
) -> None:
    """Write a map, the gazetteer, a report or the frames to a file.

    Parameters
    ----------
    source
        A campaign (.hexnb), or any world that hexnb reads.
    target
        Its ending says what to write: .svg, .png or .jpg a map, .html the gazetteer, .xlsx a
        campaign's frames, .md an expedition's report. A folder gets the world as CSV files.
    players
        Draw only what the players know.
    bare
        Leave off the map's title, legend and scale, for a virtual tabletop.
    fog
        Shade what the party hasn't seen on the GM's map.
    no_picture
        Draw the map in hexnb's own art, though it has a picture.
    hex_pixels
        A PNG's or JPEG's pixels from one hex's centre to the next.
    expedition
        The report's expedition, if not the latest.
    world
        Put the world in the workbook, in place of the frames.
    overwrite
        Replace a file that is already there.
    """
    source, target = as_path(source), as_path(target)
    if target.suffix:
        suffix_of(target, "An export", *_BY_SUFFIX)
    what = "world" if world else _BY_SUFFIX.get(target.suffix.lower(), "world")
    if players and what not in {"map", "report"}:
        raise HexnbError(
            f"{target.name} would hold the GM's secrets, so it can't be made with --players. "
            "Export a map or a report, or use hexnb publish."
        )
    picture = not no_picture
    if source.suffix.lower() != ".hexnb":
        if players or what == "report":
            raise HexnbError(f"{source} is a world, which has no players yet. Give a .hexnb file.")
        read = read_world(source)
        if what == "map":
            written = export_map(
                read, target, bare=bare, picture=picture, hex_pixels=hex_pixels, overwrite=overwrite
            )
        elif what == "gazetteer":
            written = export_gazetteer(read, target, picture=picture, overwrite=overwrite)
        else:
            written = write_world(read, target, overwrite=overwrite)
    else:
        options: dict[str, dict[str, object]] = {
            "map": {
                "players": players,
                "bare": bare,
                "fog": fog,
                "picture": picture,
                "hex_pixels": hex_pixels,
            },
            "gazetteer": {"picture": picture},
            "report": {"expedition": expedition},
        }
        with Campaign.open(source) as game:
            write = getattr(game, f"export_{what}")
            written = write(target, overwrite=overwrite, **options.get(what, {}))
    print(f"Wrote {written}{'' if players or what == 'report' else ', which is for the GM alone'}.")
