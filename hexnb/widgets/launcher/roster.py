"""A new campaign's party, as rows to fill in."""

from collections.abc import Callable, Iterator
from typing import Any, get_args

import ipywidgets as w

from hexnb.errors import WorldError
from hexnb.rules.commands.party import member_from
from hexnb.rules.state import Kind
from hexnb.widgets import kit
from hexnb.world import Change, PartyMember, World, stock
from hexnb.world.fields import as_text


class Roster:
    def __init__(self, guard: Callable[..., Callable[..., None]]) -> None:
        self._members: list[PartyMember | None] = []
        self._rows = kit.Pool(self._row, "hx-column hx-roster")
        self.widget = kit.column(
            self._rows.widget,
            kit.row(
                kit.button("Add a member", guard(self._add)),
                kit.Page().say("Clear a name to leave someone out.", "hx-faint"),
            ),
        )

    @staticmethod
    def _row(_: int) -> w.Widget:
        return kit.row(
            w.Text(placeholder="Name"),
            w.Text(placeholder="Player"),
            w.Dropdown(options=get_args(Kind)),
            w.Text(description="HP"),
        )

    def load(self, world: World) -> None:
        self._members = []
        for member in world.own.party or stock.party():
            self._add(member)

    def _add(self, member: PartyMember | None = None) -> None:
        self._members.append(member)
        shown = ("", "", "pc", "")
        if member:
            shown = member.name, member.player, member.kind, as_text(member_from(member).max_hp)
        boxes = self._rows.take(len(self._members))[-1].children
        for box, value in zip(boxes, shown, strict=True):
            box.value = value

    def changes(self, world: World) -> Iterator[Change]:
        """What turns the world's own party into the one in the form."""
        pcs = 0
        for member, row in zip(self._members, self._rows.widget.children, strict=False):
            name, player, kind, hp = (box.value.strip() for box in row.children)
            key = member.id if member and member.id in world.own.party else ""
            values: dict[str, Any] = member.text(world.grid) if member else {}
            values |= {"name": name, "player": player, "kind": kind, "id": key}
            if not member or hp != as_text(member_from(member).max_hp):
                values |= {"hp": hp, "max_hp": hp}
            pcs += bool(name) and kind == "pc"
            if name or key:
                yield Change("party", key, (values,) if name else ())
        if not pcs:
            raise WorldError("The party needs at least one PC. Give one a name.")
