"""Types that the players' records share, with the limits that a file is held to."""

from typing import Annotated, TypeAlias

from pydantic import Field

from hexnb.players.label import Label

Number: TypeAlias = Annotated[int, Field(gt=-(2**63), lt=2**63)]
Watches: TypeAlias = Annotated[int, Field(ge=0, le=10**6)]
Base64: TypeAlias = Annotated[str, Field(pattern="^[A-Za-z0-9+/]+=*$")]
Legs: TypeAlias = tuple[tuple[Label, ...], ...]
"""A way across the map. It breaks where the party was moved, or no longer knows the land."""
