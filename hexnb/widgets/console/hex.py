"""The clicked hex: its key, features and history, and the GM's word on it."""

from hexnb.for_players.chronicle import with_player_marks
from hexnb.for_players.mapper_work import mapper_work
from hexnb.grid import Cell, distance
from hexnb.rules import events
from hexnb.rules.engine.destinations import has_clue
from hexnb.rules.factions import whereabouts
from hexnb.rules.mapper_notes import mapper_notes
from hexnb.rules.state import heard_rumors
from hexnb.ui import kit
from hexnb.widgets.console.handout_cards import HandoutCards
from hexnb.widgets.console.hex_editor import HexEditor
from hexnb.widgets.console.panel import ConsolePanel
from hexnb.widgets.console.play_context import PlayContext
from hexnb.widgets.console.route_advice import RouteAdvice
from hexnb.words import fold

_HISTORY = (
    events.PartyMoved,
    events.PartyPlaced,
    events.GotLost,
    events.EncounterEnded,
    events.EncounterCorrected,
    events.HazardMet,
    events.FeatureFound,
    events.FeatureVisited,
    events.FactionMet,
    events.NoteAdded,
)
_MOST_HISTORY = 30


class HexPanel(ConsolePanel):
    def __init__(self, context: PlayContext) -> None:
        super().__init__(context)
        self._wanted = ""
        self._editor = editor = HexEditor(context)
        self._handouts = HandoutCards(context, "hex")
        self._about = self.page(
            write=editor.open,
            roll_key=editor.roll_key,
            undo_edit=context.undo_edit,
            **self._handouts.handlers,
        )
        self._title, self._history = self.page(), self.page()
        self.routes = RouteAdvice(context)
        self.widget = kit.column(
            editor.widget,
            self._title,
            self.routes.widget,
            self._about,
            self._handouts.widget,
            self.routes.toggle,
            self._history,
        )

    def show_record(self, key: str) -> None:
        """Bring a feature's card into view."""
        self._wanted = key
        self.refresh()

    def leave(self) -> None:
        self._wanted = ""
        self.routes.leave()
        self._handouts.leave()

    def clicked(self, cell: Cell) -> None:
        self._handouts.leave()

    def keep_up(self) -> None:
        self.routes.keep_up()

    def refresh(self) -> None:
        world, state, cell = self.world, self.state, self.context.selected
        self._editor.refresh()
        if self._wanted not in {feature.id for feature in world.features_at(cell)}:
            self._wanted = ""
        if cell not in world:
            self._about.say(
                f"{world.grid.label(cell)} is off the map. Edit can grow it.", "hx-faint"
            )
            self._title.say("")
            self._history.say("")
        else:
            self.fill(self._title, "hex_title", cell=cell)
            region = world.own.regions.get(fold(world.region_at(cell).name))
            self.fill(
                self._about,
                "hex",
                cell=cell,
                wanted=self._wanted,
                handout=self._handouts.card,
                region_columns=region.extra if region else {},
                steps=distance(state.cell, cell),
                has_clue=lambda feature: has_clue(state, feature),
                factions=[row for row, now in whereabouts(world, state) if now.cell == cell],
                rumors=[
                    rumor
                    for rumor in heard_rumors(with_player_marks(self.game.journal, state))
                    if cell in {rumor.cell, rumor.pin}
                ],
                pin=mapper_notes(self.context.now.prep, self.state).get(cell),
                player_notes=mapper_work(self.game.journal, self.context.now).notes,
                unsaved=self._editor.unsaved(world.grid.label(cell)),
                last_edit=self.game.journal.undoable("prep"),
            )
            facts = self.game.journal.facts(*_HISTORY, cell=cell, last=_MOST_HISTORY)
            self.fill(self._history, "hex_history", facts=[f for f in reversed(facts) if f.text])
        self.routes.refresh()
