"""The stock procedures, as their `about.md` files describe them."""

import re
from importlib.resources import files

import pandas as pd

from hexnb.world import stock
from hexnb.world.procedure import stock_procedure
from hexnb.world.ruleset import ruleset_of


def about(name: str) -> str:
    """A stock procedure's description in Markdown: a summary, then its source and rulings."""
    file = files(stock) / "procedures" / name / "about.md"
    text = file.read_text(encoding="utf-8") if file.is_file() else ""
    return re.sub(r"\A# .*\n", "", text).strip()


def _summary_and_source(name: str) -> tuple[str, str]:
    blocks = (" ".join(block.split()) for block in about(name).split("\n\n"))
    summary, source, *_ = [*(block for block in blocks if not block.startswith("#")), "", ""]
    return summary, re.sub(r"^\W*Source\W+", "", source)


def procedures() -> pd.DataFrame:
    """The stock travel procedures: each one's name, watches, summary and source."""
    rows = [
        (name, ", ".join(ruleset_of(stock_procedure(name)).watches), *_summary_and_source(name))
        for name in stock.PROCEDURES
    ]
    return pd.DataFrame(rows, columns=["name", "watches", "summary", "source"], dtype="str")
