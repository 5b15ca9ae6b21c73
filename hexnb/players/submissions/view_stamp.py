"""Which view a player was looking at, in words that the view itself shows."""

from typing import TYPE_CHECKING, Annotated, Self

from pydantic import BaseModel, ConfigDict, Field

from hexnb.players.label import Label

if TYPE_CHECKING:
    from hexnb.players.view import PlayerView


class ViewStamp(BaseModel):
    """A revision or an entry's number would tell players how much the GM does out of sight."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    day: Annotated[int, Field(ge=-(10**9), le=10**9)]
    watch: Annotated[str, Field(max_length=200)]
    party: Label | None = None
    """Getting its bearings moves the party within a watch."""

    @classmethod
    def of(cls, view: "PlayerView") -> Self:
        return cls(day=view.day, watch=view.watch, party=view.hex)
