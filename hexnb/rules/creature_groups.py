"""What a new encounter holds besides its entry: its creatures, their HP, and who is surprised."""

from hexnb.dice import D6, Dice, SeededDice, parse_dice
from hexnb.dice.play import UnrecordedDice
from hexnb.errors import NotationError
from hexnb.rules.encounter_wording import in_singular
from hexnb.rules.state import CreatureGroup, Encounter, Surprise
from hexnb.rules.state.replacing import replace
from hexnb.rules.turn import Turn
from hexnb.world.creature_mentions import SEVERAL, Mention, implied_number, mentions
from hexnb.world.creature_stats import hp_dice, number_appearing

MOST_TRACKED = 500
"""Of one kind of creature, this many have HP of their own."""
SURPRISES: dict[Surprise, str] = {
    "neither": "no one is surprised",
    "party": "the party is surprised",
    "creatures": "they are surprised",
    "both": "both sides are surprised",
}


def own_dice(seed: int, *key: int) -> Dice:
    """Dice apart from the watch's, which shift no other die."""
    return UnrecordedDice(SeededDice(seed), key)


def _dice_for(turn: Turn, met: Encounter) -> Dice:
    return own_dice(turn.seed, *turn.clock, turn.state.rerolls, met.id)


def _total(dice: Dice, name: str, written: str) -> int | None:
    """None where a stat block's dice can't be rolled, which is no reason to refuse a watch."""
    try:
        return dice.total(name, parse_dice(written)) if written else None
    except NotationError:
        return None


def resized(turn: Turn, met: Encounter, group: CreatureGroup, number: int) -> CreatureGroup:
    """Those that stay keep their HP, and newcomers roll theirs."""
    creature, dice = group.creature(turn.world), _dice_for(turn, met)
    written = hp_dice(creature, turn.config.hit_die) if creature else ""
    totals = (_total(dice, f"hp of {group.key}", written) for _ in range(min(number, MOST_TRACKED)))
    new = tuple(max(hp, 1) for hp in totals if hp is not None)[len(group.hp) :]
    hp, max_hp = (group.hp + new)[:number], (group.max_hp + new)[:number]
    return CreatureGroup(group.name, number, hp, max_hp)


def groups_in(turn: Turn, met: Encounter) -> tuple[CreatureGroup, ...]:
    dice, numbers = _dice_for(turn, met), dict[str, int]()
    for mention in mentions(turn.world.own.creatures, met.result):
        name = mention.creature.name
        if (stated := _total(dice, "number", mention.number)) is not None:
            numbers[name] = numbers.get(name, 0) + max(stated, 0)
        elif name not in numbers:
            numbers[name] = _implied_number(dice, met, mention, first=not numbers)
    return tuple(resized(turn, met, CreatureGroup(name), n) for name, n in numbers.items())


def _implied_number(dice: Dice, met: Encounter, mention: Mention, *, first: bool) -> int:
    """For a name with no number of its own."""
    if (implied := implied_number(met.result, mention, met.number, first=first)) is not None:
        return implied
    usual = _total(dice, "number", number_appearing(mention.creature))
    return max(usual or _total(dice, "number", SEVERAL) or 1, 1)


def _surprise(turn: Turn, met: Encounter) -> Surprise:
    dice, config = _dice_for(turn, met), turn.config
    chances = config.party_surprised, config.creatures_surprised
    party, creatures = (dice.total("surprise", D6) <= chance for chance in chances)
    return list(SURPRISES)[party + 2 * creatures]


def completed(turn: Turn, met: Encounter) -> Encounter:
    """An encounter that has just been rolled, ready for the card."""
    text, with_dice = in_singular(turn.world, met.result, met.with_dice)
    return replace(
        met,
        surprise=_surprise(turn, met),
        creatures=groups_in(turn, met),
        with_dice=with_dice,
        singular="" if text == met.result else text,
    )
