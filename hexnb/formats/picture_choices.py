"""What the GM has said about a map's picture, in place of what hexnb would find."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from hexnb.grid import Orientation, Point

CHECK_GRID = "Check the grid."
"""In the notice that says how to correct it from Python."""
UNSURE = "hexnb isn't sure where the hexes lie, or of their numbers."
NO_GRID = "No hex grid shows on this picture."


@dataclass(frozen=True)
class PictureChoices:
    """`across` lays a grid of so many columns."""

    page: int = 1
    centres: Mapping[str, Point] = field(default_factory=dict)
    across: float | None = None
    orientation: Orientation = "flat"
