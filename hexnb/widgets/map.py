"""The map widget, for a scene of your own. Its code is in `ui`, which players get too."""

from hexnb.ui.map import HexMap

__all__ = ["HexMap"]
