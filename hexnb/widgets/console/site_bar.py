"""The row under the controls that runs the turn clock. It shows only at a feature."""

from hexnb.rules.site_clock import clock_time, site_clock
from hexnb.ui import kit
from hexnb.widgets.console.panel import ConsolePanel
from hexnb.widgets.console.play_context import PlayContext


class SiteBar(ConsolePanel):
    def __init__(self, context: PlayContext) -> None:
        super().__init__(context)
        self.widget = self.page("hx-site")

    def refresh(self, *, visible: bool = True) -> None:
        world, state = self.world, self.state
        site = world.own.features.get(state.site or "")
        visible = bool(visible and site and site.hex == state.cell and state.out)
        visible = visible and not state.waiting
        kit.show(self.widget, visible)
        if visible:
            clock = site_clock(world, state)
            self.fill(self.widget, "site", site=site, clock=clock, clock_time=clock_time)
