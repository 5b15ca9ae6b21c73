"""`dataclasses.replace`, made quick for the state, which each event of a watch copies."""

import dataclasses
from typing import TYPE_CHECKING

__all__ = ["replace"]

if TYPE_CHECKING:
    from dataclasses import replace
else:

    def replace(record, /, **changes):
        """A record with a `__dict__` is copied in one call, without running its `__init__`."""
        fields = getattr(record, "__dict__", None)
        # Any other length means a wrong name, or a cached value that mustn't be copied.
        if fields is None or len(fields := fields | changes) != len(record.__dataclass_fields__):
            return dataclasses.replace(record, **changes)
        copy = object.__new__(type(record))
        object.__setattr__(copy, "__dict__", fields)
        return copy
