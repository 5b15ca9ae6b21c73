"""`hexnb check`."""

import textwrap
from dataclasses import replace
from difflib import get_close_matches
from pathlib import Path

import pandas as pd

from hexnb import analysis
from hexnb.campaign import Campaign
from hexnb.cli.check_procedure import describe
from hexnb.cli.options import Pairs, Switch, picture_options
from hexnb.errors import WorldError
from hexnb.formats.procedures import (
    holds_a_procedure,
    named_or_read,
    procedure_and_notices,
)
from hexnb.formats.reading import read_world
from hexnb.paths import as_path
from hexnb.words import count, join
from hexnb.world import World, stock

_HEADINGS = {
    "notice": "Left out or mended on reading",
    "unclassed terrain": "Terrains to class",
    "unreachable hex": "Hexes that can't be reached",
    "locked secret": "Secrets that nothing unlocks",
    "no rumor": "Major locations that no rumor points to",
    "broken link": "Links that lead nowhere",
    "unused table": "Tables that nothing uses",
    "empty region": "Land with no features",
    "unlikely feature": "Features that are unlikely ever to be found",
    "rare entry": "Entries that almost never come up",
    "repeating table": "Tables that repeat",
}
_MOST_LISTED = 20


def check(
    *paths: Path,
    key: Path | None = None,
    page: int = 1,
    centre: Pairs = None,
    across: float | None = None,
    rules: str | None = None,
    all: Switch = False,
) -> None:
    """List a world's or a procedure's faults, and what a designer would want to know.

    Parameters
    ----------
    paths
        The files or folder of a world or a procedure, a stock procedure's name, or a .hexnb file.
    key
        A hex key to join to the map: a sheet, or Markdown with a heading for each hex.
    page
        The page of a PDF that has the map.
    centre
        A hex's centre on the map's picture, in pixels: 0101=52,48. Give two or three.
    across
        Lay so many columns of hexes on a picture that has no grid.
    rules
        A procedure to check the world under: a stock one's name, a folder or a workbook.
    all
        List everything, however long the list.
    """
    if not paths and rules is None:
        raise WorldError("Say which world, procedure or campaign to check: hexnb check vale.xlsx")
    paths, key = tuple(map(as_path, paths)), key and as_path(key)
    if not paths:
        return describe(*named_or_read(rules or ""))
    if (
        len(paths) == 1
        and not paths[0].exists()
        and get_close_matches(str(paths[0]), stock.PROCEDURES, 1, 0.8)
    ):
        return describe(*named_or_read(str(paths[0])))
    if [path.suffix.lower() for path in paths] == [".hexnb"] and not key:
        if rules is not None:
            raise WorldError("A campaign has its own procedure. Give --rules with a world.")
        with Campaign.open(paths[0]) as game:
            game.journal.check_integrity()
            world, found = game.world, game.check()
    else:
        procedure, notices = (None, []) if rules is None else named_or_read(rules)
        try:
            world = read_world(paths, key, rules=procedure, **picture_options(page, centre, across))
        except WorldError:
            if key or procedure or not holds_a_procedure(paths):
                raise
            return describe(*procedure_and_notices(paths))
        found = analysis.check(world := replace(world, notices=(*notices, *world.notices)))
    return _report(world, found, None if all else _MOST_LISTED)


def _report(world: World, found: pd.DataFrame, most: int | None) -> None:
    sizes = count(len(world.own.hexes), "hex"), count(len(world.own.features), "feature")
    print(f"{world.config.name}: {join(sizes)}, with no faults.")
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
