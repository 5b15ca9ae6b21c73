"""The players' panels, as named parts of a page or a notebook.

A panel holds only the start of its list. The rest is in further parts, such as `rumors:2`, which
the live page asks for when they are unfolded.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

from markupsafe import Markup

from hexnb.grid import chunk_of
from hexnb.markup import markdown, render
from hexnb.players import PlayerView
from hexnb.players.expedition import MAP_LINE
from hexnb.players.known import Known, Land, Link
from hexnb.players.submissions.base import is_hex

PANELS = (
    *("handouts", "party", "places", "people", "notes", "differences", "rumors"),
    *("encounters", "news", "loot", "ledger", "expeditions"),
)
"""In order. Each is drawn by the macro `<name>_panel` of panels.html."""

_LEDGER_ROWS = 100
_MOST_ON_A_CARD = 20


class _Listing(NamedTuple):
    """A list whose pages are drawn by the macro `<name>_page`."""

    records: Callable[[Known], Sequence[Any]]
    first_page: int = 20
    later_pages: int = 100
    more: str = "Earlier"
    cached: bool = True
    """If not, its macro is given the `Panels` too."""


_LISTINGS = {
    "handouts": _Listing(lambda k: k.handouts[::-1], 1, 5, "Earlier handouts", cached=False),
    "places": _Listing(lambda k: k.places, 50, more="More"),
    "people": _Listing(lambda k: k.people[::-1]),
    "notes": _Listing(lambda k: (*k.shown_map.notes, *k.shown_map.drawings), more="More"),
    "differences": _Listing(lambda k: k.map.differences if k.map else (), more="More"),
    "rumors": _Listing(lambda k: k.rumors[::-1]),
    "encounters": _Listing(lambda k: k.encounters[::-1]),
    "news": _Listing(lambda k: k.announcements[::-1]),
    "loot": _Listing(lambda k: k.loot[-_LEDGER_ROWS:][::-1]),
    "ledger": _Listing(lambda k: k.ledger[-_LEDGER_ROWS:][::-1], 12, cached=False),
    "expeditions": _Listing(lambda k: k.expeditions[::-1], 8, 30, cached=False),
}


def macro(name: str, *arguments: object) -> Markup:
    return render("viewer/panels_macro.html", macro=name, arguments=arguments)


_cached_macro = lru_cache(500)(macro)


@lru_cache(100)
def _report(text: str) -> Markup:
    """Without its picture, since a route can be shown on the map itself."""
    return markdown(text.replace(MAP_LINE, ""))


class Panels:
    """With `lazy`, a part inside another is left empty, for the page to ask for."""

    def __init__(self, view: PlayerView, *, lazy: bool = False) -> None:
        self.view, self.known, self._lazy = view, view.known, lazy

    def parts(self) -> dict[str, Markup]:
        return {name: macro(f"{name}_panel", self.known, self) for name in PANELS}

    def whole(self) -> Markup:
        return Markup().join(self.parts().values())

    def slot(self, name: str) -> Markup:
        inside = "" if self._lazy else self.part(name)
        return Markup('<div data-part="{}" data-lazy>{}</div>').format(name, inside)

    def part(self, name: str) -> Markup:
        """A part inside a panel, or a hex's card. The name may be any that a browser has sent."""
        kind, _, which = name.partition(":")
        if kind == "card":
            return self._card(which)
        if kind == "report":
            texts = {str(number): text for number, text in self.view.reports.items()}
            return _report(texts.get(which, ""))
        if kind in _LISTINGS and which == "rest":
            return self._rest(kind)
        if kind in _LISTINGS and which.isdecimal():
            return self._page(kind, int(which), _LISTINGS[kind].later_pages)
        return Markup()

    def size(self, name: str) -> int:
        return len(_LISTINGS[name].records(self.known))

    def listing(self, name: str) -> Markup:
        _, first, _, more, _ = _LISTINGS[name]
        rest = self._folded(f"{name}:rest", more) if self.size(name) > first else ""
        return self._page(name, 0, first) + rest

    def _folded(self, name: str, title: str) -> Markup:
        return macro("folded", name, title, self.slot(name))

    def _page(self, name: str, start: int, count: int) -> Markup:
        listing = _LISTINGS[name]
        records = listing.records(self.known)[start : start + count]
        if listing.cached:
            return _cached_macro(f"{name}_page", records)
        return macro(f"{name}_page", records, self)

    def _rest(self, name: str) -> Markup:
        _, first, count, _, _ = _LISTINGS[name]
        records = _LISTINGS[name].records(self.known)
        if len(records) <= first + count:
            return self._page(name, first, count)

        def title(start: int) -> str:
            end = min(start + count, len(records))
            if name == "places":
                return f"{records[start].name} to {records[end - 1].name}"
            return f"{start + 1} to {end}"

        starts = range(first, len(records), count)
        return Markup().join(self._folded(f"{name}:{start}", title(start)) for start in starts)

    def _card(self, hex: str) -> Markup:
        known = self.known
        if not is_hex(self.view, hex):
            return Markup()
        chunk = self.view.chunks.get(chunk_of(self.view.grid.parse(hex)))
        words = land_words(chunk.land.values(), chunk.links) if chunk else {}
        line = [words.get(hex, blank_words(known)), party_words(known) * (hex == self.view.hex)]
        here = replace(
            known,
            places=tuple([place for place in known.places if place.hex == hex]),
            encounters=tuple([m for m in known.encounters if m.hex == hex][-_MOST_ON_A_CARD:]),
        )
        return render(
            "viewer/player_card.html", known=here, hex=hex, words=" · ".join(filter(None, line))
        )


def land_words(land: Iterable[Land], links: Iterable[Link]) -> dict[str, str]:
    """A line on each of some seen hexes."""
    paths: dict[str, dict[str, None]] = defaultdict(dict)
    for link in links:
        for hex in link.hexes:
            paths[hex][link.name or link.kind] = None
    about = {
        h.hex: (h.name, h.terrain, *paths[h.hex], "crossed" * h.crossed, _painted_by(h))
        for h in land
    }
    return {hex: " · ".join(filter(None, words)) for hex, words in about.items()}


def _painted_by(land: Land) -> str:
    return land.painter and f"painted by {land.painter}"


def party_words(known: Known) -> str:
    """What is said of the party's hex."""
    if known.astray:
        return "last known position"
    out = any(member.status == "out" for member in known.party)
    return "the party is here" if out else "the party was last here"


def blank_words(known: Known) -> str:
    """What is said of a hex with no land."""
    return "Not yet seen" if known.map else "Blank"
