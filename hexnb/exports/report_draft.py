"""A first draft of the Chronicler's report. It reads a `PlayerView`, so it holds no secret."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import groupby

from hexnb.drawing.player_tiles import prominence
from hexnb.markup import plain_words
from hexnb.markup.escaping import escape_markdown
from hexnb.players import PlayerView
from hexnb.players.expedition import MAP_LINE, Expedition
from hexnb.players.known import Known, KnownPerson, LedgerRow, LootRow
from hexnb.words import count, join, mid_sentence


def _at(hex: str | None) -> str:
    return f" ({hex})" if hex else ""


def _name(name: str) -> str:
    return escape_markdown(mid_sentence(name))


def draft(view: PlayerView, expedition: int | None = None) -> str:
    known, trip = view.known, view.expedition(expedition)
    sections = {
        "Route": _route(known, trip),
        "Finds": _finds(trip),
        "Encounters": _encounters(known, trip),
        "People": _people(known, trip),
        "Loot and XP": _loot(known, trip),
        "Rumors": _rumors(known, trip),
        "Supplies": _supplies(known, trip),
    }
    parts = [f"# {escape_markdown(trip.title)}", _opening(known, trip)]
    for heading, lines in sections.items():
        if body := "\n".join(lines):
            parts += f"## {heading}", body
    # A blank line at the end, or what is typed there would run on into the table.
    return "".join(f"{part}\n\n" for part in parts)


def _opening(known: Known, trip: Expedition) -> str:
    days = count((trip.ended or known.day) - trip.began + 1, "day")
    ending = f"came home on day {trip.ended}" if trip.ended else f"on day {known.day} are still out"
    who = join(map(escape_markdown, trip.members))
    return f"**{days}.** {who} set out on day {trip.began}, and {ending}."


def _route(known: Known, trip: Expedition) -> Iterator[str]:
    if known.map and trip.route:
        called = {place.hex: place.name for place in sorted(known.places, key=prominence)[::-1]}
        called |= {land.hex: land.name for land in known.map.land if land.name}
        names = {hex: f" ({escape_markdown(name)})" for hex, name in called.items()}
        legs = (" → ".join(hex + names.pop(hex, "") for hex in leg) for leg in trip.route)
        yield from (MAP_LINE, "", " … ".join(legs))


def _finds(trip: Expedition) -> Iterator[str]:
    for find in trip.finds:
        verb = "reached" if find.reached else "discovered"
        yield f"- Day {find.day}: {verb} {_name(find.name)}{_at(find.hex)}"


def _encounters(known: Known, trip: Expedition) -> Iterator[str]:
    for met in known.encounters:
        if met.expedition == trip.number:
            what = escape_markdown(plain_words(met.seen_as)) or "an encounter"
            yield f"- Day {met.day}, {met.watch}{_at(met.hex)}: {what}, {met.outcome}"


def _people(known: Known, trip: Expedition) -> Iterator[str]:
    for person in known.people:
        if _expedition_of(known, person) == trip.number:
            words = person.known and f": {escape_markdown(plain_words(person.known))}"
            yield f"- Day {person.day}{_at(person.hex)}, met {_name(person.name)}{words}"


def _loot(known: Known, trip: Expedition) -> Iterator[str]:
    rows = [row for row in known.loot if _expedition_of(known, row) == trip.number]
    for (day, reason), alike in groupby(rows, lambda row: (row.day, row.reason)):
        changes = (
            f"{row.change:+,} {escape_markdown(row.item)}".replace("-", "−", row.change < 0)
            for row in alike
        )
        yield f"- Day {day}, {escape_markdown(reason)}: {'; '.join(changes)}"
    earned: Counter[str] = Counter()
    for row in rows:
        earned.update(dict(row.shares))
    if earned:
        shares = (f"{escape_markdown(name)} {xp:,}" for name, xp in earned.items())
        yield f"\nXP earned: {join(shares)}."


def _expedition_of(known: Known, row: LootRow | KnownPerson) -> int | None:
    """What happens on the day of coming home belongs to that expedition."""
    home = (trip.number for trip in reversed(known.expeditions) if trip.ended == row.day)
    return row.expedition or next(home, None)


def _rumors(known: Known, trip: Expedition) -> Iterator[str]:
    for rumor in known.rumors:
        settled = trip.began <= (rumor.settled or 0) <= (trip.ended or known.day)
        if settled or rumor.expedition == trip.number:
            source = rumor.source and f", from {_name(rumor.source)}"
            yield f"- “{escape_markdown(plain_words(rumor.text))}”{source}: {rumor.status}"


def _supplies(known: Known, trip: Expedition) -> Iterator[str]:
    ledgers: dict[str, list[LedgerRow]] = defaultdict(list)
    for row in known.ledger:
        if row.expedition == trip.number:
            ledgers[row.resource].append(row)
    if ledgers:
        yield "| | Set out with | Gained | Used | Left | Went short by |"
        yield "|---|--:|--:|--:|--:|--:|"
    for resource, rows in sorted(ledgers.items()):
        changes = [row.change for row in rows[rows[0].reason == "outfitting" :]]
        gained, left = sum(change for change in changes if change > 0), rows[-1].balance
        short = sum(row.shortfall for row in rows)
        # The sizes of a usage die don't add up to an amount gained or used.
        flow = ("", "") if resource in known.usage_dice else (gained, gained - sum(changes))
        before, after = (known.amount(resource, n) for n in (left - sum(changes), left))
        cells = escape_markdown(resource), before, *flow, after, short
        yield f"| {' | '.join(map(str, cells))} |"
