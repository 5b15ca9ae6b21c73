"""All the pictures that players have, and any people of theirs who have left the world."""

from functools import partial

from hexnb.rules.shown import KIND_OF, record_shown_as
from hexnb.ui import kit
from hexnb.widgets.console.panel import ConsolePanel
from hexnb.widgets.console.play_context import PlayContext
from hexnb.widgets.console.thumbnails import Thumbnails

_PICTURED = 30


class HandoutsPanel(ConsolePanel):
    def __init__(self, context: PlayContext) -> None:
        super().__init__(context)
        self._thumbnails, self._list = Thumbnails(), self.page()
        self.widget = kit.column(self._thumbnails.widget, self._list)

    def refresh(self) -> None:
        world, state = self.world, self.state
        record_of = partial(record_shown_as, world)
        thumbnails = {
            handout: self._thumbnails.css_class(image)
            for handout in state.handouts[-_PICTURED:]
            if (image := world.images.get(handout.image))
        }
        removed = [met for met in state.people.values() if not record_of("people", met.key)]
        values = {"thumbnails": thumbnails, "record_of": record_of, "kinds": KIND_OF}
        self.fill(self._list, "handouts", removed=removed, **values)
