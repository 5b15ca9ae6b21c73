"""The types of commands' arguments. pydantic checks each call against them."""

from collections.abc import Callable
from typing import Annotated, TypeAlias

from pydantic import Field, StringConstraints

from hexnb.world.settings import MAX_AMOUNT, MAX_NAME

Command: TypeAlias = Callable[..., None]
"""Takes a `Turn` and the caller's arguments."""
Where: TypeAlias = str | int
"""A label, an H3 index or a unique place name."""
NameOrBlank: TypeAlias = Annotated[
    str, StringConstraints(strip_whitespace=True, max_length=MAX_NAME)
]
"""A name that may be blank."""
Name: TypeAlias = Annotated[NameOrBlank, StringConstraints(min_length=1)]
Text: TypeAlias = Annotated[str, StringConstraints(strip_whitespace=True, max_length=200_000)]
Words: TypeAlias = Annotated[Text, StringConstraints(min_length=1)]
SignedAmount: TypeAlias = Annotated[int, Field(ge=-MAX_AMOUNT, le=MAX_AMOUNT)]
