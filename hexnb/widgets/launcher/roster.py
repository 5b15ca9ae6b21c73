"""A new campaign's party, as rows to fill in."""

from collections.abc import Iterator
from typing import Any, get_args

import ipywidgets as w

from hexnb.commands.play.party import member_from
from hexnb.errors import WorldError
from hexnb.rules.state import MemberKind
from hexnb.ui import kit
from hexnb.widgets import fields
from hexnb.widgets.form import Form
from hexnb.world import Change, PartyMember, World, stock
from hexnb.world.fields import as_text


class Roster:
    def __init__(self, guard: kit.Guard) -> None:
        self._members: list[PartyMember | None] = []
        self._party: list[PartyMember] = []
        self._forms: list[Form] = []
        self._rows = kit.Pool(self._row, "hx-column hx-roster")
        self.widget = kit.column(
            self._rows.widget,
            kit.row(
                kit.button("Add a member", guard(self._add)),
                kit.Page().say("Clear a name to leave someone out.", "hx-faint"),
            ),
        )

    def _row(self, _: int) -> w.Widget:
        form = Form(
            name=fields.line(hint="Name"),
            player=fields.line(hint="Player"),
            kind=fields.choice("", *get_args(MemberKind)),
            hp=fields.line("HP"),
        )
        self._forms.append(form)
        return kit.row(*form.fields.values())

    def show(self, world: World, *, uploaded: bool) -> None:
        """A world brings its own party, but only an `uploaded` one displaces what was typed."""
        party = list(world.own.party or stock.party())
        typed = any(form.changed for form in self._forms[: len(self._members)])
        if party != self._party and (not typed or (uploaded and world.own.party)):
            self._party, self._members = party, []
            for member in party:
                self._add(member)

    def _add(self, member: PartyMember | None = None) -> None:
        self._members.append(member)
        self._rows.take(len(self._members))
        form = self._forms[len(self._members) - 1]
        if member:
            hp = as_text(member_from(member).max_hp)
            form.show(member.id, member.model_dump(include={"name", "player", "kind"}) | {"hp": hp})
        else:
            form.show()
            form.focus()

    def changes(self, world: World) -> Iterator[Change]:
        """What turns the world's own party into the one in the form."""
        listed = {member.id for member in self._members if member}
        yield from (Change("party", m.id) for m in world.own.party if m.id not in listed)
        pcs = 0
        for member, form in zip(self._members, self._forms, strict=False):
            name, player, kind, hp = (text.strip() for text in form.values.values())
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
