"""Turns Markdown into HTML that runs nothing and fetches nothing."""

import re
from collections.abc import Iterator, Sequence

from markdown_it.token import Token
from markupsafe import Markup, escape

from hexnb.markup.syntax import parser

_OUTSIDE = Markup('<a href="{}" target="_blank" rel="noopener noreferrer">')
_MAY_BE_MARKDOWN = re.compile(r"^\s*(?:[-+#>]|[0-9]+[.)])|[*_\[`\\<&~\n\r\0]")
"""Most text is one plain line, and needs no parser."""
_ADDRESS = re.compile(r"""\b(https?://(?:[^\s<>"“”()]|\([^\s()]*\))*(?:[\w/=]|\([^\s()]*\)))""")


class Decorator:
    """Says what links and plain words become. This one is for players, and shows only the words."""

    def link(self, target: str, words: str) -> Markup:
        return escape(words)

    def words(self, text: str) -> Markup:
        return escape(text)


_PLAIN = Decorator()


def prose(text: str, decorator: Decorator = _PLAIN) -> Markup:
    """A key, a note or an entry. One paragraph gets no element around it, so it fits in a line."""
    if not _MAY_BE_MARKDOWN.search(text):
        return Markup("".join(_words(text.strip(), decorator)))
    tokens = parser(document=False).parse(text)
    if len(tokens) == 3 and tokens[0].type == "paragraph_open":
        return _html(tokens[1:2], decorator, document=False)
    inner = _html(tokens, decorator, document=False)
    return inner and Markup('<div class="hx-md">{}</div>').format(inner)


def plain_words(text: str) -> str:
    """What `prose` shows players, on one line and without its emphasis."""
    return prose(text).replace(Markup("<br>"), " ").striptags()


def markdown(text: str) -> Markup:
    """A whole document for players, such as a report."""
    return _html(parser(document=True).parse(text), _PLAIN, document=True)


def _html(tokens: Sequence[Token], decorator: Decorator, *, document: bool) -> Markup:
    made = parser(document=document)
    for token in tokens:
        if token.children:
            inner = "".join(_inline(token.children, decorator, "\n" if document else "<br>"))
            token.children = [Token("html_inline", "", 0, content=inner)]
    return Markup(made.renderer.render(tokens, made.options, {}))


def _inline(tokens: Sequence[Token], decorator: Decorator, line_end: str) -> Iterator[str]:
    in_link = False
    for token in tokens:
        match token.type:
            case "text" if not in_link:
                yield from _words(token.content, decorator)
            case "wiki_link" if not in_link:
                yield decorator.link(token.info, token.content)
            case "link_open" | "link_close":
                in_link = token.nesting > 0
                yield _OUTSIDE.format(token.attrs["href"]) if in_link else "</a>"
            case "image":
                # Showing it would make a network request.
                words = escape(token.content or token.attrs["src"])
                yield words if in_link else f"{_OUTSIDE.format(token.attrs['src'])}{words}</a>"
            case "code_inline":
                yield f"<code>{escape(token.content)}</code>"
            case "softbreak":
                yield line_end
            case "hardbreak":
                yield "<br>"
            case _ if token.nesting:
                yield f"<{'/' * (token.nesting < 0)}{token.tag}>"
            case _:
                yield escape(token.content)


def _words(text: str, decorator: Decorator) -> Iterator[str]:
    for n, piece in enumerate(_ADDRESS.split(text)):
        yield f"{_OUTSIDE.format(piece)}{escape(piece)}</a>" if n % 2 else decorator.words(piece)
