"""Templates, which escape all that they are given. `text | plain_prose` is players' Markdown."""

from functools import cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from hexnb.markup.prose import prose


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=PackageLoader("hexnb", ""),
        autoescape=True,
        auto_reload=False,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters["plain_prose"] = prose
    return templates


def render(template: str, /, **values: Any) -> Markup:
    """Fill in a template, named by its path inside the package."""
    return Markup(_templates().get_template(template).render(**values))
