"""The only ways that hexnb makes HTML or SVG from users' text. Both keep that text as text."""

from functools import cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markdown_it import MarkdownIt
from markupsafe import Markup


@cache
def _templates() -> Environment:
    return Environment(
        loader=PackageLoader("hexnb", ""),
        autoescape=True,
        auto_reload=False,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )


def render(template: str, /, **values: Any) -> Markup:
    """Fill in a template, named by its path inside the package."""
    return Markup(_templates().get_template(template).render(**values))


@cache
def _markdown() -> MarkdownIt:
    return MarkdownIt("js-default").disable("image")


def markdown(text: str) -> Markup:
    """Markdown without raw HTML, and without images, which would make a network request."""
    return Markup(_markdown().render(text))
