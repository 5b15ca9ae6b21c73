"""The world's people: browsing them, and what the party knows of each."""

from hexnb.errors import RuleError
from hexnb.markup import without_links
from hexnb.rules.shown import acquaintance_of
from hexnb.ui import kit
from hexnb.widgets import fields
from hexnb.widgets.console.play_context import PlayContext
from hexnb.widgets.console.record_browser import LISTED, RecordBrowser
from hexnb.widgets.console.record_form import RecordForm
from hexnb.world.people import Person
from hexnb.world.person_search import people_matching
from hexnb.world.person_ties import cell_of, faction_of, feature_of

_MOST_SUGGESTED = 500


class PeoplePanel(RecordBrowser):
    def __init__(self, context: PlayContext) -> None:
        super().__init__(context, "people", "Find a name, role, place or faction")
        self._told = told = self.form(
            "person told", name=fields.line("Name"), known=fields.lines("Known")
        )
        self._heading, self._backlinks = self.page(), self.page()
        self._tell_button = context.button("", self._tell, primary=True, key="m")
        self._take_back = context.button("Take it all back", self._hide, "Players lose this record")
        self._place, self._faction = fields.line("Place", "A feature"), fields.line("Faction")
        above = (
            {"name": fields.line("Name"), "role": fields.line("Role")},
            {"place": self._place, "hex": fields.line("Hex", "If at no feature")},
            {"faction": self._faction},
        )
        below = {
            "seen_as": fields.line("Seen as", "The name that players get, if another"),
            "known": fields.lines("Known", "What the party learns on meeting them"),
            "notes": fields.lines("Notes", "Yours alone"),
        }
        self.lay_out(
            RecordForm(context, "people", self.show_record, ("Wants", "gold"), above, below),
            kit.column(
                self._heading,
                *told.fields.values(),
                kit.row(self._tell_button, self._take_back),
                css="hx-column hx-card hx-form",
            ),
            kit.row(*self.buttons),
            self._backlinks,
        )

    def edit(self, key: str) -> None:
        """It suggests the features of the selected hex first."""
        own = self.world.own
        features = *own.features.under(self.context.selected), *list(own.features)[:_MOST_SUGGESTED]
        self._place.suggestions = list(dict.fromkeys(feature.name for feature in features))
        self._faction.suggestions = [faction.name for faction in own.factions][:_MOST_SUGGESTED]
        super().edit(key)

    def _tell(self) -> None:
        """Players get the words in the boxes, whatever the sheet has come to say."""
        name, known = self._told.values.values()
        if not name.strip():
            raise RuleError("Give the name that players get, such as “A stranger”.")
        met = acquaintance_of(self.world, self.state, self.world.person(self.key))
        action = "learn_about" if met else "meet_person"
        saved = self._told.on_saved()
        self.context.act(action, person=self.key, name=name, known=known, then=saved)

    def _hide(self) -> None:
        self.context.act("hide_person", person=self.key, then=self._told.on_saved())

    def show_list(self, text: str) -> None:
        found = people_matching(self.world.own.people, text)
        self.fill(self.listing, "people", listed=found[:LISTED], total=len(found))

    def show_page(self, record: Person) -> None:
        world, met = self.world, acquaintance_of(self.world, self.state, record)
        name, known = map(without_links, (record.seen_as or record.name, record.known))
        told = {"name": met.name, "known": met.known} if met else {"name": name, "known": known}
        self._told.show(record.key, told)
        self._tell_button.description = "Tell players" if met else "The party meets them"
        kit.show(self._take_back, bool(met))
        self.fill(self._heading, "person_told", met=met)
        self.fill(
            self.about,
            "person",
            person=record,
            feature=feature_of(world, record),
            cell=cell_of(world, record),
            faction=faction_of(world, record),
            untold=met and known not in met.known,
            handout=self.handouts.card,
        )
        self.fill(self._backlinks, "person_backlinks", person=record)
