"""What an action returns."""

from collections.abc import Sequence
from dataclasses import dataclass

from hexnb.markup import render
from hexnb.rules import Encounter, Entry, Fact
from hexnb.rules.events import EncounterOpened, Event, GotLost, Rolled, RouteFollowed
from hexnb.rules.knowledge import lines_shown
from hexnb.rules.route_digest import notable
from hexnb.rules.route_entries import split


@dataclass(frozen=True, repr=False)
class Report:
    """Each die, its threshold and what followed. It is written for the GM, secrets and all."""

    heading: str
    facts: tuple[Fact[Event], ...] = ()
    watches: tuple["Report", ...] = ()
    """After following a route, each watch's own report. `told` is then a digest of them."""
    digest: tuple[Fact[Event], ...] = ()

    @classmethod
    def of(cls, entries: Sequence[Entry], prefix: str = "") -> "Report":
        if not entries:
            return cls("Nothing changed.")
        first = entries[0]
        heading = f"{prefix}Day {first.day}, {first.watch}: {first.title}"
        facts = tuple(fact for entry in entries for fact in entry.facts)
        watches, rest = split(first)
        digest = (*reversed(rest.facts), *notable(watches)) if watches else ()
        return cls(heading, facts, tuple(cls.of([watch]) for watch in watches), digest)

    @property
    def told(self) -> list[Fact[Event]]:
        return [fact for fact in self.digest or self.facts if fact.text]

    @property
    def stops(self) -> tuple[str, ...]:
        """Why following a route went no further, such as `encounter` or `arrival`."""
        return next((f.event.stops for f in self.facts if isinstance(f.event, RouteFollowed)), ())

    @property
    def rolls(self) -> list[Rolled]:
        return [fact.event for fact in self.facts if isinstance(fact.event, Rolled)]

    @property
    def reveals(self) -> list[str]:
        """What an edit, or undoing one, has newly shown players."""
        return lines_shown(self.facts)

    @property
    def lost(self) -> bool:
        return any(isinstance(fact.event, GotLost) for fact in self.facts)

    @property
    def encounter(self) -> Encounter | None:
        opened = (f.event.encounter for f in self.facts if isinstance(f.event, EncounterOpened))
        return next(opened, None)

    def __repr__(self) -> str:
        return "\n  ".join([self.heading, *(fact.text for fact in self.told)])

    def _repr_html_(self) -> str:
        return render("campaign/report.html", report=self)
