"""Finding things in a campaign."""

from collections.abc import Iterator
from itertools import chain

import pandas as pd

from hexnb.campaign.base import Base, whole_number
from hexnb.for_players.chronicle import player_reports
from hexnb.for_players.mapper_work import mapper_work
from hexnb.journal import Journal, Now
from hexnb.players.mapper_work import Drawing, Note
from hexnb.rules.events import Announced, FreeRoll, LootChanged, NoteAdded, XpAwarded
from hexnb.rules.mapper_notes import mapper_notes
from hexnb.rules.shown import record_shown_as
from hexnb.rules.state import Acquaintance, Member
from hexnb.world import World
from hexnb.world.fields import as_text
from hexnb.world.roster_columns import label_of
from hexnb.world.search import Item, search


def _key_now(world: World, key: str) -> str:
    person = record_shown_as(world, "people", key)
    return person.key if person else ""


def _differs_from_the_sheet(world: World, met: Acquaintance) -> bool:
    person = world.own.people.get(met.key)
    return not person or (met.name, met.known) != (person.seen_as or person.name, person.known)


def _member_item(world: World, member: Member) -> Item:
    stats = member.stats_under(world.ruleset).items()
    columns = (f"{label_of(word)} {as_text(stat)}" for word, stat in stats if stat != "")
    words = filter(None, (member.player, *member.traits, *columns))
    return Item("member", member.name, None, " · ".join(words))


def _player_items(journal: Journal, now: Now) -> Iterator[Item]:
    """The own map's hexes are not the world's, so what is on it has no hex."""
    work, grid = mapper_work(journal, now), now.prep.world.grid
    for number, reports in player_reports(journal).items():
        for sent in reports:
            yield Item("report", f"Expedition {number}, by {sent.author}", None, sent.content.text)
    for each in chain[Note | Drawing](work.notes, work.drawings):
        yield Item("player", each.author, grid.parse(each.hex), _words_of(each))
    for each in chain[Note | Drawing](work.own_map.notes, work.own_map.drawings):
        yield Item("player", each.author, None, f"{_words_of(each)} (own map, {each.hex})")


def _words_of(made: Note | Drawing) -> str:
    return made.text if isinstance(made, Note) else f"{made.kind}: {made.style}"


class Searching(Base):
    def search(self, text: str | int, limit: int | None = None) -> pd.DataFrame:
        """Everything with these words: in the world, anyone's notes, free rolls and the loot.

        The best come first. With a `limit`, the frame's `attrs["total"]` says how many there were.
        """
        limit = None if limit is None else whole_number("limit", limit, 0, 10**9)
        with self.journal.reading() as now:
            notes, rolls = self.journal.facts(NoteAdded), self.journal.facts(FreeRoll)
            told = self.journal.facts(Announced)
            loot = self.journal.facts(LootChanged, XpAwarded)
        world = now.prep.world
        heard = (r for r in now.state.rumors.values() if r.id not in world.own.rumors)
        written = [
            *(
                Item("rumor", "", r.cell, r.text, r.id)
                for r in sorted(heard, key=lambda r: r.order)
            ),
            *(
                Item("met", met.name, met.cell, met.known, _key_now(world, met.key))
                for met in now.state.people.values()
                if _differs_from_the_sheet(world, met)
            ),
            *(_member_item(world, member) for member in now.state.members),
            *(Item("handout", f"Day {h.day}", None, h.caption) for h in now.state.handouts[::-1]),
            *(Item("note", f"Day {note.day}", note.cell, note.text) for note in reversed(notes)),
            *(
                Item("mapper", "", cell, pin)
                for cell, pin in sorted(mapper_notes(now.prep, now.state).items())
            ),
            *_player_items(self.journal, now),
            *(
                Item("report", f"Expedition {n}", None, t)
                for n, t in sorted(now.prep.reports.items())
            ),
            *(Item("news", f"Day {f.day}", f.cell, f.event.text) for f in reversed(told)),
            *(Item("roll", f"Day {roll.day}", roll.cell, roll.text) for roll in reversed(rolls)),
            *(
                Item(
                    "loot", f"Day {f.day}", f.cell, f"{f.text} ({f.event.reason or f.event.source})"
                )
                for f in reversed(loot)
            ),
        ]
        found, total = search(world, as_text(text), written, limit)
        rows = [(i.cell and world.grid.label(i.cell), i.kind, i.name, i.text, i.id) for i in found]
        frame = pd.DataFrame(rows, columns=["hex", "kind", "name", "text", "id"], dtype="str")
        frame.attrs["total"] = total
        return frame
