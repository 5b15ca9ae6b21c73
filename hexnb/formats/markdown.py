"""Markdown notes, which may hold a Text Mapper map, a heading for each hex, and roll tables."""

import re
from dataclasses import replace
from functools import cache, partial
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from hexnb.formats.gathered import GatheredWorld, NumberedRow, sheet_of
from hexnb.formats.headers import is_roll_header, sheet_headed
from hexnb.formats.key_headings import Headings, could_be_a_roll, headings_for, label_in
from hexnb.formats.markdown_nodes import PROSE, Section, caption, grid_in, line_span, plain_text
from hexnb.formats.markdown_tables import MarkdownTables
from hexnb.formats.markdown_text import standing_alone
from hexnb.formats.rolltables import dice_in
from hexnb.formats.sources import MAX_PROSE, too_big
from hexnb.formats.textmapper import read_text_mapper
from hexnb.world import stock

_FRONT_MATTER = re.compile(r"\A---\n.*?\n---(?=\n)", re.DOTALL)
_TERRAIN_LINE = re.compile(
    r"^[-*_ ]{0,4}terrain[*_]{0,2}:[*_ ]*([^\n*_.]+)[*_.]*$", re.IGNORECASE | re.MULTILINE
)


@cache
def _parser() -> MarkdownIt:
    # Without text_join an escaped `\[` can still be told from a table's call.
    return MarkdownIt("js-default", {"maxNesting": 20}).disable("text_join")


def _sections(root: SyntaxTreeNode, headings: Headings | None) -> list[Section]:
    """A hex's section takes in the lesser headings under it."""
    sections = [Section("", 0, 0)]
    for node in root.children:
        if node.type == "heading":
            title, level, last = plain_text(node)[:300], int(node.tag[1]), sections[-1]
            hex = headings.hex_in(title) if headings else None
            if hex or not last.hex or level <= last.level:
                sections.append(Section(title, level, line_span(node)[0] + 1, hex=hex))
                continue
        sections[-1].blocks.append(node)
    return sections


def _is_map(node: SyntaxTreeNode) -> bool:
    return node.type == "fence" and node.info.strip().lower() in {"text-mapper", "textmapper"}


def _key_under(section: Section, lines: list[str]) -> str:
    blocks = ("\n".join(lines[slice(*line_span(b))]) for b in section.blocks if not _is_map(b))
    return "\n\n".join(block.strip() for block in blocks if block.strip() not in {"---", "***"})


def _entries(section: Section, lines: list[str], headings: Headings) -> list[NumberedRow]:
    """A key without headings, whose lines begin like `0507 A tower.` or `**0507 Tower.** Old.`"""
    found: list[tuple[int, re.Match[str], list[str]]] = []
    for block in section.blocks:
        for n in range(*line_span(block)) if block.type != "hr" and not _is_map(block) else ():
            if block.type in PROSE and (entry := headings.entry_in(lines[n])):
                found.append((n + 1, entry[0], [entry[1]]))
            elif found:
                found[-1][2].append(lines[n])
        if found and found[-1][2][-1].strip():
            found[-1][2].append("")
    return [_entry_row(line, hex, text, headings) for line, hex, text in found]


def _split_off_tables(section: Section, lines: list[str], headings: Headings) -> Section:
    """Take the blocks that may be roll tables out of a key that has no headings.

    Any list or table between two hexes is part of a key, and so is a later one that names no die.
    """
    blocks = section.blocks
    hexes = [
        n
        for n, block in enumerate(blocks)
        if block.type in PROSE and any(map(headings.entry_in, lines[slice(*line_span(block))]))
    ] or [len(blocks)]
    tables, section.blocks = [], []
    for n, block in enumerate(blocks):
        header = grid_in(block)[0][1] if block.type == "table" else [""]
        lead = caption(blocks[n - 1]) if n else ""
        rolled = dice_in(lead) or is_roll_header(header[0]) or sheet_headed(header) == "key"
        if block.type in PROSE or n < hexes[0] or rolled:
            tables.append(block)
        if block.type in PROSE or n < hexes[-1] or not rolled:
            section.blocks.append(block)
    return replace(section, blocks=tables)


def _is_keyed(block: SyntaxTreeNode, lines: list[str], headings: Headings) -> bool:
    """Whether lines that begin `1-1` and `1-2` are hexes, and not the rolls of a table."""
    entries = filter(None, map(headings.entry_in, lines[slice(*line_span(block))]))
    return any(not could_be_a_roll(label_in(hex)) for hex, _ in entries)


def _entry_row(line: int, hex: re.Match[str], lines: list[str], headings: Headings) -> NumberedRow:
    """A first line that is only a title, with text below it, is a heading."""
    title, below = lines[0].strip(), "\n".join(lines[1:]).strip()
    words = re.findall(r"\b[^\W\d]{4,}", title)
    titled = words and all(word[0].isupper() for word in words) and not re.search("[.!?,;]", title)
    if titled and below and not hex["after"] and (heading := headings.hex_in(f"{hex[0]} {title}")):
        return _hex_row(line, heading, below)
    return _hex_row(line, hex, "\n".join(lines).strip())


def _hex_row(line: int, hex: re.Match[str], key: str) -> NumberedRow:
    """`## 0507 The Eyrie (mountains)` gives a hex, a name and a terrain."""
    name, terrain = (hex["after"] or hex["before"] or "").strip(" .,:|–—-"), ""
    for part in re.split(r"[():|–—]| - ", name):
        if stock.terrain_called(part):
            pattern = rf"^{re.escape(part)}|\(?{re.escape(part)}\)?$"
            name, terrain = re.sub(pattern, "", name, count=1).strip(" :|–—-"), part.strip()
            break
    if stated := _TERRAIN_LINE.search(key):
        terrain, key = stated[1], key[: stated.start()] + key[stated.end() :].lstrip("\n")
    opening = re.split(r"[.:;\n]", key[:40])[0].strip(" *_#")
    # `Village.` more likely says what stands in a hex than what its ground is.
    if not terrain and stock.terrain_called(opening) not in {None, "city"}:
        terrain = opening
    return line, {"hex": label_in(hex), "terrain": terrain, "name": name, "key": key}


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
    env: dict[str, Any] = {}
    root, lines = SyntaxTreeNode(_parser().parse(text, env)), re.split(r"\r\n?|\n", text)
    for fence in filter(_is_map, root.walk()) if keyed else ():
        read_text_mapper(fence.content, source, gathered, line_span(fence)[0] + 2)
    relink = partial(standing_alone, references=env.get("references", {}))
    tables, rows, prose = MarkdownTables(source, title, gathered, relink, keyed=keyed), [], []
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
        tables.read(_split_off_tables(section, lines, headings) if unheaded else section)
        section.blocks = [
            block
            for block in section.blocks
            if (unheaded and _is_keyed(block, lines, headings))
            or not tables.typed(block, section, lines)
        ]
        entries = _entries(section, lines, headings) if unheaded else []
        rows += entries
        first = entries[0][0] - 1 if entries else len(lines)
        if any(block.type in PROSE and line_span(block)[0] < first for block in section.blocks):
            prose.append(f"“{section.title}”" if section.title else "no heading")
    tables.finish()
    if rows:
        rows = [(line, {**cells, "key": relink(cells["key"])}) for line, cells in rows]
        gathered.keys.append(sheet_of(rows, source))
    if keyed:
        gathered.note_all(source, "Left out the text under …, which names no hex.", prose)
