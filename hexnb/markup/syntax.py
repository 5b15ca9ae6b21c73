"""hexnb's Markdown: CommonMark with tables and `[[links]]`, which is gentle with plain text."""

import re
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from hexnb.markup.wiki_links import WIKI_LINK, shown_words

_OUTSIDE = re.compile(r"https?://|mailto:", re.IGNORECASE)
_PLAIN_MARK = re.compile(
    r"(?<=[^\W_]|\))\*(?=[0-9])|(?<=[0-9])\*(?=[^\W_]|\()|(?<!\w)_{3,}(?!\w)|\\(?=[0-9dD])"
)


class _MarkdownParser(MarkdownIt):
    def validateLink(self, url: str) -> bool:  # noqa: N802 - markdown-it's name
        """Any other link stays as it was written, and so does `[bandits](hostile)`."""
        return bool(_OUTSIDE.match(url))


@cache
def parser(*, document: bool) -> MarkdownIt:
    """Outside a document, a line break is kept, and indenting or underlining means nothing."""
    made = _MarkdownParser("js-default", {"breaks": not document})
    # An escaped character stays a token of its own, so that it can't open dice or a table's name.
    made.disable(["text_join", *(() if document else ("code", "lheading"))])
    made.core.ruler.before("block", "bars_in_links", _escape_bars_in_links)
    made.core.ruler.push("item_numbers", _keep_item_numbers)
    made.inline.ruler.before("link", "wiki_link", _wiki_link)
    made.inline.ruler.before("escape", "plain_mark", _plain_mark)
    return made


def _escape_bars_in_links(state: StateCore) -> None:
    """Or the bar of `[[0402|the mill]]` would end a table's cell."""

    def escaped(link: re.Match[str]) -> str:
        return rf"[[{link['target']}\|{link['words']}]]" if link["words"] else link[0]

    if "[[" in state.src and re.search(r"-:? *\||\| *:?-", state.src):
        state.src = WIKI_LINK.sub(escaped, state.src)


def _wiki_link(state: StateInline, silent: bool) -> bool:
    if not (link := WIKI_LINK.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        token = state.push("wiki_link", "", 0)
        token.info, token.content = link["target"], shown_words(link)
    state.pos = link.end()
    return True


def _plain_mark(state: StateInline, silent: bool) -> bool:
    r"""The star of `2d6*10`, a blank such as `____` and the backslash of `\1d6` are no Markdown."""
    if not (mark := _PLAIN_MARK.match(state.src, state.pos)):
        return False
    if not silent:
        state.pending += mark[0]
    state.pos = mark.end()
    return True


def _keep_item_numbers(state: StateCore) -> None:
    """Rooms 1, 3 and 7 keep their numbers. Only a list that repeats one number is counted off."""
    lists: list[list[Token]] = []
    for token in state.tokens:
        if token.type == "ordered_list_open":
            lists.append([])
        elif token.type == "list_item_open" and token.info:
            lists[-1].append(token)
        elif token.type == "ordered_list_close":
            items = lists.pop()
            numbers = [int(item.info) for item in items]
            if len(set(numbers)) > 1 and numbers != [*range(numbers[0], numbers[0] + len(items))]:
                for item, number in zip(items, numbers, strict=True):
                    item.attrSet("value", number)
