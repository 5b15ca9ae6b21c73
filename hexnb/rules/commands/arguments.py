"""The types of commands' arguments. pydantic checks each call against them."""

from typing import Annotated, TypeAlias

from pydantic import Field, StringConstraints

from hexnb.world.settings import MAX_AMOUNT

Where: TypeAlias = str | int
"""A label, an H3 index or a unique place name."""
Name: TypeAlias = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=200)
]
Text: TypeAlias = Annotated[str, StringConstraints(strip_whitespace=True, max_length=200_000)]
Words: TypeAlias = Annotated[Text, StringConstraints(min_length=1)]
Difference: TypeAlias = Annotated[int, Field(ge=-MAX_AMOUNT, le=MAX_AMOUNT)]
