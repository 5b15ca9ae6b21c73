"""The sizes of a usage die, which a supply can have in place of a count."""

USAGE_DICE = (0, 4, 6, 8, 10, 12, 20)


def die_for(amount: int) -> int:
    """The size that an amount stands for: the largest within it, and at least d4 for any."""
    return max(die for die in USAGE_DICE if die <= max(amount, USAGE_DICE[1])) if amount else 0


def larger_die(sides: int, steps: int) -> int:
    larger = [die for die in USAGE_DICE if die > sides][:steps]
    return larger[-1] if larger else sides


def amount_text(amount: int, die: bool) -> str:
    """`12`, or `d8`. A ledger may hold counts from before a supply became a die."""
    return f"d{amount}" if die and amount in USAGE_DICE[1:] else str(amount)
