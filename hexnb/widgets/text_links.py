"""What a click in the GM's text does."""

from collections.abc import Callable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from hexnb.widgets.console.console import Console


def text_handlers(console: "Console") -> dict[str, Callable[..., object]]:
    """The handlers of a page that shows `gm_text`."""
    return {
        "select": console.follow_link,
        "open_record": console.open_record,
        "free_roll": lambda text: console.roll(text),  # noqa: PLW0108
    }
