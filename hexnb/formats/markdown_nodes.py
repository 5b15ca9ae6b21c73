"""The pieces of a parsed Markdown file."""

import re
from dataclasses import dataclass, field

from markdown_it.tree import SyntaxTreeNode

from hexnb.formats.rolltables import (
    dice_in,
)

PROSE = {"paragraph", "bullet_list"}


def plain_text(node: SyntaxTreeNode) -> str:
    """A node's words, without emphasis or links."""
    parts = []
    for inner in node.walk():
        if inner.type in {"text", "text_special", "code_inline"}:
            parts.append(inner.markup if inner.markup == "\\[" else inner.content)
        elif inner.type in {"softbreak", "hardbreak", "paragraph"}:
            parts.append(" ")
    return " ".join(re.sub(r"<br ?/?>", " ", "".join(parts)).split())


def marked_text(node: SyntaxTreeNode) -> str:
    """A cell's or a list item's Markdown, on one line."""
    written = " ".join(inner.content for inner in node.walk() if inner.type == "inline")
    return " ".join(re.sub(r"<br ?/?>", " ", written).split())


@dataclass
class Section:
    title: str
    level: int
    line: int
    blocks: list[SyntaxTreeNode] = field(default_factory=list)
    hex: re.Match[str] | None = None


def line_span(node: SyntaxTreeNode) -> tuple[int, int]:
    return node.map or (0, 0)


def grid_in(table: SyntaxTreeNode) -> list[tuple[int, list[str]]]:
    rows = (node for node in table.walk() if node.type == "tr")
    return [(line_span(row)[0] + 1, list(map(plain_text, row.children))) for row in rows]


def caption(node: SyntaxTreeNode) -> str:
    if node.type != "paragraph" or len(text := plain_text(node)) >= 60:
        return ""
    bold = re.fullmatch(r"\*\*[^*]+\*\*:?", node.children[0].content.strip())
    return text if bold or (dice_in(text) and not text.endswith(".")) else ""
