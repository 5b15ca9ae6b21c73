"""What a GM can do to a campaign. Each command is a function that adds facts to a `Turn`."""

from hexnb.commands.dispatch import perform, roll_names

__all__ = ["perform", "roll_names"]
