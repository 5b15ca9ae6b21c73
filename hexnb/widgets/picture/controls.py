"""The small controls that go with a picture: its page, and the players' ticks."""

from collections.abc import Callable, Mapping

import ipywidgets as w

from hexnb.ui import kit
from hexnb.world import World
from hexnb.world.picture_changes import has_second_picture


class _Control:
    """Calls `changed` with what the GM picks, but not with what `_set` shows."""

    def __init__(self, widget: w.Widget, changed: Callable[..., None]) -> None:
        self.widget, self._changed, self._showing = widget, changed, False
        widget.observe(self._observed, "value")

    def _observed(self, change: Mapping[str, object]) -> None:
        if not self._showing:
            self._changed(change["new"])

    def _set(self, **traits: object) -> None:
        self._showing = True
        try:
            for name, value in traits.items():
                setattr(self.widget, name, value)
        finally:
            self._showing = False


class PagePicker(_Control):
    def __init__(self, changed: Callable[[int], None]) -> None:
        super().__init__(w.Dropdown(description="The map is on page"), changed)
        self.show(1, 1)

    def show(self, page: int, pages: int) -> None:
        if len(self.widget.options) != pages:
            self._set(options=range(1, pages + 1))
        self._set(value=min(page, pages))
        kit.show(self.widget, pages > 1)


class ShareTick(_Control):
    def __init__(self, changed: Callable[[bool], None]) -> None:
        tooltip = "Only the hexes that they have seen, with all that is drawn in those"
        super().__init__(kit.checkbox("", tooltip), changed)

    def show(self, world: World) -> None:
        whose = "their own picture" if has_second_picture(world) else "the picture"
        self._set(value=bool(world.players_picture), description=f"Players get {whose}, hex by hex")


class UnnumberedTick(_Control):
    def __init__(self, changed: Callable[[bool], None]) -> None:
        tooltip = "Then a party that veers isn't told, and its map goes on by its own reckoning"
        super().__init__(kit.checkbox("No hex numbers are printed on it", tooltip), changed)

    def show(self, world: World) -> None:
        row = world.own.pictures.get("players")
        self._set(value=bool(row and row.unnumbered))
        kit.show(self.widget, bool(row) and world.config.lost_map == "believed")
