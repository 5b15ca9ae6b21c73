"""A hex's key, put together from what is in the hex and what can be said of its ground."""

import re
from collections.abc import Mapping, Sequence

from hexnb.generate.tables import FEATURE_COLUMNS, TextRow
from hexnb.generate.text_generator import TextGenerator

SETTLED = ("city",)
"""The ground of any hex with a settlement, whatever its terrain."""

KEY_TABLES = (
    *("view", "danger", "overt key", "hidden key", "key shape", "stocking"),
    *("landmark", "find", "ruin story", "dwelling", "cache", "scene"),
)
"""What keying a bare hex rolls."""

ANYWHERE = {"town": "the nearest town", "where": "out in the wilds"}
LINK = re.compile(r"\[\[(?:[^\[\]|]+\|)?([^\[\]]+)\]\]")
"""Its group is the words that it shows."""
_ARTICLE = re.compile(r"^(An?|The) ")


def feature_row(told: Mapping[str, str], label: str, tier: str, visibility: str) -> TextRow:
    """A rolled row of a table, as a row of the `features` sheet."""
    row = {"hex": label, "name": told["result"], "tier": tier, "visibility": visibility}
    return row | {column: told[column] for column in FEATURE_COLUMNS if told.get(column)}


def in_sentence(name: str) -> str:
    return _ARTICLE.sub(lambda article: article[0].lower(), name)


def unlinked(text: str) -> str:
    """`ANYWHERE` has no town to link to."""
    return text.replace(f"[[{ANYWHERE['town']}]]", ANYWHERE["town"]).replace(
        f"[[{ANYWHERE['town'].capitalize()}]]", ANYWHERE["town"].capitalize()
    )


def key_text(
    writer: TextGenerator,
    ground: tuple[str, ...],
    features: Sequence[TextRow],
    facts: TextRow,
    *,
    told: str = "",
    scene: str = "",
) -> str:
    """What is here, between whichever opening and ending the `key shape` table gives it.

    `told` says what is here, in place of a sentence on each feature. `scene` is the opening.
    """
    middle = [told] if told else [_sentence(writer, ground, row, facts) for row in features[:2]]
    shape = writer.draw("key shape" if told else "short key shape", ground)
    opening = scene or _framed(writer, "view", shape.get("opening", ""), ground, facts)
    ending = _framed(writer, "danger", shape.get("ending", ""), ground, facts)
    return " ".join(filter(None, (opening, *middle, ending)))


def _sentence(
    writer: TextGenerator, ground: tuple[str, ...], feature: TextRow, facts: TextRow
) -> str:
    thing = in_sentence(feature["name"])
    return writer.text(f"{feature['visibility']} key", ground, thing=thing, **facts)


def _framed(
    writer: TextGenerator, part: str, frame: str, ground: tuple[str, ...], facts: TextRow
) -> str:
    """A sentence from the table `frame`, which may work a `{view}` or a `{danger}` into itself.

    A designer's own views and dangers are in every key, just as they were written.
    """
    if writer.is_changed(part, ground):
        return writer.text(part, ground, **facts)
    if not frame:
        return ""
    row = {"result": writer.draw(frame, ground)["result"]}
    if f"{{{part}}}" in row["result"]:
        sentence = writer.text(part, ground, **facts)
        facts = facts | {part: sentence[0].lower() + sentence[1:].removesuffix(".")}
    # Whatever the key has placed at a `{spot}`, this sentence is about somewhere else.
    return writer.finish(row, ground, {k: v for k, v in facts.items() if k != "spot"})["result"]
