"""Colours. Every tone of a terrain is mixed from the one colour that the GM gives it."""

import colorsys
from functools import lru_cache
from typing import NamedTuple

from PIL import ImageColor

from hexnb.errors import HexnbError

INK = "#33291f"
CREAM = "#fffaeb"
PARTY = "#c4262e"
DANGER = "#b3261e"
BORDER = "#66518f"
FACTION = "#5f3596"
NOTE = "#1f5f9e"
RIVER = "#6fb0dc"
ROAD = "#7a4a22"


class Theme(NamedTuple):
    paper: str
    ink: str
    fog: str
    fog_share: float
    halo: str
    """The edge that lets a name be read on any terrain."""
    lift: float
    """How much paler coloured names are, to stand out from it."""

    def pen(self, colour: str) -> str:
        return f'fill="{mix(colour, "white", self.lift)}"'


LIGHT = Theme("#f4efe2", INK, "#e2e1df", 0.6, CREAM, 0)
DARK = Theme("#1b1f27", "#fff8e6", "#252b38", 0.58, "#1f2129", 0.62)


class Tones(NamedTuple):
    fill: str
    line: str
    light: str
    shade: str
    ink: str
    number: str


@lru_cache(4096)
def rgb(colour: str) -> tuple[int, ...]:
    try:
        return ImageColor.getrgb(colour)[:3]
    except ValueError:
        raise HexnbError(
            f"“{colour[:60]}” is not a colour. Write it like #8dba78 or olive."
        ) from None


@lru_cache(4096)
def mix(colour: str, other: str = "black", share: float = 0) -> str:
    """Always `#rrggbb`, and so safe in markup whatever was given."""
    channels = zip(rgb(colour), rgb(other), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in channels).hex()


def fogged(colour: str, theme: Theme, unseen: bool = True) -> str:
    return mix(colour, theme.fog, theme.fog_share if unseen else 0)


def _deepened(colour: str, keep: float) -> str:
    """Darker without going grey, as more of the same pigment would be."""
    hue, saturation, value = colorsys.rgb_to_hsv(*(channel / 255 for channel in rgb(colour)))
    deep = colorsys.hsv_to_rgb(hue, min(saturation * (1 + (1 - keep) * 1.1), 1), value * keep)
    return "#" + bytes(round(channel * 255) for channel in deep).hex()


def is_dark(colour: str) -> bool:
    red, green, blue = rgb(colour)
    return 0.3 * red + 0.59 * green + 0.11 * blue < 125


@lru_cache(1024)
def tones(colour: str, theme: Theme, unseen: bool) -> Tones:
    ink = mix(colour, CREAM, 0.6) if max(rgb(colour)) < 90 else _deepened(colour, 0.46)
    clear = colour, _deepened(colour, 0.8), mix(colour, CREAM, 0.42), _deepened(colour, 0.74), ink
    fill, line, light, shade, ink = (fogged(tone, theme, unseen) for tone in clear)
    number = mix(fill, CREAM, 0.62) if is_dark(fill) else mix(fill, INK, 0.62 if unseen else 0.8)
    return Tones(fill, line, light, shade, ink, number)
