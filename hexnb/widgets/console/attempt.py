"""An action that the console is trying to do."""

from collections.abc import Callable, Collection, Mapping
from types import MappingProxyType
from typing import Any, NamedTuple


class Attempt(NamedTuple):
    """It is tried again with each answer, and nothing is saved until it is whole."""

    action: str
    params: Mapping[str, Any]
    gm_rolls: Collection[str] = ()
    """Rolls that are the GM's to give even without real dice."""
    then: Callable[[], object] | None = None
    """Called once it is saved."""
    rolls: Mapping[str, list[int | None]] = MappingProxyType({})
    """The real dice given so far."""
    roll_the_rest: bool = False
    repeated: bool = False
    """Whether to offer not to ask again about what it shows players."""
