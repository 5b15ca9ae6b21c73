"""Turns a drawing into pixels, with resvg.

A large map is a few hundred shapes, each repeated at many places. `stamped_png` has resvg draw
each different shape once, as a stamp, and pastes the stamps in the drawing's own order.
"""

import heapq
import io
import math
import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from importlib.util import find_spec
from itertools import chain, count
from pathlib import Path
from typing import Any, NamedTuple
from xml.etree import ElementTree

import resvg_py
from fontTools.misc.transform import Transform
from fontTools.pens.boundsPen import ControlBoundsPen
from fontTools.svgLib.path import parse_path
from PIL import Image, ImageFilter, ImageOps

from hexnb.drawing import art
from hexnb.drawing.geometry import Box
from hexnb.drawing.lettering import ems
from hexnb.drawing.palette import rgb
from hexnb.grid import Point
from hexnb.progress import begin, track

_PAGE_WIDTH, _PAGE_HEIGHT = 2000, 500
"""In pixels. Stamps are drawn many to a page, since each call of resvg loads the fonts."""
_MOST_IN_FULL_COLOUR = 16_000_000
"""A picture with more pixels gets 256 colours, which makes its file under half the size."""
_AREA_COLOUR = re.compile(r'z" fill="(#\w+)"')
_MOST_STAMPED = 1
"""The stamps' area, as a multiple of the picture's. With more, drawing it whole is quicker."""
_SMALL_SCALE = 0.25
"""Pixels to a unit."""
_FONT = ("font-family", "font-size", "font-style", "font-weight")
_FAINT_TO_SOLID = [min(level * 14, 255) for level in range(256)]
_SUBPATH = re.compile(r"M(-?[\d.]+) ?(-?[\d.]+)([^M]*)")
_HEX_NUMBER = re.compile(r"[0-9]{2}[.,-]?[0-9]{2}|[0-9]{3}[.,-]?[0-9]{3}")


class _Shape(NamedTuple):
    tag: str
    content: str
    """A path's data, a symbol's id or a text's words."""
    style: tuple[tuple[str, str], ...]
    linear: tuple[float, ...]
    """The matrix that scales and turns it into pixels."""
    shift: Point = 0, 0
    """A path is placed to a part of a pixel, so that lines meet from hex to hex."""
    halo: float = 0
    """For the edge around a text, how far that reaches."""

    def box(self) -> Box:
        """The whole pixels that it may paint."""
        style = dict(self.style)
        if self.tag == "path":
            parse_path(self.content, pen := ControlBoundsPen(None))
            box = Box(*pen.bounds)
        elif self.tag == "text":
            size, text = float(style["font-size"]), self.content
            width = size * 1.2 * (ems(text) if text.isascii() else len(text))
            left = -width * {"start": 0, "middle": 0.5, "end": 1}[style["text-anchor"]]
            box = Box(left, -0.8 * size, left + width, 0.15 * size).grown(0.2 * size)
        else:
            box = Box(0, 0, 0, 0).grown(art.SYMBOL_REACH)
        left, top, right, bottom = box.grown(float(style.get("stroke-width", 0)) / 2)
        corners = [(x, y) for x in (left, right) for y in (top, bottom)]
        in_pixels = Transform(*self.linear, *self.shift).transformPoints(corners)
        return Box.around(in_pixels).grown(1).snapped(1)

    def svg(self, x: float, y: float) -> str:
        matrix = *self.linear, x + self.shift[0], y + self.shift[1]
        attributes = (*self.style, ("transform", f"matrix{matrix}"))
        style = " ".join(f'{name}="{value}"' for name, value in attributes)
        if self.tag == "text":
            return f"<text {style}>{art.escaped(self.content)}</text>"
        return f'<{self.tag} {"d" if self.tag == "path" else "href"}="{self.content}" {style}/>'


class _Stamp(NamedTuple):
    image: Image.Image
    left: int
    top: int
    """From the shape's origin to the image's corner."""


def svg_to_png(svg: str) -> bytes:
    return bytes(resvg_py.svg_to_bytes(svg, font_files=_fonts()))


def _fonts() -> list[str]:
    """The fonts that come with matplotlib, since a server may have none of its own."""
    spec = find_spec("matplotlib")
    folder = Path(spec.origin if spec and spec.origin else "").parent / "mpl-data/fonts/ttf"
    patterns = ("STIXGeneral*.ttf", "DejaVuSans.ttf", "DejaVuSans-Bold.ttf")
    return sorted(str(file) for pattern in patterns for file in folder.glob(pattern))


def stamped_png(body: str, box: Box, size: tuple[int, int], paper: str) -> bytes | None:
    """`body` holds only groups, paths, symbols and texts.

    None if too little of it repeats.
    """
    to_pixels = Transform().scale(size[0] / box.width, size[1] / box.height)
    layout = _ShapeLayout()
    root = ElementTree.fromstring(f"<g>{body}</g>")
    layout.add(root, {}, to_pixels.translate(-box.left, -box.top))
    boxes = {shape: shape.box() for shape in layout.shapes if not shape.halo}
    if sum(box.width * box.height for box in boxes.values()) > _MOST_STAMPED * size[0] * size[1]:
        return None
    drawn = dict(_draw_stamps(boxes))
    stamps = [
        _halo(drawn[s._replace(halo=0)], s.halo * s.linear[0]) if s.halo else drawn[s]
        for s in layout.shapes
    ]
    image = Image.new("RGB", size, paper)
    for number, x, y, ink in track("Painting the map", layout.places):
        stamp, left, top = stamps[number]
        image.paste(ink or stamp, (x + left, y + top), stamp)
    begin("Compressing the picture")
    if image.width * image.height > _MOST_IN_FULL_COLOUR:
        image = _with_palette(image, {paper, *_AREA_COLOUR.findall(body)})
    image.save(file := io.BytesIO(), "PNG", compress_level=2)
    return file.getvalue()


def _with_palette(image: Image.Image, exact: Collection[str]) -> Image.Image:
    """The palette has these colours, the commonest others, and a spread of all the rest."""
    sample = image.resize((image.width // 7 + 1, image.height // 7 + 1), Image.Resampling.NEAREST)
    common: list[Any] = heapq.nlargest(64, sample.getcolors(sample.width * sample.height) or ())
    kept = list(dict.fromkeys([*map(rgb, sorted(exact)), *(colour for _, colour in common)]))
    if len(kept) > 160:
        return image
    palette = sample.quantize(256 - len(kept), Image.Quantize.MAXCOVERAGE)
    palette.putpalette([*chain(*kept), *(palette.getpalette() or ())])
    return image.quantize(palette=palette, dither=Image.Dither.NONE)


class _ShapeLayout:
    """A drawing's different shapes, and the places where they go."""

    def __init__(self) -> None:
        self.shapes: dict[_Shape, int] = defaultdict(count().__next__)
        """Each one's number."""
        self.places: list[tuple[int, int, int, tuple[int, ...] | None]] = []
        """In the order of painting: a shape's number, its origin, and a text's colour."""

    def add(self, group: ElementTree.Element, inherited: dict[str, str], outer: Transform) -> None:
        for element in group:
            own = element.attrib
            transform = _transformed(outer, own.pop("transform")) if "transform" in own else outer
            x, y = transform.transformPoint((float(own.pop("x", 0)), float(own.pop("y", 0))))
            if element.tag == "g":
                self.add(element, inherited | own, transform)
            elif element.tag == "path":
                self._add_path(own.pop("d"), inherited | own, transform)
            elif element.tag == "text":
                self._add_text(element.text or "", inherited | own, transform[:4], x, y)
            else:
                shape = _Shape("use", own.pop("href"), (*(inherited | own).items(),), transform[:4])
                self.places.append((self.shapes[shape], round(x), round(y), None))

    def _add_path(self, data: str, style: dict[str, str], transform: Transform) -> None:
        """A subpath that goes on from its first point in relative steps is the same anywhere."""
        pen = (*style.items(),), transform[:4]
        # Small hexes have too thin an outline to hide a gap between them.
        steps = 8 if style.get("fill") != "none" and transform.xx < _SMALL_SCALE else 2
        for start_x, start_y, rest in _SUBPATH.findall(data):
            if rest.islower() and rest[0].isalpha():
                at, content = (float(start_x), float(start_y)), f"M0 0{rest}"
            else:
                at, content = (0, 0), f"M{start_x} {start_y}{rest}"
            x, y = transform.transformPoint(at)
            (x, dx), (y, dy) = divmod(round(steps * x), steps), divmod(round(steps * y), steps)
            shape = _Shape("path", content, *pen, shift=(dx / steps, dy / steps))
            self.places.append((self.shapes[shape], x, y, None))

    def _add_text(
        self, text: str, style: dict[str, str], linear: tuple[float, ...], x: float, y: float
    ) -> None:
        """A text's stamp has no colour of its own. Any halo goes first."""
        font = tuple((name, style[name]) for name in _FONT if name in style)
        parts = [(text, style.get("text-anchor", "middle"))]
        if _HEX_NUMBER.fullmatch(text) and parts[0][1] == "middle":
            # No two hexes have the same number, but they share its halves.
            parts = [(text[: len(text) // 2], "end"), (text[len(text) // 2 :], "start")]
        halos = [(style["stroke"], float(style["stroke-width"]) / 2)] if "stroke" in style else []
        for colour, halo in (*halos, (style["fill"], 0)):
            for words, anchor in parts:
                shape = _Shape("text", words, (*font, ("text-anchor", anchor)), linear, halo=halo)
                self.places.append((self.shapes[shape], round(x), round(y), rgb(colour)))


def _transformed(transform: Transform, attribute: str) -> Transform:
    for name, arguments in re.findall(r"(\w+)\((.*?)\)", attribute):
        numbers = map(float, arguments.split())
        # Transform's methods have SVG's names, but its angles are in radians.
        transform = getattr(transform, name)(
            *(map(math.radians, numbers) if name == "rotate" else numbers)
        )
    return transform


def _draw_stamps(boxes: dict[_Shape, Box]) -> Iterator[tuple[_Shape, _Stamp]]:
    for page in track("Drawing the symbols", _pages(boxes)):
        whole = Box.around(corner for place in page.values() for corner in (place[:2], place[2:]))
        body = "".join(
            shape.svg(place.left - boxes[shape].left, place.top - boxes[shape].top)
            for shape, place in page.items()
        )
        drawn = Image.open(io.BytesIO(svg_to_png(art.document(body, whole))))
        for shape, place in page.items():
            stamp = drawn.crop(place)
            painted = stamp.getbbox() or (0, 0, 1, 1)
            left, top = int(boxes[shape].left) + painted[0], int(boxes[shape].top) + painted[1]
            yield shape, _Stamp(stamp.crop(painted), left, top)


def _halo(letters: _Stamp, pixels: float) -> _Stamp:
    """The letters, spread by so much. resvg takes twice as long to outline them as to draw them."""
    margin = math.ceil(2 * pixels)
    mask = ImageOps.expand(letters.image.getchannel("A"), margin)
    spread = mask.filter(ImageFilter.GaussianBlur(0.6 * pixels)).point(_FAINT_TO_SOLID)
    return _Stamp(spread, letters.left - margin, letters.top - margin)


def _pages(boxes: dict[_Shape, Box]) -> Collection[dict[_Shape, Box]]:
    """Places for the boxes, in rows of like height."""
    pages: list[dict[_Shape, Box]] = [{}]
    x = y = bottom = 0.0
    for shape, box in sorted(boxes.items(), key=lambda each: each[1].height):
        if x + box.width > _PAGE_WIDTH:
            x, y = 0, bottom
        if y > _PAGE_HEIGHT:
            pages.append({})
            y = 0
        pages[-1][shape] = Box(x, y, x + box.width, bottom := y + box.height)
        x += box.width
    return list(filter(None, pages))
