"""A sheet's records as a persistent map, so that an edit's cost doesn't grow with the sheet."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Generic, Protocol, Self, TypeVar

from hexnb.persistent import Map, Set
from hexnb.words import fold


def name_key(name: str) -> str:
    """The index key by which `Rows.named` finds a record."""
    return f"name:{fold(name)}"


class Keyed(Protocol):
    @property
    def key(self) -> str: ...

    def index_keys(self) -> Iterable[str]: ...


R = TypeVar("R", bound=Keyed)


@dataclass(frozen=True, eq=False)
class Rows(Generic[R]):
    """Records by key, in the sheet's order."""

    _records: Map[str, tuple[int, R]] = field(default_factory=Map)
    _index: Map[str, tuple[str, ...]] = field(default_factory=Map)
    _added: int = 0
    _unedited: Self | None = None
    _edited: Set[str] = field(default_factory=Set)

    @classmethod
    def of(cls, records: Iterable[R]) -> Self:
        numbered = {record.key: (n, record) for n, record in enumerate(records)}
        index = defaultdict(list)
        for key, (_, record) in numbered.items():
            for index_key in set(record.index_keys()):
                index[index_key].append(key)
        by_index_key = Map({index_key: tuple(keys) for index_key, keys in index.items()})
        added = max((n + 1 for n, _ in numbered.values()), default=0)
        return cls(Map(numbered), by_index_key, added)

    @cached_property
    def _ordered(self) -> list[R]:
        return [record for _, record in sorted(self._records.values(), key=lambda pair: pair[0])]

    def __iter__(self) -> Iterator[R]:
        return iter(self._ordered)

    def __len__(self) -> int:
        return len(self._records)

    def __contains__(self, key: object) -> bool:
        return key in self._records

    def __getitem__(self, key: str) -> R:
        return self._records[key][1]

    def get(self, key: str) -> R | None:
        found = self._records.get(key)
        return found[1] if found else None

    @property
    def as_read(self) -> Self:
        """The sheet before any edit. An index of it lasts, and only `edited` needs a new one."""
        return self if self._unedited is None else self._unedited

    @property
    def edited(self) -> list[R]:
        """The records that have been added or changed since."""
        return [self[key] for key in sorted(self._edited) if key in self]

    def under(self, index_key: str) -> list[R]:
        """The records that have this among their `index_keys`, in the sheet's order."""
        return [self[key] for key in self._index.get(index_key, ())]

    def named(self, name: str) -> list[R]:
        return self.under(name_key(name))

    def replacing(self, key: str, record: R | None) -> Self:
        """With a record put in place of `key`, or added at the end. None removes it."""
        records, index = self._records, self._index
        number, old = records.get(key) or (self._added, None)
        if old is not None:
            records = records.remove(key)
            for index_key in set(old.index_keys()):
                index = index.insert(index_key, tuple(k for k in index[index_key] if k != key))
        if record is not None:
            records = records.insert(record.key, (number, record))
            for index_key in set(record.index_keys()):
                keys = sorted((*index.get(index_key, ()), record.key), key=lambda k: records[k][0])
                index = index.insert(index_key, tuple(keys))
        edited = self._edited if record is None else self._edited.insert(record.key)
        return type(self)(records, index, self._added + 1, self.as_read, edited)
