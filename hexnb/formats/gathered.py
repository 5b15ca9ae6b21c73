"""A world that is still being gathered from files."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from hexnb.errors import Problem, WorldError
from hexnb.grid import Grid
from hexnb.words import count, join
from hexnb.world import RawSheet

NumberedRow = tuple[int, Mapping[str, str]]
"""A row's number in its file, and its cells by column."""

SECOND_MAP = "This is a second map"


def refusal(source: str, message: str, row: int | None = None) -> WorldError:
    return WorldError.listing([Problem(source, row, message)])


def sheet_of(rows: Sequence[NumberedRow], source: str) -> RawSheet:
    sheet = RawSheet.of_rows([cells for _, cells in rows], source)
    return replace(sheet, row_numbers=[number for number, _ in rows])


def some(items: Iterable[str], most: int = 40) -> str:
    """`a, b and c`, cut short only where nobody would read on."""
    found = list(dict.fromkeys(items))
    return join(found if len(found) <= most else [*found[:most], f"{len(found) - most:,} more"])


@dataclass
class GatheredWorld:
    public: bool = False
    """Whether the GM has said that players may see the places on the map."""
    has_places: bool = False
    """Whether `public` had anything to decide."""
    sheets: dict[str, RawSheet] = field(default_factory=dict)
    carried: dict[str, RawSheet] = field(default_factory=dict)
    """The settings, terrains and tables of a procedure that travels with the world."""
    has_rules: bool = False
    """Whether the files hold rules, so that a table's `when`, `then` and `uses` are surely ours."""
    kept_own: frozenset[str] = frozenset()
    """The headers that the world being updated has as the GM's own, in its tables."""
    own_columns: list[tuple[str, str, list[str]]] = field(default_factory=list)
    """Each file's kind of sheet and unknown headers, which wait until the rules are known."""
    keys: list[RawSheet] = field(default_factory=list)
    """Hex keys, which wait until the map is known."""
    tables: list[RawSheet] = field(default_factory=list)
    """Roll tables from other formats, which wait until every table's name is known."""
    faulty: dict[str, list[Problem]] = field(default_factory=dict)
    """The roll tables that are left out, by name."""
    grid: Grid | None = None
    """That of the world being updated."""
    dotted_shift: tuple[int, int] = (0, 0)
    """What to add to a key's `03.04`, where the map's own program numbers hexes that way."""
    notices: list[str] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)

    def add(self, name: str, sheet: RawSheet) -> None:
        sheet, held = sheet.named(name), self.sheets.get(name)
        if held and sheet and name == "hexes":
            raise refusal(sheet.source, f"{SECOND_MAP}, after {held.source}. Give one.")
        if sheet or held is None:
            self.sheets[name] = held.followed_by(sheet) if held else sheet

    def note(self, source: str, message: str) -> None:
        self.notices.append(f"{source}: {message}")

    def note_all(self, source: str, message: str, items: Iterable[str]) -> None:
        """Say nothing of no items. They take the place of `…` in the message."""
        if listed := some(items):
            self.note(source, message.replace("…", listed, 1))

    def note_hidden(self, source: str, places: int) -> None:
        self.has_places |= bool(places)
        if places and not self.public:
            self.note(source, f"Hidden from players until found: {count(places, 'place')}.")

    def fault(self, source: str, row: int | None, message: str) -> None:
        self.problems.append(Problem(source, row, message))

    @contextmanager
    def going_on(self, sheet: str | None = None) -> Iterator[None]:
        """Keep a file's refusal for later, so that every file's problems are listed at once."""
        try:
            yield
        except WorldError as error:
            if not error.problems:
                raise
            self.problems += error.problems
            if sheet:
                self.sheets.setdefault(sheet, RawSheet({}, error.problems[0].source))
