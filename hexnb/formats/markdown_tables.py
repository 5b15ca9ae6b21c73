"""The roll tables in a Markdown file, and its keys that are laid out as tables."""

import itertools
import re
from collections.abc import Callable, Iterator
from dataclasses import replace

from markdown_it.tree import SyntaxTreeNode

from hexnb.formats.gathered import GatheredWorld
from hexnb.formats.headers import sheet_headed
from hexnb.formats.keys import as_key
from hexnb.formats.markdown_nodes import (
    PROSE,
    Section,
    caption,
    grid_in,
    line_span,
    marked_text,
    plain_text,
)
from hexnb.formats.markdown_text import marked_entry
from hexnb.formats.pages import RawPage
from hexnb.formats.rolltables import (
    RollTable,
    add_tables,
    dice_in,
    name_apart,
    spans_of,
    tables_in,
    without_dice,
)

_ROLL_LINE = re.compile(r"(?:[-*+] +)?\**(\d{1,3}(?: ?[-–] ?\d{1,3})?)[.:)*]*\s+(?:[-–—] )?(.+)")
_BLOCK_LINK = re.compile(r"(?:dice: ?)?\[\[([^\[\]#]{0,200})#?\^([\w-]+)\]\]")
_DIE_SIZES = {4, 6, 8, 10, 12, 20, 100}


class MarkdownTables:
    def __init__(
        self,
        source: str,
        title: str,
        gathered: GatheredWorld,
        relink: Callable[[str], str],
        *,
        keyed: bool,
    ) -> None:
        self.source, self.title, self.gathered, self.keyed = source, title, gathered, keyed
        self.found: list[RollTable] = []
        self.doubtful: list[RollTable] = []
        self.others: list[str] = []
        self.by_id: dict[str, RollTable] = {}
        self.relink = relink
        self.marked: dict[str, str] = {}
        """Each cell's Markdown, by its plain words, in which rolls and headers are looked for."""

    def read(self, section: Section) -> None:
        blocks = list(_tables_and_lists(section))
        for lead, node in blocks:
            cells = [cell for cell in node.walk() if cell.type in {"td", "list_item"}]
            self.marked |= {plain_text(cell): self.relink(marked_text(cell)) for cell in cells}
            title = lead if lead and (len(blocks) > 1 or not section.title) else section.title
            alone = title == lead != "" or (len(blocks) == 1 and bool(title))
            if node.type == "table":
                self._table(grid_in(node), title or self.title, alone=alone)
            else:
                self._list(node, title or self.title, dice_in(f"{lead} {section.title}"))

    def typed(self, block: SyntaxTreeNode, section: Section, lines: list[str]) -> bool:
        """Take plain lines such as `1-2 Wolves`, under any caption, if their rolls run on."""
        span = range(*line_span(block)) if block.type in PROSE else ()
        written = [(n + 1, lines[n].strip()) for n in span if lines[n].strip()]
        captioned = bool(written) and not _ROLL_LINE.match(written[0][1])
        title = written.pop(0)[1].strip("*: ") if captioned else section.title
        rows = [(n, found.groups()) for n, line in written if (found := _ROLL_LINE.match(line))]
        spans = [span for _, (roll, _) in rows for span in spans_of(roll)]
        if not 1 < len(written) == len(spans) or spans[0][0] > 11:
            return False
        if any(low - high not in {0, 1} for (_, high), (low, _) in itertools.pairwise(spans)):
            return False
        header = [dice_in(f"{title} {section.title}") or "roll", ""]
        name = without_dice(title) or section.title or self.title
        self.found += tables_in([(rows[0][0], header), *rows], name)
        return True

    def _table(self, grid: list[tuple[int, list[str]]], title: str, *, alone: bool) -> None:
        # Obsidian names a table on the line below it, which Markdown takes for one more row.
        block_id = grid.pop()[1][0][1:] if len(grid) > 1 and grid[-1][1][0][:1] == "^" else ""
        (line, header), *rows = grid
        if tables := tables_in(grid, title, alone=alone):
            self.found += tables
            self.by_id[block_id] = tables[0]
        elif self.keyed and sheet_headed(header) == "key":
            page = RawPage.of(title, self.source, [header, [], *(cells for _, cells in rows)], line)
            key = as_key(page.sheet(self.gathered, "hexes"))
            texts = {
                column: [self.marked.get(cell, cell) for cell in cells]
                for column, cells in key.columns.items()
                if re.fullmatch(r"notes|read_aloud|key(?: \d+)?", column)
            }
            self.gathered.keys.append(replace(key, columns={**key.columns, **texts}))
        else:
            self.others.append(f"“{title}” (line {line})")

    def _list(self, node: SyntaxTreeNode, title: str, dice: str) -> None:
        """A numbered list may as well be a procedure's steps, unless it fits a die."""
        items = node.children
        written = [int(item.info) for item in items]
        rolls = written if written == sorted(set(written)) else range(1, len(items) + 1)
        rows = [
            (line_span(item)[0] + 1, [str(roll), plain_text(item)])
            for roll, item in zip(rolls, items, strict=True)
        ]
        tables = tables_in([(rows[0][0], [dice or "roll", ""]), *rows], title)
        (self.found if dice or len(items) in _DIE_SIZES else self.doubtful).extend(tables)

    def finish(self) -> None:
        if self.found or self.keyed:
            self.others += (f"the list “{t.name}” (line {t.rows[0][0]})" for t in self.doubtful)
        else:
            self.found = self.doubtful
        name_apart(self.found, self.gathered, self.title)
        for table in self.found:
            for _, cells in table.rows:
                plain, marked = cells["result"], self.marked.get(cells["result"], cells["result"])
                cells["result"] = marked_entry(self._with_calls(plain), self._with_calls(marked))
        add_tables(self.found, self.source, self.gathered)
        self.gathered.note_all(self.source, "Left out, as no roll table: ….", self.others)

    def _with_calls(self, text: str) -> str:
        """Obsidian's dice roller writes `dice: 2d6` and `dice: [[Note^table]]`, as code."""
        text = _BLOCK_LINK.sub(self._call, re.sub(r"`(dice:[^`]*)`", r"\1", text))
        return re.sub(r"\bdice: ?(?=\d*d[\d%])", "", text)

    def _call(self, link: re.Match[str]) -> str:
        return f"[{self.by_id[link[2]].name}]" if link[2] in self.by_id else link[0]


def _tables_and_lists(section: Section) -> Iterator[tuple[str, SyntaxTreeNode]]:
    """Each with its caption, if the paragraph before it is all bold or names a die."""
    lead = ""
    for node in (inner for block in section.blocks for inner in _unquoted(block)):
        if node.type in {"table", "ordered_list"}:
            yield lead, node
        lead = caption(node)


def _unquoted(block: SyntaxTreeNode) -> list[SyntaxTreeNode]:
    return block.children if block.type == "blockquote" else [block]
