"""Rows for the `people` sheet."""

from hexnb.generate.tables import TextRow
from hexnb.generate.world_in_progress import WorldInProgress

_IN_A_TOWN, _IN_A_VILLAGE = 5, 3


def person_row(name: str, told: TextRow, place: str, label: str) -> TextRow:
    return {
        "name": name,
        "role": told["role"],
        "place": place,
        "hex": label,
        "known": told.get("known", ""),
        "notes": told.get("secret", ""),
    }


def add_townspeople(draft: WorldInProgress, spot: int, settlement: TextRow, facts: TextRow) -> None:
    """The `{person}` of a settlement's row, and neighbours whose secrets involve one another.

    They are listed in the settlement's notes.
    """
    writer, ground, label = draft.writer, draft.ground(spot), draft.label(spot)
    count = _IN_A_TOWN if spot in draft.country.towns else _IN_A_VILLAGE
    if not draft.country.heartland[spot]:
        count = 2
    names = [facts["person"], *(writer.name("person") for _ in range(count - 1))]
    listed = []
    for n, name in enumerate(names):
        about = draft.facts(spot) | {"person": name, "neighbour": names[n - 1]}
        if n == 0 and settlement.get("role"):
            told = {
                "role": settlement["role"],
                "known": writer.text("introduction", ground, **about),
            }
        else:
            told = writer.row("townsperson", ground, **about)
            told["role"] = told["result"]
        told["secret"] = writer.text("private matter", ground, **about)
        draft.people.append(person_row(name, told, facts["town"], label))
        listed.append(f"- [[{name}]], {told['role'].lower()}")
    settlement["notes"] = "\n".join([settlement.get("notes", ""), "", *listed]).strip()


def add_leader(draft: WorldInProgress, faction: TextRow, spot: int) -> None:
    writer, name = draft.writer, draft.writer.name("person")
    told = writer.row("leader", (), **draft.facts(spot), person=name)
    row = person_row(name, told | {"role": told["result"]}, "", "")
    draft.people.append(row | {"faction": faction["name"]})
