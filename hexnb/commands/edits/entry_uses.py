"""Keeps the count of a limited table entry's uses when the entry is reworded."""

from collections.abc import Iterator, Sequence

from hexnb.commands.edits.keys_in_play import keys_in_play
from hexnb.rules.engine.scope import entry_key
from hexnb.rules.turn import Turn
from hexnb.words import count, fold
from hexnb.world import Change, World, rows_of
from hexnb.world.matching import rewordings
from hexnb.world.records import COUNTED_AS, WrittenTable


def keep_uses(turn: Turn, before: World, changes: Sequence[Change]) -> None:
    """Uses are counted under an entry's words, so a reworded row notes the words that it had."""
    for key in dict.fromkeys(change.key for change in changes if change.sheet == "tables"):
        old, new = before.written_table(key), turn.world.own.tables.get(key)
        if not (old and new and (former := dict(_former_words(turn, old, new)))):
            continue
        rows, lines = rows_of(turn.world, "tables", key), {}
        for row in rows:
            if "uses" in row and (words := former.get(fold(row["result"]))):
                row[COUNTED_AS] = words
                times = count(turn.state.used.get(entry_key(key, words), 0), "use")
                lines[words] = f"“{row['result']}” keeps the {times} of “{words}”."
        advice = "If it is a new one, raise its uses."
        turn.edit([Change("tables", key, rows)], " ".join([*lines.values(), advice]))


def _former_words(turn: Turn, old: WrittenTable, new: WrittenTable) -> Iterator[tuple[str, str]]:
    """The folded words of each entry that has lost its count, with those that it is kept under."""
    was, now = (
        {fold(row.result): row.counted_as for row in table.rows if row.uses} for table in (old, new)
    )
    kept = set(map(fold, now.values()))
    for words, reworded in rewordings(was, now).items():
        counted = entry_key(old.key, was[words]) in keys_in_play(turn.history, "tables")
        if counted and fold(was[words]) not in kept:
            yield reworded, was[words]
