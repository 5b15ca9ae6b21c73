"""What an action returns."""

from collections.abc import Sequence
from dataclasses import dataclass

from hexnb.markup import render
from hexnb.rules import Encounter, Entry, Fact
from hexnb.rules.events import EncounterOpened, Event, GotLost, Rolled
from hexnb.rules.knowledge import lines_shown


@dataclass(frozen=True, repr=False)
class Report:
    """Each die, its threshold and what followed. It is written for the GM, secrets and all."""

    heading: str
    facts: tuple[Fact[Event], ...] = ()

    @classmethod
    def of(cls, entries: Sequence[Entry], prefix: str = "") -> "Report":
        if not entries:
            return cls("Nothing changed.")
        first = entries[0]
        heading = f"{prefix}Day {first.day}, {first.watch}: {first.title}"
        return cls(heading, tuple(fact for entry in entries for fact in entry.facts))

    @property
    def told(self) -> list[Fact[Event]]:
        return [fact for fact in self.facts if fact.text]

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
