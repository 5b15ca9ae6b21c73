"""What all events share."""

from dataclasses import dataclass
from typing import dataclass_transform

from hexnb.rules.state import Prep, State

KINDS: dict[str, type["Event"]] = {}


@dataclass_transform(frozen_default=True)
class Event:
    """Every subclass is a dataclass, stored under its class name.

    It is frozen for mypy alone, since a frozen one takes several times as long to make.
    """

    def __init_subclass__(cls) -> None:
        KINDS[cls.__name__] = dataclass(unsafe_hash=True)(cls)


class PlayEvent(Event):
    def apply(self, state: State) -> State:
        return state


class PrepEvent(Event):
    def apply(self, prep: Prep) -> Prep:
        return prep


class Narrated(PlayEvent):
    """Only its words matter."""


class Rolled(PlayEvent):
    name: str
    dice: str
    value: int
    need: str
    threshold: int | None
    result: str
    typed: bool
