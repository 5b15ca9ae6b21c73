"""The symbols in art.svg, text, and the document that holds them."""

import re
from collections import defaultdict
from functools import cache
from pathlib import Path

from markupsafe import Markup

from hexnb.drawing.geometry import Box
from hexnb.grid import Point

SERIF = "Times New Roman,Times,STIXGeneral,Liberation Serif,serif"
SANS = "Arial,Helvetica,Liberation Sans,DejaVu Sans,sans-serif"

SYMBOL_REACH = 72
"""No symbol paints further than this from its origin, across or down."""
_USE = re.compile(r'<use href="#hx-([\w-]+)"')
_NOT_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")


@cache
def _symbols() -> dict[str, str]:
    art = Path(__file__).with_name("art.svg").read_text(encoding="utf-8")
    return {found[1]: found[0] for found in re.finditer(r'<\w+ id="hx-([\w-]+)".*', art)}


@cache
def _variants() -> dict[str, list[str]]:
    variants = defaultdict(list)
    for name in _symbols():
        variants[name.rpartition("-")[0] if name[-1].isdigit() else ""].append(name)
    return {glyph: names for glyph, names in variants.items() if glyph}


def glyph(name: str, x: int, y: int, luck: int = 0) -> str:
    """One of a terrain's drawings, nudged a little. Some terrains have none."""
    if variants := _variants().get(name):
        return use(variants[luck % len(variants)], (x + (luck >> 4) % 9 - 4, y + (luck >> 8) % 7))
    return ""


def use(name: str, at: Point, scale: float = 1) -> str:
    x, y = round(at[0]), round(at[1])
    if scale == 1:
        return f'<use href="#hx-{name}" x="{x}" y="{y}"/>'
    return f'<use href="#hx-{name}" transform="translate({x} {y})scale({scale:.3g})"/>'


def stroke(path: str, colour: str, width: float, more: str = "") -> str:
    style = f'fill="none" stroke="{colour}" stroke-width="{width:.4g}" {more}'
    return f'<path d="{path}" {style}/>' if path else ""


def group(attributes: str, body: str) -> str:
    return f"<g {attributes}>{body}</g>" if body else ""


def escaped(words: str) -> str:
    return str(Markup.escape(_NOT_XML.sub(" ", words)))


def text(words: str, at: Point, more: str = "") -> str:
    return (
        f'<text x="{round(at[0])}" y="{round(at[1])}"{more and " "}{more}>{escaped(words)}</text>'
    )


def document(body: str, box: Box, more: str = "") -> str:
    """A whole SVG, with just the symbols that it uses."""
    used = set(_USE.findall(body))
    used.update(*(_USE.findall(_symbols()[name]) for name in used))
    view = " ".join(f"{n:.10g}" for n in (box.left, box.top, box.width, box.height))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{view}" {more} '
        'stroke-linecap="round" stroke-linejoin="round" text-anchor="middle">'
        f"<defs>{''.join(_symbols()[name] for name in sorted(used))}</defs>{body}</svg>"
    )
