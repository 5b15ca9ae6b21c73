"""The kinds of option that several commands take."""

from typing import Annotated, Any

from cyclopts import Parameter

from hexnb.errors import WorldError

Switch = Annotated[bool, Parameter(negative=())]
"""A flag with no `--no-` form."""
Pairs = Annotated[list[str] | None, Parameter(negative=())]


def picture_options(page: int, centre: list[str] | None, across: float | None) -> dict[str, Any]:
    """As `read_world` takes them."""
    pairs = split_pairs(centre, "--centre 0101=52,48")
    return {
        "page": page,
        "centres": {h: at.split(",") for h, at in pairs.items()},
        "across": across,
    }


def split_pairs(given: list[str] | None, example: str) -> dict[str, str]:
    """Options written `name=value`, by name."""
    for each in given or ():
        if "=" not in each:
            raise WorldError(f"“{each}” has no = in it. Write it like {example}.")
    return dict(each.rpartition("=")[::2] for each in given or ())
