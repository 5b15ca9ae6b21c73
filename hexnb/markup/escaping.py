"""Puts plain words into Markdown."""

import re

_MARKUP = re.compile(r"[\\`*_\[\]<>|#&~$]")


def escape_markdown(text: str) -> str:
    """Text that Markdown shows as it was typed, on one line."""
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))
