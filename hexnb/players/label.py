"""A hex's number, in any numbering."""

from typing import Annotated, TypeAlias

from pydantic import Field

from hexnb.errors import PlaceError
from hexnb.grid import Grid

_PART = "([0-9]{1,3}|[A-Z]{1,4})"
Label: TypeAlias = Annotated[
    str, Field(pattern=f"^({_PART}[.,-]?{_PART}|xm?[0-9]{{1,3}}ym?[0-9]{{1,3}})$")
]


def is_label(grid: Grid, text: str) -> bool:
    """Whether the grid has a hex that it prints just so."""
    try:
        return grid.label(grid.parse(text)) == text
    except PlaceError:
        return False
