"""Dice notation, roll tables, and the three kinds of dice: seeded, typed and branching."""

from hexnb.dice.base import Ask, Dice
from hexnb.dice.branching import branches, odds
from hexnb.dice.entry_text import calls, check_dice, number_in
from hexnb.dice.notation import D6, Notation, is_dice, parse_dice
from hexnb.dice.play import PlayDice, Roll, RollNeeded, Rolls, SeededDice, StoredRolls, TypedDice
from hexnb.dice.tables import Table, TableEntry, parse_spans
from hexnb.dice.telling import Told, endless_tables, tell

__all__ = [
    "D6",
    "Ask",
    "Dice",
    "Notation",
    "PlayDice",
    "Roll",
    "RollNeeded",
    "Rolls",
    "SeededDice",
    "StoredRolls",
    "Table",
    "TableEntry",
    "Told",
    "TypedDice",
    "branches",
    "calls",
    "check_dice",
    "endless_tables",
    "is_dice",
    "number_in",
    "odds",
    "parse_dice",
    "parse_spans",
    "tell",
]
