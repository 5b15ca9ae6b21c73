"""Meeting people, and what the party knows of them."""

from hexnb.commands.arguments import Name, Text
from hexnb.errors import RuleError
from hexnb.markup import without_links
from hexnb.rules.events import PersonHidden, PersonShown
from hexnb.rules.shown import acquaintance_of
from hexnb.rules.state import Acquaintance
from hexnb.rules.turn import Turn
from hexnb.words import fold


def _as_told(met: Acquaintance) -> str:
    return f"Players have “{met.name}”{f': “{met.known}”' if met.known else '.'}"


def meet_person(
    turn: Turn, person: Name, name: Name | None = None, known: Text | None = None
) -> None:
    state, found = turn.state, turn.world.person(person)
    if acquaintance_of(turn.world, state, found):
        raise RuleError(f"The party has already met {found.name}. Add to what it knows instead.")
    met = Acquaintance(
        found.key,
        without_links(name or found.seen_as or found.name),
        without_links(found.known if known is None else known),
        state.day,
        state.cell,
        (state.astray.day, state.astray.watch) if state.astray else None,
        state.session.current,
        state.expedition.current,
        state.belief.chart.position.cell if state.belief else None,
    )
    turn.title = f"Meet {found.name}"
    turn.emit(PersonShown(met), f"The party meets {found.name}. {_as_told(met)}")


def _met(turn: Turn, person: str) -> tuple[str, Acquaintance]:
    """Their true name and the party's record, even of one who has left the world."""
    if fold(person) not in turn.world.own.people and (met := turn.state.people.get(fold(person))):
        return met.name, met
    found = turn.world.person(person)
    if not (met := acquaintance_of(turn.world, turn.state, found)):
        raise RuleError(f"The party hasn't met {found.name}.")
    return found.name, met


def learn_about(
    turn: Turn, person: Name, more: Text = "", name: Name | None = None, known: Text | None = None
) -> None:
    true_name, old = _met(turn, person)
    words = "\n\n".join(filter(None, (old.known if known is None else known, more)))
    new = old._replace(name=without_links(name or old.name), known=without_links(words))
    if new == old:
        raise RuleError(f"That changes nothing that the party knows of {true_name}.")
    turn.title = f"Learn about {true_name}"
    turn.emit(PersonShown(new), f"The party learns about {true_name}. {_as_told(new)}")


def hide_person(turn: Turn, person: Name) -> None:
    true_name, met = _met(turn, person)
    turn.title = f"Take back {true_name}"
    turn.emit(PersonHidden(met.key), f"Players no longer have “{met.name}”.")
