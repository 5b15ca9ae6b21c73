"""A three-way merge, by column, of the last import, the console's edits and a re-read world."""

from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeAlias

from hexnb.dice import calls
from hexnb.errors import WorldError
from hexnb.grid import Grid
from hexnb.words import fold, join
from hexnb.world.checks import Checker, faults
from hexnb.world.comparing import LastImport, Row, Written
from hexnb.world.edits import Change, replay, rows_of
from hexnb.world.incoming import ORDER, incoming
from hexnb.world.matching import course
from hexnb.world.procedure_sheets import over_procedure
from hexnb.world.raw import GROUPED_SHEETS, row_noun
from hexnb.world.settings import GRID_SETTINGS
from hexnb.world.world import World

Side: TypeAlias = Literal["console", "file"]
Key: TypeAlias = tuple[str, str]
"""A sheet, and a key in it."""
_REPLACED_WHOLE = ("choices", "actions", "rules")
"""In these, no row leaves the procedure's in force, and a row with only a name removes it."""


class Need(NamedTuple):
    """Why play still needs a record. If `firm`, it stays whichever side the GM picks."""

    why: str
    firm: bool = False


class Clash(NamedTuple):
    """Where the file's change can't simply be taken. A blank `column` means the whole record."""

    sheet: str
    key: str
    column: str
    was: Written
    console: Written
    file: Written
    why: str
    firm: bool = False
    picked: Side | None = None
    """Until a side is picked the console's stands, and the next update asks again."""

    @property
    def id(self) -> str:
        return f"{self.sheet} {self.key} {self.column}".strip()


@dataclass
class Merge:
    changes: dict[Key, Written] = field(default_factory=dict)
    """What to do to the campaign's world."""
    imported: dict[Key, Written] = field(default_factory=dict)
    """What to do to the last import, to make the base of the next merge."""
    clashes: list[Clash] = field(default_factory=list)
    origin: str = ""
    """The export on which the last import stands, if any."""


def as_changes(records: Mapping[Key, Written]) -> list[Change]:
    return [Change(sheet, key, rows) for (sheet, key), rows in records.items()]


def merge(
    last: LastImport,
    ours: World,
    theirs: World,
    pick: Callable[[str], Side | None] = lambda _: None,
    needed: Callable[[str, str], Need | None] = lambda _, __: None,
    in_play: Collection[Key] = (),
) -> Merge:
    """`pick` gives the GM's side for a clash's id. `needed` says if play stands on a record.

    A record `in_play` is never matched by a guess, and its id is never given to a new one.
    """
    _check_grid(ours, theirs)
    merging = _Merging(last, ours, pick)
    files = incoming(last, ours, theirs, in_play)
    for (sheet, key), rows in files.items():
        need = _sharing(ours, sheet, key, rows) if rows else needed(sheet, key)
        merging.record(sheet, key, rows, need)
    edited = [(sheet, key) for sheet in ORDER for key in last.differing(ours, sheet)]
    done = merging.result
    # The file is sound by itself, so only an edit or a clash can make the merge unsound.
    if (
        done.clashes
        or theirs.partial
        or any(rows_of(ours, *key) != last.rows(*key) for key in edited)
    ):
        while unsound := dict(_unsound(ours, done.changes, [*edited, *files])):
            for record, why in unsound.items():
                merging.hold_back(record, files[record], why)
    return done


def _sharing(ours: World, sheet: str, key: str, rows: Written) -> Need | None:
    """No file shows players a picture until the GM has picked its side."""
    if (sheet, key) == ("pictures", "players") and rows != rows_of(ours, sheet, key):
        return Need("The file would show players this picture, in the hexes that they have seen.")
    return None


def _check_grid(ours: World, theirs: World) -> None:
    other = [
        f"{name} {new or theirs.grid.numbers.pattern} "
        f"(the campaign has {old or ours.grid.numbers.pattern})"
        for name in GRID_SETTINGS
        if (new := getattr(theirs.config, name)) != (old := getattr(ours.config, name))
    ]
    if other:
        raise WorldError(
            f"That world is on another grid, with {join(other)}, so its hex numbers mean other "
            "places. If it is only a key, give its map too. Otherwise give its settings the "
            "campaign's values, or begin a new campaign with it."
        )


class _Merging:
    def __init__(self, last: LastImport, ours: World, pick: Callable[[str], Side | None]) -> None:
        self.last, self.ours, self.pick = last, ours, pick
        self.result = Merge(origin=last.origin)

    def record(self, sheet: str, key: str, file: Written, need: Need | None) -> None:
        was, console = self.last.rows(sheet, key), rows_of(self.ours, sheet, key)
        whole = Clash(sheet, key, "", was, console, file, "")
        merged, base = file, file
        if console == file or (console == was and not need):
            pass
        elif sheet in _REPLACED_WHOLE:
            merged, base = self._as_in_force(whole)
        elif console and file and sheet not in {*GROUPED_SHEETS, "pictures"}:
            merged, base = self._by_column(whole)
        else:
            merged, base = self._pick_whole(whole, need or Need(_why(console, file)))
        if merged != console:
            self.result.changes[sheet, key] = merged
        if base != was:
            self.result.imported[sheet, key] = base

    def _pick_whole(self, whole: Clash, need: Need) -> tuple[Written, Written]:
        """The merged rows, and the base of the next merge."""
        side = self._clash(whole._replace(why=need.why, firm=need.firm))
        return whole.file if side == "file" else whole.console, whole.file if side else whole.was

    def _as_in_force(self, whole: Clash) -> tuple[Written, Written]:
        """Merges the rows as they play. Where that comes to one side, it gives that side's rows."""
        written = whole.console, whole.file, whole.was
        in_force = [over_procedure(self.ours.procedure, *whole[:2], rows) for rows in written]
        console, file, was = in_force
        if file in (console, was):
            return whole.console, whole.file
        if console == was:
            return whole.file, whole.file
        if not (console and file):
            return self._pick_whole(whole, Need(_why(console, file)))
        merged, base = self._by_column(whole._replace(was=was, console=console, file=file))
        if merged in in_force:
            merged = written[in_force.index(merged)]
        return merged, whole.file if base == file else base

    def _by_column(self, whole: Clash) -> tuple[Written, Written]:
        was, console, file = (whole.was or ({},))[0], whole.console[0], whole.file[0]
        merged, base = dict(console), dict(file)
        for column in was | file:
            old, ours, theirs = (row.get(column, "") for row in (was, console, file))
            if theirs in {old, ours}:
                continue
            side: Side | None = "file"
            if ours != old:
                side = self._clash(whole._replace(column=column, why="Changed in both."))
            merged[column] = theirs if side == "file" else ours
            base[column] = theirs if side else old
        return (_filled(merged, console),), (_filled(base, file),)

    def _clash(self, clash: Clash) -> Side | None:
        side = self.pick(clash.id)
        side = None if clash.firm and side == "file" else side
        self.result.clashes.append(clash._replace(picked=side))
        return side

    def hold_back(self, key: Key, file: Written, why: str) -> None:
        """Leave a record as the console has it, since the file's would break another."""
        result = self.result
        del result.changes[key]
        result.imported.pop(key, None)
        result.clashes[:] = [clash for clash in result.clashes if clash[:2] != key]
        was, console = self.last.rows(*key), rows_of(self.ours, *key)
        if self._clash(Clash(*key, "", was, console, file, why, firm=True)):
            result.imported[key] = file


def _filled(row: Row, source: Row) -> Row:
    """As `rows_of` gives it: without blanks, but for any that it keeps on purpose."""
    return {column: text for column, text in row.items() if text or source.get(column) == ""}


def _why(console: Written, file: Written) -> str:
    if not console:
        return "Removed in the console, but changed in the file."
    return "Changed in both." if file else "Changed in the console, but gone from the file."


def title_of(sheet: str, key: str, rows: Written) -> str:
    """What a GM calls a record."""
    row = rows[0] if rows else {}
    if sheet == "hexes":
        return f"Hex {key}"
    if sheet == "calendar":
        return "The calendar"
    if sheet == "pictures":
        return "The map's picture" if key == "gm" else "The players' picture"
    if sheet == "barriers" and "hexes" in row:
        return f"{row.get('kind', 'barrier').capitalize()} between {join(course(row))}"
    name = row.get("name") or row.get("table") or row.get("text") or key
    name = name if len(name) <= 50 else f"{name[:49]}…"
    kind = row.get("kind", "path") if sheet == "paths" else row_noun(sheet)
    where = f" ({row['hex']})" if sheet == "features" and "hex" in row else ""
    return f"{'Party member' if sheet == 'party' else kind.capitalize()} “{name}”{where}"


def _unsound(
    ours: World, changes: Mapping[Key, Written], doubtful: list[Key]
) -> Iterator[tuple[Key, str]]:
    """The changes that leave a record faulty, each with the reason."""
    merged = replay(ours, as_changes(changes))
    check = Checker(merged)
    for sheet, key in dict.fromkeys(doubtful):
        record = merged.record(sheet, key)
        if record and (fault := next(faults(record, check), None)):
            rows = rows_of(merged, sheet, key)
            gone = [need for need in _stands_on(rows, merged.grid) if changes.get(need) == ()]
            for need in gone:
                yield need, f"Gone from the file, but {title_of(sheet, key, rows)} needs it."
            if not gone and (sheet, key) in changes:
                yield (sheet, key), f"It doesn't fit the console's edits. {fault}"


def _stands_on(rows: Written, grid: Grid) -> Iterator[Key]:
    for row in rows:
        for column in ("hex", "hexes", "route", "centre", "value"):
            yield from (("hexes", label) for label in grid.numbers.split(row.get(column, "")))
        tables = (row.get("table", ""), row.get("value", ""), *calls(row.get("result", "")))
        yield from (("tables", fold(name)) for name in tables)
        yield "regions", fold(row.get("region", ""))
        yield from ((sheet, row.get("unlocked_by", "")) for sheet in ("features", "rumors"))
