"""`hexnb check`."""

import textwrap
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from hexnb import analysis
from hexnb.campaign import Campaign
from hexnb.errors import WorldError
from hexnb.formats import read_world
from hexnb.paths import as_path
from hexnb.words import count, join

_HEADINGS = {
    "notice": "Left out or mended on reading",
    "unclassed terrain": "Terrains to class",
    "unreachable hex": "Hexes that can't be reached",
    "locked secret": "Secrets that nothing unlocks",
    "no rumor": "Major locations that no rumor points to",
    "unused table": "Tables that nothing uses",
}
_MOST_LISTED = 20


def check(
    *paths: Path, key: Path | None = None, all: Annotated[bool, Parameter(negative=())] = False
) -> None:
    """List a world's faults, and what a designer would want to know.

    Parameters
    ----------
    paths
        The files or folder of a world, or a campaign's .hexnb file.
    key
        A hex key to join to the map: a sheet, or Markdown with a heading for each hex.
    all
        List everything, however long the list.
    """
    if not paths:
        raise WorldError("Say which world or campaign to check: hexnb check vale.xlsx")
    paths, key = tuple(map(as_path, paths)), key and as_path(key)
    if [path.suffix.lower() for path in paths] == [".hexnb"] and not key:
        with Campaign.open(paths[0]) as game:
            game.journal.check_integrity()
            world, found = game.world, game.check()
    else:
        world = read_world(paths, key)
        found = analysis.check(world)

    sizes = count(len(world.own.hexes), "hex"), count(len(world.own.features), "feature")
    print(f"{world.config.name}: {join(sizes)}, with no faults.")
    most = None if all else _MOST_LISTED
    for kind, rows in found.groupby("kind", sort=False):
        print(f"\n{_HEADINGS[str(kind)]} ({len(rows):,})")
        placed = rows.hex.notna() & (rows.hex != rows.subject)
        subjects = rows.subject.mask(placed, rows.subject + " (" + rows.hex + ")")
        alike = subjects.groupby(rows.message, sort=False)
        lines = [_line(list(names), str(message), most) for message, names in alike]
        for line in _shortened(lines, most):
            print(textwrap.fill(line, 100, initial_indent="  ", subsequent_indent="    "))
    if found.empty:
        print("There is nothing else to report.")


def _shortened(items: list[str], most: int | None) -> list[str]:
    more = len(items) - len(items[:most])
    return items[:most] + [f"{more:,} more (see --all)"] * bool(more)


def _line(subjects: list[str], message: str, most: int | None) -> str:
    return f"{join(_shortened(subjects, most))}: {message}" if any(subjects) else message
