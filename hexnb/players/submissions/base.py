"""What everything that a player sends has in common."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, ClassVar, Generic, TypeAlias, TypeVar

from pydantic import BaseModel, ConfigDict, Field

from hexnb.players.label import is_label

if TYPE_CHECKING:
    from hexnb.players.view import PlayerView

MAX_SUBMISSION_BYTES = 100_000
_PRINTABLE = r"^[^\x00-\x08\x0b\x0c\x0e-\x1f\x7f]*$"

SubmissionId: TypeAlias = Annotated[str, Field(pattern="^[A-Za-z0-9_-]{8,40}$")]
ShortText: TypeAlias = Annotated[str, Field(max_length=500, pattern=_PRINTABLE)]
LongText: TypeAlias = Annotated[str, Field(max_length=20_000, pattern=_PRINTABLE)]


class Submission(BaseModel):
    """A kind's name and fields are part of the campaign's format."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    role: ClassVar[str] = ""
    """Who may send it. Blank is any player, and `gm` is none."""
    id: SubmissionId
    """Made up by the sender, so that a repeat after a lost connection is stored once."""

    def allowed(self, player: str, view: "PlayerView") -> bool:
        """It goes by the players' view alone, so a refusal can tell them nothing new."""
        return view.has_role(player, self.role) and self.fits(view)

    def fits(self, view: "PlayerView") -> bool:
        """Whether what it refers to exists."""
        return True


S_co = TypeVar("S_co", bound=Submission, covariant=True)


@dataclass(frozen=True, slots=True)
class Submitted(Generic[S_co]):
    """A submission as the campaign keeps it. Only its author and content may be published."""

    number: int
    author: str
    """Blank for the GM."""
    day: int
    watch: str
    after: int
    """The newest entry of play behind the view that its author had."""
    content: S_co


def is_hex(view: "PlayerView", label: str) -> bool:
    """Any hex of the grid counts, since the edge of the map is a secret."""
    return is_label(view.grid, label)
