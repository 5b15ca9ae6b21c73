"""Markdown notes, which may hold a Text Mapper map, a heading for each hex, and roll tables."""

import itertools
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from hexnb.formats.gathered import GatheredWorld, Row, sheet_of
from hexnb.formats.headers import sheet_headed
from hexnb.formats.key_headings import Headings, could_be_a_roll, headings_for, label_in
from hexnb.formats.keys import as_key
from hexnb.formats.pages import Page
from hexnb.formats.rolltables import (
    RollTable,
    add_tables,
    dice_in,
    name_apart,
    spans_of,
    tables_in,
    without_dice,
)
from hexnb.formats.sources import MAX_PROSE, too_big
from hexnb.formats.textmapper import read_text_mapper
from hexnb.world import stock

_FRONT_MATTER = re.compile(r"\A---\n.*?\n---(?=\n)", re.DOTALL)
_ROLL_LINE = re.compile(r"(?:[-*+] +)?\**(\d{1,3}(?: ?[-–] ?\d{1,3})?)[.:)*]*\s+(?:[-–—] )?(.+)")
# A key is shown as plain text, where these would be clutter.
_MARKS = re.compile(
    r"^#{1,6} +|(?<![\w*])(?P<mark>\*{1,3}|_{1,2})(?P<words>[^\s*_][^*_\n]*)(?<! )(?P=mark)(?!\w)",
    re.MULTILINE,
)
_TERRAIN_LINE = re.compile(
    r"^[-*_ ]{0,4}terrain[*_]{0,2}:[*_ ]*([^\n*_.]+)[*_.]*$", re.IGNORECASE | re.MULTILINE
)
_BLOCK_LINK = re.compile(r"(?:dice: ?)?\[\[([^\[\]#]{0,200})#?\^([\w-]+)\]\]")
_PROSE = {"paragraph", "bullet_list"}
_DIE_SIZES = {4, 6, 8, 10, 12, 20, 100}


@cache
def _parser() -> MarkdownIt:
    # Without text_join an escaped `\[` can still be told from a table's call.
    return MarkdownIt("js-default", {"maxNesting": 20}).disable("text_join")


def _text(node: SyntaxTreeNode) -> str:
    """A node's words, without emphasis or links."""
    parts = []
    for inner in node.walk():
        if inner.type in {"text", "text_special", "code_inline"}:
            parts.append(inner.markup if inner.markup == "\\[" else inner.content)
        elif inner.type in {"softbreak", "hardbreak", "paragraph"}:
            parts.append(" ")
    return " ".join(re.sub(r"<br ?/?>", " ", "".join(parts)).split())


@dataclass
class _Section:
    title: str
    level: int
    line: int
    blocks: list[SyntaxTreeNode] = field(default_factory=list)
    hex: re.Match[str] | None = None


def _lines(node: SyntaxTreeNode) -> tuple[int, int]:
    return node.map or (0, 0)


def _sections(root: SyntaxTreeNode, headings: Headings | None) -> list[_Section]:
    """A hex's section takes in the lesser headings under it."""
    sections = [_Section("", 0, 0)]
    for node in root.children:
        if node.type == "heading":
            title, level, last = _text(node)[:300], int(node.tag[1]), sections[-1]
            hex = headings.hex_in(title) if headings else None
            if hex or not last.hex or level <= last.level:
                sections.append(_Section(title, level, _lines(node)[0] + 1, hex=hex))
                continue
        sections[-1].blocks.append(node)
    return sections


def _is_map(node: SyntaxTreeNode) -> bool:
    return node.type == "fence" and node.info.strip().lower() in {"text-mapper", "textmapper"}


def _key_under(section: _Section, lines: list[str]) -> str:
    blocks = ("\n".join(lines[slice(*_lines(b))]) for b in section.blocks if not _is_map(b))
    return "\n\n".join(block.strip() for block in blocks if block.strip() not in {"---", "***"})


def _entries(section: _Section, lines: list[str], headings: Headings) -> list[Row]:
    """A key without headings, whose lines begin like `0507 A tower.` or `**0507 Tower.** Old.`"""
    found: list[tuple[int, re.Match[str], list[str]]] = []
    for block in (block for block in section.blocks if block.type in _PROSE):
        for n in range(*_lines(block)):
            if entry := headings.entry_in(lines[n]):
                found.append((n + 1, entry[0], [entry[1]]))
            elif found:
                found[-1][2].append(lines[n])
        if found:
            found[-1][2].append("")
    return [_entry_row(line, hex, text, headings) for line, hex, text in found]


def _is_keyed(block: SyntaxTreeNode, lines: list[str], headings: Headings) -> bool:
    """Whether lines that begin `1-1` and `1-2` are hexes, and not the rolls of a table."""
    entries = filter(None, map(headings.entry_in, lines[slice(*_lines(block))]))
    return any(not could_be_a_roll(label_in(hex)) for hex, _ in entries)


def _entry_row(line: int, hex: re.Match[str], lines: list[str], headings: Headings) -> Row:
    """A first line that is only a title, with text below it, is a heading."""
    title, below = lines[0].strip(), "\n".join(lines[1:]).strip()
    words = re.findall(r"\b[^\W\d]{4,}", title)
    titled = words and all(word[0].isupper() for word in words) and not re.search("[.!?,;]", title)
    if titled and below and not hex["after"] and (heading := headings.hex_in(f"{hex[0]} {title}")):
        return _hex_row(line, heading, below)
    return _hex_row(line, hex, "\n".join(lines).strip())


def _hex_row(line: int, hex: re.Match[str], key: str) -> Row:
    """`## 0507 The Eyrie (mountains)` gives a hex, a name and a terrain."""
    name, terrain = (hex["after"] or hex["before"] or "").strip(" .,:|–—-"), ""
    for part in re.split(r"[():|–—]| - ", name):
        if stock.terrain_called(part):
            pattern = rf"^{re.escape(part)}|\(?{re.escape(part)}\)?$"
            name, terrain = re.sub(pattern, "", name, count=1).strip(" :|–—-"), part.strip()
            break
    if stated := _TERRAIN_LINE.search(key):
        terrain, key = stated[1], key[: stated.start()] + key[stated.end() :].lstrip("\n")
    key = _MARKS.sub(lambda found: found["words"] or "", key)
    opening = re.split(r"[.:;\n]", key[:40])[0].strip()
    # `Village.` more likely says what stands in a hex than what its ground is.
    if not terrain and stock.terrain_called(opening) not in {None, "city"}:
        terrain = opening
    return line, {"hex": label_in(hex), "terrain": terrain, "name": name, "key": key}


def _grid(table: SyntaxTreeNode) -> list[tuple[int, list[str]]]:
    rows = (node for node in table.walk() if node.type == "tr")
    return [(_lines(row)[0] + 1, list(map(_text, row.children))) for row in rows]


class _Tables:
    def __init__(self, source: str, title: str, gathered: GatheredWorld, *, keyed: bool) -> None:
        self.source, self.title, self.gathered, self.keyed = source, title, gathered, keyed
        self.found: list[RollTable] = []
        self.doubtful: list[RollTable] = []
        self.others: list[str] = []
        self.by_id: dict[str, RollTable] = {}

    def read(self, section: _Section) -> None:
        blocks = list(_tables_and_lists(section))
        for lead, node in blocks:
            title = lead if lead and (len(blocks) > 1 or not section.title) else section.title
            alone = title == lead != "" or (len(blocks) == 1 and bool(title))
            if node.type == "table":
                self._table(_grid(node), title or self.title, alone=alone)
            else:
                self._list(node, title or self.title, dice_in(f"{lead} {section.title}"))

    def typed(self, block: SyntaxTreeNode, section: _Section, lines: list[str]) -> bool:
        """Take plain lines such as `1-2 Wolves`, under any caption, if their rolls run on."""
        span = range(*_lines(block)) if block.type in _PROSE else ()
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
            page = Page.of(title, self.source, [header, [], *(cells for _, cells in rows)], line)
            self.gathered.keys.append(as_key(page.sheet(self.gathered, "hexes")))
        else:
            self.others.append(f"“{title}” (line {line})")

    def _list(self, node: SyntaxTreeNode, title: str, dice: str) -> None:
        """A numbered list may as well be a procedure's steps, unless it fits a die."""
        items = node.children
        written = [int(item.info) for item in items]
        rolls = written if written == sorted(set(written)) else range(1, len(items) + 1)
        rows = [
            (_lines(item)[0] + 1, [str(roll), _text(item)])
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
                text = _BLOCK_LINK.sub(self._call, cells["result"])
                cells["result"] = re.sub(r"\bdice: ?(?=\d*d[\d%])", "", text)
        add_tables(self.found, self.source, self.gathered)
        self.gathered.note_all(self.source, "Left out, as no roll table: ….", self.others)

    def _call(self, link: re.Match[str]) -> str:
        return f"[{self.by_id[link[2]].name}]" if link[2] in self.by_id else link[0]


def _tables_and_lists(section: _Section) -> Iterator[tuple[str, SyntaxTreeNode]]:
    """Each with its caption, if the paragraph before it is all bold or names a die."""
    lead = ""
    for node in (inner for block in section.blocks for inner in _unquoted(block)):
        if node.type in {"table", "ordered_list"}:
            yield lead, node
        lead = ""
        if node.type == "paragraph" and len(text := _text(node)) < 60:
            bold = re.fullmatch(r"\*\*[^*]+\*\*:?", node.children[0].content.strip())
            lead = text if bold or (dice_in(text) and not text.endswith(".")) else ""


def _unquoted(block: SyntaxTreeNode) -> list[SyntaxTreeNode]:
    return block.children if block.type == "blockquote" else [block]


def read_markdown(
    text: str,
    source: str,
    title: str,
    gathered: GatheredWorld,
    *,
    keyed: bool,
    surely_a_key: bool = False,
) -> None:
    """Without `keyed`, only roll tables are looked for."""
    if len(text) > MAX_PROSE:
        raise too_big(source, MAX_PROSE, " for Markdown")
    text = _FRONT_MATTER.sub(lambda found: "\n" * found[0].count("\n"), text)
    root, lines = SyntaxTreeNode(_parser().parse(text)), re.split(r"\r\n?|\n", text)
    for fence in filter(_is_map, root.walk()) if keyed else ():
        read_text_mapper(fence.content, source, gathered, _lines(fence)[0] + 2)
    tables, rows, prose = _Tables(source, title, gathered, keyed=keyed), [], []
    headings = headings_for(lines if keyed else [], gathered, sure=surely_a_key)
    sections = _sections(root, headings if keyed else None)
    # One line that begins with a number, such as a year, makes no key.
    unheaded = keyed and not any(section.hex for section in sections)
    least = 1 if surely_a_key else 2
    unheaded = unheaded and sum(len(_entries(s, lines, headings)) for s in sections) >= least
    for section in sections:
        if section.hex:
            rows.append(_hex_row(section.line, section.hex, _key_under(section, lines)))
            continue
        tables.read(section)
        section.blocks = [
            block
            for block in section.blocks
            if (unheaded and _is_keyed(block, lines, headings))
            or not tables.typed(block, section, lines)
        ]
        entries = _entries(section, lines, headings) if unheaded else []
        rows += entries
        first = entries[0][0] - 1 if entries else len(lines)
        if any(block.type in _PROSE and _lines(block)[0] < first for block in section.blocks):
            prose.append(f"“{section.title}”" if section.title else "no heading")
    tables.finish()
    if rows:
        gathered.keys.append(sheet_of(rows, source))
    if keyed:
        gathered.note_all(source, "Left out the text under …, which names no hex.", prose)
