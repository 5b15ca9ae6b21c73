"""Changes to the open encounter: its creatures, their HP, and who is surprised."""

from dataclasses import replace
from typing import Annotated

from hexnb.commands.arguments import Name, SignedAmount
from hexnb.commands.play.encounters import open_encounter
from hexnb.errors import RuleError
from hexnb.rules.creature_groups import SURPRISES, resized
from hexnb.rules.events import CreatureHpChanged, EncounterUpdated
from hexnb.rules.phrases import stopped
from hexnb.rules.state import CreatureGroup, Encounter, Individual, Surprise
from hexnb.rules.turn import Turn
from hexnb.words import count, fold, join
from hexnb.world.creature_mentions import creature_called
from hexnb.world.fields import Folded
from hexnb.world.settings import Amount

HP_ACTION = "change_creature_hp"
_MOST_NAMED = 6


def _individuals(met: Encounter, numbers: list[int]) -> list[Individual]:
    everyone = met.individuals
    if not everyone:
        raise RuleError("No creature in this encounter has HP. Give it `hp` or `HD` in its stats.")
    for number in numbers or [0]:
        if not 1 <= number <= len(everyone):
            raise RuleError(f"Give a creature's number on the card, from 1 to {len(everyone)}.")
    return [everyone[number - 1] for number in dict.fromkeys(numbers)]


def change_creature_hp(
    turn: Turn,
    individual: int | list[int],
    by: SignedAmount | None = None,
    hp: Amount | None = None,
) -> None:
    met = open_encounter(turn)
    if (by is None) == (hp is None):
        raise RuleError("Give either the change, such as by=-5, or the new value, such as hp=7.")
    chosen = _individuals(met, [individual] if isinstance(individual, int) else individual)
    new = {
        each.number: min(max(each.hp + (by or 0), 0), each.max_hp) if hp is None else hp
        for each in chosen
    }
    if not (changed := [each for each in chosen if new[each.number] != each.hp]):
        return
    told = [f"{e.name} {e.number}: {e.hp} → {new[e.number]} HP" for e in changed[:_MOST_NAMED]]
    told += [f"{len(changed) - _MOST_NAMED} more"] * (len(changed) > _MOST_NAMED)
    turn.title = told[0] if len(told) == 1 else f"HP of {count(len(changed), 'creature')}"
    turn.emit(CreatureHpChanged({e.number: new[e.number] for e in changed}), stopped(join(told)))


def _with_creatures(turn: Turn, met: Encounter, numbers: dict[str, int]) -> Encounter:
    groups = {group.key: group for group in met.creatures}
    for name, number in numbers.items():
        if not (group := groups.get(fold(name))):
            found = creature_called(turn.world.own.creatures, name) or turn.world.creature(name)
            there = (each for each in groups.values() if each.creature(turn.world) == found)
            group = next(there, CreatureGroup(found.name))
        groups[group.key] = resized(turn, met, group, number)
        if not number:
            del groups[group.key]
    # The encounter's number is that of its first creature, unless it counts something else.
    first = met.creatures[0] if met.creatures else None
    follows = first and first.number == met.number and first.key in groups
    number = groups[first.key].number if first and follows else met.number  # type: ignore[assignment]
    return replace(met, creatures=tuple(groups.values()), number=number)


def update_encounter(
    turn: Turn,
    surprise: Annotated[Surprise, Folded] | None = None,
    creatures: dict[Name, Amount] | None = None,
    distance: Name | None = None,
    reaction: Name | None = None,
) -> None:
    was = open_encounter(turn)
    new = replace(
        _with_creatures(turn, was, creatures or {}),
        surprise=surprise or was.surprise,
        distance=distance or was.distance,
        reaction=reaction or was.reaction,
    )
    changes = [
        *(f"{name} ×{number}" for name, number in (creatures or {}).items()),
        surprise and SURPRISES[surprise],
        distance and f"distance {distance}",
        reaction and f"reaction {reaction}",
    ]
    if new != was:
        turn.title = f"Encounter changed: {join(filter(None, changes))}"
        turn.emit(EncounterUpdated(new), stopped(f"Now {join(filter(None, changes))}"))
