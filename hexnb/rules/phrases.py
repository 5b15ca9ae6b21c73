"""Fitting a GM's own words into a report's sentences."""


def stopped(text: str) -> str:
    """With a full stop, unless it already ends a sentence."""
    return text if text.rstrip("”’\"')").endswith((".", "!", "?", "…")) else f"{text}."
