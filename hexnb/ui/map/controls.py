"""The legend, scale and buttons that lie over the map, and the page's word on size and theme."""

from pathlib import Path

import traitlets

from hexnb.ui.scripted import Scripted, script

_HERE = Path(__file__).parent
_SCRIPTS = ("strokes.js", "heat_legend.js", "controls.js")


class MapControls(Scripted):
    _esm = script(*(_HERE / name for name in _SCRIPTS))
    _css = (_HERE / "map.css").read_text(encoding="utf-8")

    map_id = traitlets.Unicode().tag(sync=True)
    """The model id of the ipyleaflet map beneath."""
    screen = traitlets.Dict({"width": 780, "height": 480, "dark": False}).tag(sync=True)
    keeps_fit = traitlets.Bool().tag(sync=True)
    """Whether a new size fits the view afresh. The browser clears it when the map is touched."""
    scale = traitlets.List([0, ""]).tag(sync=True)
    """The bar's length in pixels, and its words."""
    has_party = traitlets.Bool().tag(sync=True)
    has_picture = traitlets.Bool().tag(sync=True)
    look = traitlets.Enum(["picture", "both", "art"], "picture").tag(sync=True)
    """Of a map with a picture: that, or that with hexnb's lines and names, or hexnb's art."""
    takes_strokes = traitlets.Bool().tag(sync=True)
    legend_open = traitlets.Bool().tag(sync=True)
    legend: traitlets.List[list[str]] = traitlets.List().tag(sync=True)
    """Each entry's words, and the URL of its picture."""
    heat = traitlets.Dict().tag(sync=True)
    """The legend of a heat map, while one shows."""

    def __repr__(self) -> str:
        return "<hexnb map controls>"
