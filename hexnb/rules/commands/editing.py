"""Every edit that the GM makes on the map. Each is one entry in the prep history."""

from hexnb.rules.commands import updating
from hexnb.rules.ruleset import Command

COMMANDS: tuple[Command, ...] = (updating.update_world,)
