"""What the designer's notebook opens on: their campaigns, their world files and the sample."""

from collections.abc import Callable
from pathlib import Path

from hexnb.formats.sources import PICTURES
from hexnb.ui import kit
from hexnb.widgets.launcher.folder import campaigns, worlds_and_exports
from hexnb.widgets.launcher.menu import menu_card
from hexnb.widgets.launcher.saved import CampaignList


def _world_names() -> list[str]:
    """A picture needs its grid set up, which the launcher does."""
    found = worlds_and_exports(Path())
    return [
        f.as_posix() for f in found if f.suffix.lower() not in PICTURES and f.name[0] not in ".~"
    ]


def nearby_files() -> list[str]:
    """The campaigns, worlds and procedures in the working folder."""
    return [*map(str, campaigns(Path())), *_world_names()]


class SourceMenu:
    def __init__(self, pick: Callable[..., None]) -> None:
        """`pick` takes the `name` of a file, or a blank for the sample."""
        self.campaigns = CampaignList(Path.cwd(), "Open", carry_on=pick)
        self.worlds = kit.Page(pick=pick)
        self.sample = kit.button("Open the sample", lambda: pick(name=""), primary=True)
        self.widget = kit.row(
            menu_card("Campaigns", self.campaigns),
            menu_card("World files", self.worlds),
            menu_card(
                "Sample",
                kit.Page().say(
                    "The Borrowed Shore: a keyed coast with a party, to try changes on."
                ),
                kit.row(self.sample),
            ),
            css="hx-row hx-menu",
        )

    def refresh(self) -> None:
        self.campaigns.refresh()
        self.worlds.fill("designer/worlds", names=_world_names())
