"""The GM's console."""

from hexnb.widgets.console.console import Console, console_for

__all__ = ["Console", "console_for"]
