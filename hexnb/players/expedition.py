"""What players have of an expedition. These records are part of the allowlist in `known`."""

from dataclasses import dataclass

from hexnb.markup.escaping import escape_markdown
from hexnb.players.field_types import Legs, Number
from hexnb.players.label import Label
from hexnb.players.public_record import PublicRecord

MAP_LINE = "![The route](route.png)"
"""Stands for the map of the route, wherever the report is shown or exported."""


@dataclass(frozen=True, slots=True)
class Find(PublicRecord):
    day: Number
    name: str
    hex: Label | None = None
    reached: bool = False


@dataclass(frozen=True, slots=True)
class PlayerReport:
    author: str
    text: str

    @property
    def markdown(self) -> str:
        """Signed, with no HTML and no picture but the map, since either could load from the web."""
        parts = self.text.replace("<", "&lt;").split(MAP_LINE)
        text = MAP_LINE.join(part.replace("![", "!\\[") for part in parts)
        return f"*By {escape_markdown(self.author)}*\n\n{text}"


@dataclass(frozen=True, slots=True)
class Expedition(PublicRecord):
    number: Number
    began: Number
    ended: Number | None = None
    name: str = ""
    members: tuple[str, ...] = ()
    route: Legs = ()
    finds: tuple[Find, ...] = ()
    report: str = ""
    player_reports: tuple[PlayerReport, ...] = ()

    def report_by(self, author: str) -> str:
        return next((each.text for each in self.player_reports if each.author == author), "")

    @property
    def all_reports(self) -> str:
        """The GM's Markdown, and then each player's under their name."""
        signed = (each.markdown for each in self.player_reports)
        return "\n\n---\n\n".join(filter(None, (self.report, *signed)))

    @property
    def title(self) -> str:
        return f"Expedition {self.number}{self.name and ': '}{self.name}"
