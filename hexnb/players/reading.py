"""`state.json`, written and read."""

import json
from functools import cache
from itertools import chain
from pathlib import Path

from pydantic import TypeAdapter

from hexnb.errors import PlaceError, StorageError
from hexnb.grid import MAX_SIDE, Grid, distance
from hexnb.players.known import FORMAT, Known, KnownMap
from hexnb.players.label import is_label

STATE = "state.json"
MANIFEST = "published.json"
MAX_BYTES = 200_000_000
_FETCH_SECONDS = 10


@cache
def _adapter() -> TypeAdapter[Known]:
    return TypeAdapter(Known)


def encode(known: Known) -> bytes:
    return _adapter().dump_json(known, exclude_defaults=True) + b"\n"


def decode(data: bytes, source: str) -> Known:
    try:
        known = _adapter().validate_json(data)
    except ValueError:
        if _format_of(data) > FORMAT:
            raise StorageError(
                f"{source} was published by a newer hexnb. "
                "Open the GM's link again, or upgrade hexnb."
            ) from None
    else:
        own = known.own_map
        numbered = all(is_label(own.grid, label) for label in own.labels())
        if numbered and (not known.map or _hangs_together(known, known.map)):
            return known
    raise StorageError(f"{source} is damaged, so it can't be shown. Ask the GM to publish again.")


def grid_of(known: Known) -> Grid:
    """Without a numbering, the width of a hex number is read off the numbers themselves."""
    if not (chart := known.map):
        return known.own_map.grid
    plain = next(filter(str.isdigit, known.labels()), "0000")
    return Grid(chart.orientation, chart.parity, len(plain) // 2, numbering=chart.numbering)


def _hangs_together(known: Known, chart: KnownMap) -> bool:
    looks, land = dict(chart.looks), {each.hex for each in chart.land}
    ways = chain(chart.trail, *(trip.route for trip in known.expeditions))
    return (
        _numbered_alike(known)
        and all(each.terrain in looks for each in chart.land)
        and all(land.issuperset(link.hexes) for link in chart.links)
        and _on_edges(chart, grid_of(known))
        and all(leg and land.issuperset(leg) for leg in ways)
    )


def _numbered_alike(known: Known) -> bool:
    try:
        grid = grid_of(known)
        positions = {label: grid.read(label) for label in set(known.labels())}
    except PlaceError:
        return False
    return grid.digits in (2, 3) and all(
        max(at) <= MAX_SIDE and (label[0] == "x" or grid.spell(*at) == label)
        for label, at in positions.items()
    )


def _on_edges(chart: KnownMap, grid: Grid) -> bool:
    """Whether each barrier lies between hexes that adjoin."""
    return all(distance(*map(grid.parse, link.hexes)) == 1 for link in chart.links if link.barrier)


def campaign_in(folder: Path) -> str:
    """The public id in a published folder's manifest, or blank."""
    try:
        return str(json.loads((folder / MANIFEST).read_bytes())["campaign"])
    except (OSError, ValueError, LookupError, TypeError):
        return ""


def _format_of(data: bytes) -> int:
    try:
        return int(json.loads(data)["format"])
    except (ValueError, LookupError, TypeError, OverflowError, RecursionError):
        return 0


def fetch(url: str) -> Known:
    from http.client import HTTPException
    from urllib.request import urlopen

    if not url.startswith(("https://", "http://")):
        raise StorageError(f"“{url}” is not a web address. It should begin with https://.")
    try:
        with urlopen(url, timeout=_FETCH_SECONDS) as response:
            data = response.read(MAX_BYTES)
    except (OSError, ValueError, HTTPException) as error:
        reason = getattr(error, "reason", error)
        why = getattr(reason, "strerror", None) or reason
        raise StorageError(f"The newest state couldn't be fetched ({why}).") from None
    return decode(data, "The newest state")
