"""What happens at the table."""

from hexnb import RollNeeded
from tests.people.handout_files import plain
from tests.seams.starts import SECRET
from tests.seams.table import HEXES, Table, step


class Travel(Table):
    def offered(self):
        """One of the actions on the console's buttons."""
        self.settle()
        action = self.pick(a for a in self.game.actions if a.available and a.needs != "destination")
        while action.choices:
            action = self.pick(each for each in action.choices if each.available)
        return action

    def within_reach(self):
        return self.pick(list(self.game.watches_from_party().index)[1:12])

    @step
    def play_some_watches(self):
        for _ in range(self.pick(1, 2, 4)):
            action, revision = self.offered(), self.game.revision
            try:
                self.gm.act(action.name, **action.params)
            finally:
                assert self.game.revision > revision, "What is on offer is never refused"

    @step
    def play_with_real_dice(self):
        action, rolls = self.offered(), {}
        while True:
            try:
                return self.gm.act(action.name, rolls=dict(rolls), ask=True, **action.params)
            except RollNeeded as needed:
                total = None
                if asked := self.gm.ask_players(needed):
                    roll = self.phones.table.roll
                    self.check_public(*self.phones.every_page())
                    self.send(roll.player or "Ann", "roll", request=roll.id, value=roll.highest)
                    total = asked.answer().total
                rolls[needed.ask.name] = [*rolls.get(needed.ask.name, ()), total]

    @step
    def follow_a_route(self):
        self.settle()
        via = [self.within_reach()] if self.chance.random() < 0.2 else None
        self.gm.follow(self.within_reach(), via=via, watches=self.pick(1, 3, 8))

    @step
    def go_on_with_the_route(self):
        if not self.game.state.route:
            self.settle()
            self.gm.follow(self.pick(self.game.watches_from_party().index[-5:]), watches=1)
        self.settle()
        self.gm.route_ahead(exact=False)
        self.gm.follow(watches=2) if self.maybe() else self.gm.drop_route()

    @step
    def journey_along_the_road(self):
        self.settle()
        self.gm.pass_time_to(self.game.day + 1)
        for hex in "0503", "0504", "0505":
            self.gm.place(hex)
        if reach := sorted(self.game.reach):
            way = self.game.journey_to(self.pick(reach))
            self.gm.act(way.name, **way.params)

    @step
    def let_time_pass(self):
        self.settle()
        if self.maybe():
            self.gm.pass_time(self.pick(1, 2, 5))
        else:
            self.gm.downtime(self.pick(1, 3), heal=self.maybe())

    @step
    def rule_on_the_land(self):
        self.settle()
        self.gm.act(self.pick("place", "reveal_hex", "reveal_hex"), hex=self.pick(HEXES))
        if self.maybe():
            self.gm.hide_hex(self.pick(sorted({*self.game.world.hexes.index} - {self.game.hex})))

    @step
    def rule_on_a_feature(self):
        features = self.game.features
        _, feature = self.pick(features.iterrows())
        if feature.known:
            self.gm.hide_feature(feature.id)
        else:
            self.gm.act(self.pick("reveal_feature", "grant_clue"), feature=feature.id)

    @step
    def change_the_party(self):
        member = self.pick("Wren", "Osk")
        self.gm.change_hp(member, self.pick(-9, -1, 3))
        self.gm.update_member(member, level=self.pick(1, 3), columns={"Oath": self.new(SECRET)})
        self.gm.change_supplies({self.pick(self.game.supplies): self.pick(-9, 2, 9), "rope": 1})

    @step
    def change_the_means_of_travel(self):
        self.gm.set_travel(self.pick("foot", "foot", "horse", "flying"), encumbered=self.maybe())

    @step
    def begin_another_expedition(self):
        self.settle()
        if self.game.state.expedition.under_way:
            self.gm.end_expedition()
        self.gm.end_session() if self.game.state.session.under_way else self.gm.start_session()
        self.gm.start_expedition(["Wren", "Osk"], start=self.pick(None, "0505"))

    @step
    def hear_a_rumor(self):
        rumor = self.new("Gold in")
        self.gm.hear_rumor(rumor, truth=SECRET, hex=self.pick(HEXES), pin=self.maybe())
        self.gm.mark_rumor(rumor, self.pick("false", "confirmed"))

    @step
    def write_for_the_players(self):
        self.gm.pin(self.pick(HEXES), self.pick("", self.new("Camp")))
        self.gm.write_report(self.game.draft_report(map=False))

    @step
    def roll_freely(self):
        revision = self.game.revision
        self.gm.roll(self.pick("4d6kh3", "2d6!", "wilds", "reaction+1"))
        assert self.game.revision == revision

    @step
    def spend_turns_in_a_site(self):
        self.settle()
        if not self.game.site_clock:
            site = self.new("Cellar")
            self.gm.add_feature(self.game.hex, site, visibility="overt", dark=True, notes=SECRET)
            self.gm.enter_site(site)
        self.gm.pass_turn(self.pick(1, 5, 40), rolls=self.pick(None, {"wandering": 6}))
        if self.maybe() and not self.game.state.waiting:
            self.gm.leave_site()


class Meetings(Table):
    def some(self, sheet):
        return self.pick(row["name"] for row in self.game.world.rows(sheet))

    def a_creature(self):
        if self.maybe() or not any(self.game.world.rows("creatures")):
            stats = {"hp": "2d4", "xp": 5, "treasure": "d6 gp each", "threat": 2, "AC": SECRET}
            self.gm.add_creature(self.new(SECRET), seen_as="a grey shape", **stats)
        return self.some("creatures")

    def a_person(self):
        if self.maybe() or not any(self.game.world.rows("people")):
            ties = {"place": self.some("features"), "faction": self.some("factions")}
            self.gm.add_person(self.new(SECRET), seen_as="A smith", role=SECRET, **ties)
        return self.some("people")

    @step
    def start_a_fight(self):
        self.settle()
        creature = self.a_creature()
        self.gm.force_encounter(f"d4 [[{creature}]]")
        self.gm.update_encounter(creatures={creature: 3}, surprise="party")
        self.gm.change_creature_hp([1, 2], self.pick(-9, -1))

    @step
    def end_a_fight(self):
        if not self.game.open_encounter:
            self.gm.force_encounter(f"2 [[{self.a_creature()}]]")
        spoils, ending = self.game.spoils, self.pick("fought", "fled")
        self.gm.resolve(ending, seen_as="Shapes", loot=spoils.loot, xp=spoils.xp)
        self.gm.correct_encounter(self.pick(self.game.encounters.index), result=SECRET)

    @step
    def overrule_an_encounter(self):
        if not self.game.open_encounter:
            self.gm.force_encounter()
        self.gm.act(self.pick("reroll_encounter", "dismiss_encounter"))

    @step
    def edit_the_bestiary(self):
        creature = self.a_creature()
        if self.maybe():
            self.gm.update_creature(creature, name=self.new(SECRET), hp=self.pick("", "3"))
        else:
            self.gm.remove_creature(creature)

    @step
    def gain_and_spend_loot(self):
        self.gm.add_loot("2d6 gp, a garnet", "the barrow")
        self.gm.spend_loot(self.pick("2 gp", "garnets"))
        self.gm.award_xp(self.pick(10, 25), members=["Wren", "Osk"])

    @step
    def meet_someone(self):
        person = self.a_person()
        if not self.game.people.met[person]:
            self.gm.meet_person(person)
        self.gm.learn_about(person, self.new("Owns")) if self.maybe() else self.gm.hide_person(
            person
        )

    @step
    def edit_someone(self):
        person = self.a_person()
        if self.maybe():
            self.gm.update_person(person, name=self.new(SECRET), notes=f"[[{person}]]")
        else:
            self.gm.remove_person(person)

    @step
    def show_a_handout(self):
        subject = self.pick(self.a_person, self.a_creature, lambda: self.some("features"))()
        file = self.new_path(f" {SECRET}.png")
        file.write_bytes(plain(tuple(self.chance.randbytes(3))))
        self.gm.set_handout(subject, file)
        self.gm.show_handout(subject, "A sketch")
        if self.maybe():
            self.gm.hide_handout(subject) if self.maybe() else self.gm.set_handout(subject, None)


class Time(Table):
    @step
    def set_a_calendar(self):
        self.gm.set_calendar(
            months=self.pick("Thaw, 3, spring; Frost, 4, winter", "Thaw, 9; Midyear, feast"),
            weekdays=self.pick("", "Workday, Marketday"),
            moons=f"{SECRET}, 4, full",
            today="2 Thaw 411",
        )

    @step
    def deal_with_an_event(self):
        self.settle()
        event = self.new(SECRET)
        self.gm.add_event(event, days=1, repeat=self.pick("", "2 days"), read_aloud=SECRET)
        self.gm.pass_time(days=1)
        match self.pick("done", "later", "tell", "rename", "remove"):
            case "done":
                self.gm.mark_done(event)
            case "later":
                self.gm.put_off(event)
            case "tell":
                self.gm.tell_players("The fair is on.", event)
            case "rename":
                self.gm.update_event(event, name=self.new(SECRET))
            case "remove":
                self.gm.remove_event(event)
