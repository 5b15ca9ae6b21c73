"""The words in the HTML that other programs keep in their notes."""

import re
from html.parser import HTMLParser

_BREAKS = {"p", "br", "div", "li", "tr", "h1", "h2", "h3", "h4", "h5", "h6"}
_UNSEEN = {"script", "style", "title"}


class _TextCollector(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.parts: list[str] = []
        self.unseen = False

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self.handle_endtag(tag)
        self.unseen = tag in _UNSEEN

    def handle_endtag(self, tag: str) -> None:
        self.parts.append("\n" if tag in _BREAKS else " " if tag in {"td", "th"} else "")
        self.unseen = False

    def handle_data(self, data: str) -> None:
        self.parts.append("" if self.unseen else re.sub(r"\s+", " ", data))


def plain(text: str, between: str = " ") -> str:
    """`between` stands between paragraphs."""
    words = _TextCollector()
    # Older HTMLParsers take quadratic time over unclosed tags, and fail an assertion on `<![`.
    words.feed(re.sub(r"<(?![^<>]*>)|<(?=!\[)", "&lt;", text))
    words.close()
    return between.join(filter(None, map(str.strip, "".join(words.parts).split("\n"))))
