"""The map widget. It takes only a scene, so the GM and the players share it."""

from hexnb.ui.map.hexmap import HexMap

__all__ = ["HexMap"]
