"""Keeps a Markdown file's emphasis and links in the keys and entries that are cut from it."""

import re
from collections.abc import Mapping
from pathlib import PurePosixPath
from urllib.parse import unquote

from hexnb.dice import number_in
from hexnb.dice.entry_text import inserts

_REFERENCE = re.compile(r"(?<![\[\\])\[([^\[\]\n]{1,200})\](?:\[([^\[\]\n]{0,200})\])?(?![(\]:])")
_LOCAL = re.compile(
    r"(?<![!\\])\[([^\[\]|\n]{1,200})\]\(<?([^():<>#\n]{1,200}\.md)?(?:#([^()\s>]{1,200}))?>?\)"
)
_TO_A_FILE = re.compile(r"!?\[([^\[\]]*)\]\((?!https?://|mailto:)[^()]*\)")
_FEWEST_WORDS = 4


def standing_alone(text: str, references: Mapping[str, Mapping[str, str]]) -> str:
    """Text whose links work without the rest of its file.

    `[the mill][1]` takes its address along, and `[the mill](#0402-old-mill)` becomes a `[[link]]`.
    """

    def inline(link: re.Match[str]) -> str:
        found = references.get(" ".join((link[2] or link[1]).split()).upper())
        # `[bandits]: hostile` also reads as the address of `[bandits]`.
        is_address = found and re.search(r"[:#]|\.md$", found["href"])
        return f"[{link[1]}]({found['href']})" if found and is_address else link[0]

    return _LOCAL.sub(_wiki_link, _REFERENCE.sub(inline, text) if references else text)


def _wiki_link(link: re.Match[str]) -> str:
    words, file, anchor = link.groups("")
    names = [unquote(name) for name in (anchor, PurePosixPath(file).stem) if name]
    numbers = (re.match(r"(?:hex[- ]?)?([0-9]{4,6})\b", name, re.IGNORECASE) for name in names)
    target = next((number[1] for number in numbers if number), "")
    target = target or (names[-1] if file else "".join(names).replace("-", " "))
    return f"[[{target}|{words}]]" if target and not re.search(r"[\[\]|]", target) else link[0]


def marked_entry(plain: str, marked: str) -> str:
    """An entry with its Markdown, unless that would change what is rolled.

    A few words stay plain too, since rules match a result such as `hazard` or `heavy rain`.
    """

    def rolled(text: str) -> object:
        return [insert[2:] for insert in inserts(text)], number_in(text)

    marked = _TO_A_FILE.sub(r"\1", marked)
    worth_it = len(plain.split()) >= _FEWEST_WORDS or "](" in marked or "[[" in marked
    return marked if worth_it and rolled(marked) == rolled(plain) else plain
