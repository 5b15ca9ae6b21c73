"""The parts of the live page for the Caller, the Quartermaster, the Chronicler and real dice."""

from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple, get_args

from markupsafe import Markup

from hexnb.drawing.geometry import curve, plane_of
from hexnb.exports.report_draft import draft
from hexnb.markup import render
from hexnb.players import PlayerView
from hexnb.players.known import KnownRumor
from hexnb.players.submissions.caller import RouteProposal
from hexnb.players.submissions.quartermaster import MAX_BOUGHT, MAX_OPEN_PURCHASES, MAX_SUPPLY_NAME
from hexnb.rules.state import RumorStatus

if TYPE_CHECKING:
    from hexnb.exports.page_extras import PageReader


def _render(name: str, **values: Any) -> Markup:
    return render(f"exports/page_templates/{name}.html", **values)


def _may(reader: "PageReader", role: str) -> bool:
    return reader.live and bool(reader.player) and reader.view.has_role(reader.player, role)


def _holds(reader: "PageReader", role: str) -> bool:
    """A role that no one holds is open to all, but its panel starts folded."""
    return reader.view.roles.get(role) == reader.player


def player_part(reader: "PageReader") -> Markup:
    """Whose page it is, and their roles just now."""
    if not reader.player:
        return Markup()
    roles = [role.capitalize() for role in reader.view.roles if _holds(reader, role)]
    return Markup('<p id="player"><b>{}</b> {}</p>').format(reader.player, ", ".join(roles))


def bearings_part(reader: "PageReader") -> Markup:
    """Otherwise land and notes would move with no word of why."""
    if not (reader.live and reader.view.phones.map_corrected):
        return Markup()
    words = "The party has its bearings again. The map now shows the way that it really went."
    return Markup('<p id="bearings" class="hp-notice" role="status">{}</p>').format(words)


def roll_part(reader: "PageReader") -> Markup:
    roll = reader.view.phones.roll
    return _render("roll", roll=roll, player=reader.player) if reader.live and roll else Markup()


def roll_result_part(reader: "PageReader") -> Markup:
    """The newest, which shows for a few seconds wherever the page is scrolled to."""
    rolled = reader.view.phones.rolled
    return _render("roll_result", roll=rolled[-1]) if reader.live and rolled else Markup()


def news_part(reader: "PageReader") -> Markup:
    phones = reader.view.phones
    if not (reader.live and (phones.news or phones.rolled)):
        return Markup()
    return _render("news", news=phones.news, rolled=phones.rolled)


def proposal_part(reader: "PageReader") -> Markup:
    """It gives way to a roll, since the GM has then begun the watch."""
    shown = reader.view.phones.proposal
    if not (reader.live and shown) or reader.view.phones.roll:
        return Markup()
    return _render("proposal", shown=shown, player=reader.player)


def proposed_route(reader: "PageReader") -> Markup:
    view, shown = reader.view, reader.view.phones.proposal
    if not (reader.live and view.known.map and shown) or shown.declined:
        return Markup()
    if not isinstance(shown.content, RouteProposal):
        return Markup()
    point = plane_of(view.grid).point
    line = curve([point(view.grid.parse(label)) for label in shown.content.hexes])
    return Markup('<path class="hp-route" d="{}"/>').format(line)


def caller_part(reader: "PageReader") -> Markup:
    view, phones = reader.view, reader.view.phones
    if not (_may(reader, "caller") and phones.actions):
        return Markup()
    own = [each for each in phones.choices if each.role == "caller" and each.answers[1:]]
    return _render(
        "caller",
        known=view.known,
        phones=phones,
        holds=_holds(reader, "caller"),
        standing=[each for each in own if each.standing],
        asked=[each for each in own if not each.standing],
        places=view.places_here,
        part_way=bool(view.known.map.origin) if view.known.map else None,
    )


def choices_part(reader: "PageReader") -> Markup:
    choices = reader.view.phones.choices
    own = [each for each in choices if each.role != "caller" and _may(reader, each.role)]
    return _render("choices", choices=own) if own else Markup()


def quartermaster_part(reader: "PageReader") -> Markup:
    if not _may(reader, "quartermaster"):
        return Markup()
    view = reader.view
    waiting = sum(not each.declined for each in view.phones.purchases)
    return _render(
        "quartermaster",
        known=view.known,
        player=reader.player,
        holds=_holds(reader, "quartermaster"),
        purchases=view.phones.purchases,
        waiting=waiting,
        full=waiting >= MAX_OPEN_PURCHASES,
        currencies=view.currencies,
        most=MAX_BOUGHT,
        longest=MAX_SUPPLY_NAME,
    )


class _OwnReport(NamedTuple):
    number: int
    title: str
    text: str


def chronicler_part(reader: "PageReader") -> Markup:
    if not _may(reader, "chronicler"):
        return Markup()
    known = reader.view.known
    reports = (
        _OwnReport(trip.number, trip.title, trip.report_by(reader.player))
        for trip in reversed(known.expeditions)
    )
    return _chronicler(known.rumors, tuple(reports))


@lru_cache(8)
def _chronicler(rumors: tuple[KnownRumor, ...], trips: tuple[_OwnReport, ...]) -> Markup:
    return _render("chronicler", rumors=rumors, trips=trips, statuses=get_args(RumorStatus))


def draft_part(view: PlayerView, number: str) -> Markup:
    """Made only while the Chronicler has that report open."""
    trips = (trip for trip in view.known.expeditions if str(trip.number) == number)
    holder = Markup('<data class="hp-draft" value="{}"></data>')
    return Markup().join(holder.format(draft(view, trip.number)) for trip in trips)
