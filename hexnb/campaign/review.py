"""What a re-read world would change, or has changed, in a campaign."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple, Self

import pandas as pd

from hexnb.campaign.row_differences import differences, in_words
from hexnb.commands.edits.updating import not_applied, only_at_the_start
from hexnb.markup import render
from hexnb.rules import State
from hexnb.words import brief, count, differing_words, join
from hexnb.world import World, rows_of
from hexnb.world.comparing import Written
from hexnb.world.merge import Clash, Key, Merge, title_of
from hexnb.world.procedure_sheets import over_procedure
from hexnb.world.raw import GROUPED_SHEETS, row_noun

SHOWN = 30
_MOST_LINES = 12


class ChangeLine(NamedTuple):
    sheet: str
    key: str
    what: str
    change: str
    column: str
    before: str
    after: str

    def __str__(self) -> str:
        if self.change != "changed":
            return f"{self.what} {self.change}"
        before, after = _contrasted(self.before, self.after)
        return f"{_at(self.what, self.column)}: {before} → {after}"


class ClashLine(NamedTuple):
    clash: str
    sheet: str
    key: str
    what: str
    column: str
    was: str
    console: str
    file: str
    why: str
    kept: str
    settled: bool
    firm: bool
    """The file's side can't be taken until what `why` names is dealt with."""

    @property
    def sides(self) -> dict[str, list[str]]:
        """A few short lines for the console's side, and for the file's."""
        texts = self.console, self.file
        if self.column and all(texts):
            texts = _contrasted(*texts)
        sides = {}
        for side, text in zip(("console", "file"), texts, strict=True):
            lines = [brief(line, 400) for line in text.splitlines() if line] or ["(nothing)"]
            more = len(lines) - _MOST_LINES
            sides[side] = lines[:_MOST_LINES] + [f"… and {more:,} more"] * (more > 0)
        return sides

    def __str__(self) -> str:
        """Both sides in full, as the log keeps them."""
        console, file = (
            "\n      ".join(text.splitlines()) or "(nothing)" for text in (self.console, self.file)
        )
        return (
            f"{_at(self.what, self.column)}. {self.why} The {self.kept}'s stands.\n"
            f"    Console: {console}\n    File: {file}"
        )


def _contrasted(one: str, other: str) -> tuple[str, str]:
    """Long texts are cut down to where they differ, which may be far from their start."""
    short = brief(one), brief(other)
    is_cut = any(text.endswith("…") for text in short)
    return differing_words(one, other) if one and other and is_cut else short


def _at(what: str, column: str) -> str:
    return f"{what}, {column}" if column else what


def _counted(lines: Iterable[ChangeLine]) -> str:
    sheets = Counter(sheet for sheet, _ in {line[:2]: 0 for line in lines})
    return join(
        count(size, row_noun(sheet), sheet if sheet == "supplies" else "")
        for sheet, size in sheets.items()
    )


@dataclass(frozen=True, repr=False)
class Review:
    """It is true if the file has anything new. It is for the GM, secrets and all."""

    changed: tuple[ChangeLine, ...]
    clashing: tuple[ClashLine, ...]
    not_applied: tuple[str, ...]
    """What the file says that is play by now, such as the party and its starting supplies."""
    catches_up: bool = False
    """Whether an update would record anything, if only that the file has the console's edits."""
    reveals: tuple[str, ...] = ()
    """What the update shows players that they haven't seen."""
    applied: bool = False
    notices: tuple[str, ...] = ()
    """What was left out or mended on reading the file."""

    @classmethod
    def of(cls, merged: Merge, world: World, state: State, reveals: tuple[str, ...] = ()) -> Self:
        return cls(
            tuple(_change_lines(world, merged.changes)),
            tuple(_clash_line(world, clash) for clash in merged.clashes),
            tuple(not_applied(world, state, merged.changes)),
            bool(merged.imported),
            reveals,
        )

    def __bool__(self) -> bool:
        return bool(self.changed or self.clashing or self.not_applied)

    @property
    def changes(self) -> pd.DataFrame:
        """A row for each record added or removed, and for each column changed."""
        return pd.DataFrame(list(self.changed), columns=ChangeLine._fields, dtype="str")

    @property
    def clashes(self) -> pd.DataFrame:
        """Both sides of each clash, by the id that `update_world(prefer={id: side})` takes."""
        frame = pd.DataFrame(list(self.clashing), columns=ClashLine._fields)
        flags = {"settled": "bool", "firm": "bool"}
        return frame.astype(dict.fromkeys(ClashLine._fields, "str") | flags).set_index("clash")

    @property
    def open_clashes(self) -> int:
        return sum(not clash.settled for clash in self.clashing)

    @property
    def heading(self) -> str:
        if not self:
            return "The file has nothing new."
        gone = _counted(line for line in self.changed if line.change == "removed")
        what = _counted(line for line in self.changed if line.change != "removed")
        sentences = []
        if what or not (gone or self.open_clashes):
            verb = "Updated" if self.applied else "The file would change"
            sentences.append(f"{verb} {what or 'nothing on the map'}.")
        if gone:
            verb = "Removed" if self.applied else "The update would remove"
            sentences.append(f"{verb} {gone}.")
        if self.open_clashes:
            sentences.append(f"{count(self.open_clashes, 'clash', 'clashes')} to settle.")
        return " ".join(sentences)

    def text(self, most_clashes: int | None = SHOWN) -> str:
        lines = [self.heading]
        for title, items, most in (
            ("Players now see" if self.applied else "Players would see", self.reveals, SHOWN),
            ("Changes", self.changed, SHOWN),
            ("Clashes", self.clashing, most_clashes),
            ("Not applied to play", self.not_applied, SHOWN),
            ("From reading the file", self.notices, SHOWN),
        ):
            shown = [f"  {item}" for item in items[:most]]
            more = [f"  … and {len(items) - len(shown):,} more"] * (len(items) > len(shown))
            lines += [f"{title}:", *shown, *more] if items else []
        return "\n".join(lines)

    def __repr__(self) -> str:
        how = '\nTo pick a side: update_world(world, prefer="file") or prefer="console".'
        return self.text() + (how if self.open_clashes else "")

    def _repr_html_(self) -> str:
        return render("campaign/review.html", review=self, shown=SHOWN)


def _setting_value(in_force: Written, own: Written) -> str:
    value = in_force[0].get("value", "") if in_force else ""
    return value if own else f"{value} (default)".lstrip()


def _change_lines(world: World, changes: Mapping[Key, Written]) -> Iterator[ChangeLine]:
    """As play will change: a world's new row may alter or remove one of the procedure's."""
    for (sheet, key), written in changes.items():
        if only_at_the_start(world, sheet, key):
            continue
        own = rows_of(world, sheet, key), written
        before, after = (over_procedure(world.procedure, sheet, key, rows) for rows in own)
        where = sheet, key, title_of(sheet, key, before or after)
        if sheet == "settings":
            values = map(_setting_value, (before, after), own)
            yield ChangeLine(*where, "changed", "", *values)
        elif not (before and after):
            sides = in_words(sheet, before), in_words(sheet, after)
            yield ChangeLine(*where, "added" if after else "removed", "", *sides)
        elif sheet in GROUPED_SHEETS:
            found = list(differences(sheet, before, after))
            yield from (ChangeLine(*where, "changed", *each) for each in found)
            if not found:  # It reads as the procedure's does, but a world's own table comes first.
                yield ChangeLine(*where, "added" if written else "removed", "", "", "")
        else:
            for column in before[0] | after[0]:
                if (was := before[0].get(column, "")) != (now := after[0].get(column, "")):
                    yield ChangeLine(*where, "changed", column, was, now)


def _clash_line(world: World, clash: Clash) -> ClashLine:
    """Each side as it would play. Of a table or a calendar, only where the two differ."""
    sheet, key, column = clash[:3]
    own = clash.was, clash.console, clash.file
    in_force = [over_procedure(world.procedure, sheet, key, rows) for rows in own]
    was, console, file = (
        (rows or ({},))[0].get(column, "") if column else in_words(sheet, rows) for rows in in_force
    )
    if sheet in GROUPED_SHEETS and console and file:
        found = list(differences(sheet, *in_force[1:]))
        console = "\n".join(f"{place}: {text or '(blank)'}" for place, text, _ in found) or console
        file = "\n".join(f"{place}: {text or '(blank)'}" for place, _, text in found) or file
    what = title_of(sheet, key, clash.console or clash.file)
    kept, settled = clash.picked or "console", clash.picked is not None
    return ClashLine(
        clash.id, sheet, key, what, column, was, console, file, clash.why, kept, settled, clash.firm
    )
