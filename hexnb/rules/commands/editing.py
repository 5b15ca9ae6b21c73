"""Edits to the map."""

from hexnb.rules.ruleset import Command

COMMANDS: tuple[Command, ...] = ()
