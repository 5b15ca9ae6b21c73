"""How a draft differs from its original, in a designer's terms: values in force, and chances."""

from collections import defaultdict
from collections.abc import Iterator

from hexnb.campaign.review import ChangeLine, Review
from hexnb.campaign.tunable_rows import KEYS, row_chances, rows_in_force, table_rows
from hexnb.experiments.rule_rows import rule_rows, sentence_for
from hexnb.rules import State
from hexnb.words import brief, differing_words
from hexnb.world import World, rows_of
from hexnb.world.comparing import changes_between
from hexnb.world.merge import Merge, title_of
from hexnb.world.procedure import RULE_SHEETS


def _entries(world: World, name: str) -> dict[tuple[str, str], dict[str, str]]:
    """A table's chance and other columns, by result and variant."""
    chances: dict[tuple[str, str], float] = defaultdict(float)
    entries = {}
    written = row_chances(world, name)
    for row, chance in zip(table_rows(world, name), written, strict=True):
        entry = row["result"], row["when"]
        chances[entry] += chance
        entries[entry] = row | {"": f"{chances[entry]:.1%}"}
    return entries


def _table(before: World, after: World, key: str) -> Iterator[tuple[str, str, str]]:
    """Entries added or removed come first, since they shift the chances of all the rest."""
    old, new = _entries(before, key), _entries(after, key)
    gone = {(old[each]["roll"], each[1]): each for each in old if each not in new}
    for entry in [each for each in new if each not in old and new[each]["roll"]]:
        # Other words for the same roll are one change, which may be far into the text.
        if reworded := gone.pop((new[entry]["roll"], entry[1]), None):
            old[entry] = old.pop(reworded)
    for entry in sorted(old | new, key=lambda entry: entry in old and entry in new):
        was, now, name = old.get(entry), new.get(entry), f"“{brief(entry[0], 40)}”"
        name += f" (when {entry[1]})" if entry[1] else ""
        if not (was and now):
            yield name, was[""] if was else "not there", now[""] if now else "gone"
            continue
        if was["result"] != now["result"]:
            place = f"roll {now['roll']}" + (f" (when {entry[1]})" if entry[1] else "")
            yield place, *differing_words(was["result"], now["result"])
        for column in sorted((was | now).keys() - {"table", "roll", "dice", "result"}):
            if was.get(column, "") != now.get(column, ""):
                yield f"{name} {column}".strip(), was.get(column, ""), now.get(column, "")


def _setting_text(world: World, key: str, in_force: dict[str, str]) -> str:
    """A setting of another procedure isn't in force, so only a value that is written is known."""
    written = world.own.settings.get(key)
    return in_force.get("value", written.value if written else "not set")


def _rule_lines(before: World, after: World, sheet: str, key: str) -> Iterator[ChangeLine]:
    """A rule that is added has its sentence as `after`."""
    was, now = (rule_rows(world.ruleset, sheet).get(key) for world in (before, after))
    place = sheet, key, title_of(sheet, key, ())
    if was and now:
        for column in was | now:
            if was.get(column, "") != now.get(column, ""):
                yield ChangeLine(
                    *place, "changed", column, was.get(column, ""), now.get(column, "")
                )
    elif was or now:
        told = sentence_for(after.ruleset, key) if now and sheet == "rules" else ""
        yield ChangeLine(*place, "added" if now else "removed", "", "", told)


def change_lines(before: World, after: World, state: State) -> list[ChangeLine]:
    lines: list[ChangeLine] = []
    others, in_force = {}, {}
    for change in changes_between(before, after):
        sheet, key, cells = change.sheet, change.key, []
        if sheet in RULE_SHEETS:
            lines += _rule_lines(before, after, sheet, key)
            continue
        if sheet == "tables" and before.written_table(key) and after.written_table(key):
            cells = list(_table(before, after, key))
        elif sheet in KEYS:
            if sheet not in in_force:
                in_force[sheet] = rows_in_force(before, sheet), rows_in_force(after, sheet)
            was, now = (rows.get(key, {}) for rows in in_force[sheet])
            if sheet == "settings":
                cells = [("", _setting_text(before, key, was), _setting_text(after, key, now))]
            elif was and now:
                cells = [(c, was.get(c, ""), now[c]) for c in now if was.get(c, "") != now[c]]
        title = title_of(sheet, key, change.rows or rows_of(before, sheet, key))
        lines += (ChangeLine(sheet, key, title, "changed", *cell) for cell in cells)
        if not cells and sheet == "party":
            lines.append(ChangeLine(sheet, key, title, "edited", "", "", ""))
        elif not cells:
            others[sheet, key] = change.rows
    return [*lines, *Review.of(Merge(others), before, state).changed]
