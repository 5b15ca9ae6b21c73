"""Links by name: `[[Barrow of Ash]]`, or with other words to show, `[[0402|the mill]]`."""

import re

WIKI_LINK = re.compile(
    r"\[(?<!\\\[)\[(?P<target>[^\[\]|\n]{1,200})(?<!\\)(?:\\?\|(?P<words>[^\[\]\n]{1,200}))?\]\]"
)
r"""The bar may be written `\|`, as other editors do in a table."""
_MISTYPED = re.compile(
    r"\[(?<!\\\[)\[[^\[\]|]{1,999}\|((?:[^\[\]]|\[[^\[\]]{0,200}\]){0,9999})\]\]"
)
"""Meant as a link with other words, which are blank, too long, on two lines or hold `[dice]`."""
_TO_A_NOTE = re.compile(
    r"\[([^\[\]]{0,200})\]\((?!https?://)[^()\n]{1,200}\.md(?:#[^()\n]{0,200})?\)"
)
"""As other editors link one note to another: `[the cave](Lich%20Lair.md)`."""


def shown_words(link: re.Match[str]) -> str:
    return link["words"] or link["target"]


def without_links(text: str) -> str:
    """Text for players. Each link gives way to the words that it shows, and its target is gone."""
    while "[" in text:  # Until none is left, as one link may lie inside another.
        plain = _TO_A_NOTE.sub(r"\1", _MISTYPED.sub(r"\1", WIKI_LINK.sub(shown_words, text)))
        if plain == text:
            break
        text = plain
    return text
