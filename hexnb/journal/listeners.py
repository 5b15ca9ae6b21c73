"""Tells a campaign's views that it has changed."""

import logging
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, TypeAlias

from hexnb.rules import Entry

logger = logging.getLogger("hexnb")


class Commit(NamedTuple):
    """What listeners are told of a change."""

    added: Sequence[Entry] = ()
    """The new entries. An undo, a redo or another notebook's change has none."""
    by_another_notebook: bool = False


Listener: TypeAlias = Callable[[Commit], object]


def call_each(listeners: Mapping[object, Callable[..., object]], *arguments: object) -> None:
    for listener in list(listeners.values()):
        try:
            listener(*arguments)
        except Exception:
            # The change is saved. Raising would invite the GM to make it a second time.
            logger.exception("The action was saved, but a view of the campaign failed to follow.")
