"""What the Mapper sends."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Annotated, Literal, TypeAlias

from pydantic import Field

from hexnb.players.label import Label, is_label
from hexnb.players.mapper_work import HexPoint, LineStyle, Note, OwnTerrain, Symbol
from hexnb.players.submissions.base import ShortText, Submission, SubmissionId, Submitted
from hexnb.players.submissions.view_stamp import ViewStamp

if TYPE_CHECKING:
    from hexnb.players.view import PlayerView

MAX_POINTS = 100
"""Of a line, and the most hexes in a stroke of paint."""
MAX_ON_A_MAP = {"note": 2000, "mark": 1000, "line": 300, "paint": 10_000}


class MapChange(Submission):
    role = "mapper"
    kind: str
    map: Literal["shared", "own"] = "shared"
    seen: ViewStamp | None = None
    """For one that may arrive after the party has got its bearings."""

    @property
    def labels(self) -> Sequence[str]:
        """The hexes that it is on."""
        return ()

    def fits(self, view: "PlayerView") -> bool:
        chart = view.known.own_map if self.map == "own" else view.known.map
        # If the map has just been kept back, this is kept for when it is shared again. Its hexes
        # aren't checked, since a refusal would tell how they are numbered.
        if not chart:
            return True
        grid = view.known.own_map.grid if self.map == "own" else view.grid
        if not all(is_label(grid, label) for label in set(self.labels)):
            return False
        held = {"note": len(chart.notes), "paint": len(view.known.own_map.painted)}.get(
            self.kind, sum(each.kind == self.kind for each in chart.drawings)
        )
        return not self.adds_to(chart.notes) or held < MAX_ON_A_MAP[self.kind]

    def adds_to(self, notes: Sequence[Note]) -> bool:
        """Whether it counts towards the limits of a map that has these notes."""
        return self.kind in MAX_ON_A_MAP


class MapNote(MapChange):
    """One that replaces another of its author's stays where that one is."""

    kind: Literal["note"] = "note"
    hex: Label
    text: ShortText
    replaces: SubmissionId | None = None

    @property
    def labels(self) -> Sequence[str]:
        return (self.hex,)

    def adds_to(self, notes: Sequence[Note]) -> bool:
        return all(note.id != self.replaces for note in notes)


class MapMark(MapChange):
    kind: Literal["mark"] = "mark"
    symbol: Symbol
    point: HexPoint

    @property
    def labels(self) -> Sequence[str]:
        return self.point[:1]


class MapLine(MapChange):
    kind: Literal["line"] = "line"
    style: LineStyle = "line"
    points: Annotated[tuple[HexPoint, ...], Field(min_length=2, max_length=MAX_POINTS)]

    @property
    def labels(self) -> Sequence[str]:
        return [hex for hex, _, _ in self.points]


class MapPaint(MapChange):
    """With no terrain, it takes its author's paint off the hexes."""

    kind: Literal["paint"] = "paint"
    map: Literal["own"] = "own"
    terrain: OwnTerrain | None
    hexes: Annotated[tuple[Label, ...], Field(min_length=1, max_length=MAX_POINTS)]

    @property
    def labels(self) -> Sequence[str]:
        return self.hexes

    def adds_to(self, notes: Sequence[Note]) -> bool:
        return self.terrain is not None


class MapErase(MapChange):
    """Of its author's own note, mark or line."""

    kind: Literal["erase"] = "erase"
    target: SubmissionId


class MapUndo(MapChange):
    """As if its author had never sent the target, which may be any other change."""

    kind: Literal["undo"] = "undo"
    target: SubmissionId


MapSubmission: TypeAlias = MapNote | MapMark | MapLine | MapPaint | MapErase | MapUndo


def fates(changes: Iterable[Submitted[MapChange]]) -> dict[tuple[str, str], str]:
    """By author and id, why a change no longer shows: `undone`, `erased` or `replaced`."""
    changes = list(changes)
    found = {
        (each.author, each.content.target): "undone"
        for each in changes
        if isinstance(each.content, MapUndo)
    }
    for each in [each for each in changes if (each.author, each.content.id) not in found]:
        match each.content:
            case MapErase(target=target):
                found.setdefault((each.author, target), "erased")
            case MapNote(replaces=str(target)):
                found.setdefault((each.author, target), "replaced")
    return found


def in_force(changes: Sequence[Submitted[MapChange]]) -> list[Submitted[MapChange]]:
    """The notes, marks, lines and paint that show, oldest first."""
    gone = fates(changes)
    return [
        each
        for each in changes
        if each.content.labels and (each.author, each.content.id) not in gone
    ]
