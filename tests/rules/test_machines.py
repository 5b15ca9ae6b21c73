"""Random play, with every promise checked after each step."""

import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

import pandas as pd
import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

import hexnb
from hexnb.campaign.proposals import open_proposals
from hexnb.journal import state_cache
from tests.roles.phones import Phones
from tests.rules.scenes import RULESETS, feature, pc, play_one, road
from tests.worlds import make_world

WORLD = make_world(
    size=(5, 5),
    at={"0302": "forest", "0402": "swamp", "0202": "water", "0403": "hills", "0203": "forest"},
    settings={"start": "0303", "rations": 5, "wood": 2, "torches": 2, "lost": "veer"},
    party=[pc("Wren"), pc("Osk", 2), pc("Ida", status="home"), pc("Mule", kind="mount")],
    paths=[road("0301-0302-0303-0304-0305")],
    features=[
        feature("Inn", hex="0305", haven="yes"),
        feature("Cave", "hidden", "0303", dark="yes"),
        feature("Vault", "secret", "0304", unlocked_by="Cave"),
    ],
    regions=[{"name": "Fen", "centre": "0501", "dangerous": "yes"}],
    rumors=[{"text": "Gold", "hex": "0304"}, {"text": "Wolves"}],
    factions=[{"name": "Elk", "route": "0302-0303-0304", "clock": 3}],
    creatures=[{"name": "Wolf", "hp": "2d4", "xp": 5, "treasure": "d6 gp each"}],
    people=[{"name": "Edda", "place": "Inn", "faction": "Elk"}],
    events=[{"name": "Rent", "repeat": "daily"}],
)
hexes = st.sampled_from(list(WORLD.hexes.index))
members = st.sampled_from(["Wren", "Osk", "Ida"])
features = st.sampled_from(["Inn", "Cave", "Vault"])
people = st.sampled_from(["Edda", "Maud"])
creatures = st.sampled_from(["Wolf", "Warg"])
due = st.sampled_from(["Rent", "Tax", "Elk"])


def renamed(names):
    return st.fixed_dictionaries({"name": names})


def call(name, /, **params):
    return st.tuples(st.just(name), st.fixed_dictionaries(params))


rulings = st.one_of(
    *(call(name, hex=hexes) for name in ("place", "reveal_hex", "hide_hex")),
    *(call(name, feature=features) for name in ("reveal_feature", "hide_feature", "grant_clue")),
    *map(call, ("force_encounter", "reroll_encounter", "dismiss_encounter", "deal_rumor")),
    *map(call, ("start_session", "end_session", "end_expedition", "give_bearings")),
    call("start_expedition", members=st.lists(members, min_size=1), start=hexes),
    call("change_supplies", changes=st.fixed_dictionaries({"rations": st.integers(-9, 9)})),
    call("change_hp", member=members, by=st.integers(-9, 9)),
    call("update_member", member=members, status=st.sampled_from(["out", "home", "dead"])),
    call("set_travel", means=st.sampled_from(["cart", "boat", "flying"]), encumbered=st.booleans()),
    call("downtime", days=st.integers(1, 3), heal=st.booleans()),
    call("pass_time", watches=st.integers(1, 3)),
    call("correct_encounter", encounter=st.just(1), outcome=st.just("fought")),
    call("mark_rumor", rumor=st.just("Gold"), status=st.just("false")),
    call("accept_feature"),
    call("key_hex", hex=hexes, key=st.text(max_size=5)),
    call("pin", hex=hexes, text=st.text(max_size=5)),
    call("set_setting", name=st.just("night_rations"), value=st.sampled_from(["0", "2"])),
)
at_the_table = st.one_of(
    *(call(name, person=people) for name in ("meet_person", "hide_person", "remove_person")),
    *(call(name, event=due) for name in ("mark_done", "put_off", "remove_event")),
    *(call(name, items=st.just("d6 gp")) for name in ("add_loot", "spend_loot")),
    call("drop_route"),
    call("learn_about", person=people, more=st.just("Tall")),
    call("update_person", person=people, details=renamed(people)),
    call("update_creature", creature=creatures, details=renamed(creatures)),
    call("remove_creature", creature=creatures),
    call("update_event", event=due, details=renamed(due)),
    call("tell_players", words=st.just("News"), event=due),
    call("set_calendar", months=st.just("Thaw, 2; Frost, 3"), today=st.just("1 Thaw 9")),
    call("award_xp", amount=st.integers(-9, 9)),
)


class Table(RuleBasedStateMachine):
    def __init__(self, rules):
        super().__init__()
        self.rules, self.folder, self.game = rules, tempfile.TemporaryDirectory(), None

    @initialize(seed=st.integers(0, 999))
    def begin(self, seed):
        self.game = hexnb.Campaign.create(None, WORLD, self.rules, seed)
        self.past, self.future = [self.game.state], []
        self.phones, self.notes = Phones(self.game), {}

    def attempt(self, action):
        before = self.game.journal.now
        try:
            action()
        except hexnb.HexnbError:
            assert self.game.journal.now == before
            return False
        return self.game.revision != before.revision

    def do(self, action):
        if self.attempt(action) and self.game.journal.entries(last=1)[0].history == "play":
            self.past, self.future = [*self.past, self.game.state], []

    @rule(chance=st.randoms(use_true_random=True), watches=st.integers(1, 6))
    def play(self, chance, watches):
        for _ in range(watches):
            if self.game.open_encounter or any(a.available for a in self.game.actions):
                revision = self.game.revision
                self.do(lambda: play_one(self.game, chance.choice))
                assert self.game.revision == revision + 1

    @rule(hex=hexes)
    def journey(self, hex):
        way = self.game.journey_to(hex)
        self.do(lambda: self.game.act(way.name, **way.params))

    @rule(ruling=rulings, another=rulings)
    def have_the_last_word(self, ruling, another):
        for name, params in ruling, another:
            self.do(lambda name=name, params=params: self.game.act(name, **params))

    @rule(commands=st.lists(at_the_table, min_size=1, max_size=3))
    def run_the_evening(self, commands):
        for name, params in commands:
            self.do(lambda name=name, params=params: self.game.act(name, **params))

    @rule(kind=creatures, by=st.integers(-9, 3), ending=st.sampled_from(["fought", "fled", None]))
    def fight(self, kind, by, ending):
        game = self.game
        self.do(lambda: game.force_encounter("d4 wolves"))
        self.do(lambda: game.update_encounter(creatures={kind: 2}))
        self.do(lambda: game.change_creature_hp(1, by))
        if ending:
            self.do(lambda: game.resolve(ending, loot=game.spoils.loot, xp=game.spoils.xp))

    @rule(turns=st.sampled_from([1, 5, 40]), leave=st.booleans())
    def delve(self, turns, leave):
        self.do(lambda: self.game.reveal_feature("Cave"))
        self.do(lambda: self.game.enter_site("Cave"))
        self.do(lambda: self.game.pass_turn(turns))
        if leave:
            self.do(self.game.leave_site)

    @rule(hex=st.none() | hexes, watches=st.integers(1, 6))
    def follow(self, hex, watches):
        self.do(lambda: self.game.follow(hex, watches=watches))

    @rule(what=st.sampled_from(["4d6kh3", "wilds"]))
    def roll_freely(self, what):
        before = self.game.journal.now
        self.game.roll(what)
        assert self.game.journal.now == before

    def send(self, sending):
        before = self.game.journal.now
        receipt = sending()
        assert self.game.journal.now == before
        return receipt == "stored"

    @rule(hex=hexes)
    def write_a_note(self, hex):
        text = f"Note {len(self.notes)}"
        assert self.send(lambda: self.phones.send("Ana", "note", hex=hex, text=text))
        self.notes[text] = None if self.game.astray else hex

    @rule(pick=st.integers(0, 99), heading=st.integers(0, 5), veer=st.booleans())
    def accept_a_proposal(self, pick, heading, veer):
        table, phones = self.phones.table, self.phones
        ways = [each for each in table.actions if not veer or each.target in {"direction", "steps"}]
        if not ways:
            return
        action = ways[pick % len(ways)]
        aimed = action.target in {"direction", "steps"}
        aim = {"direction": table.directions[heading]} if aimed else {}
        if self.send(lambda: phones.propose(action.name, **aim)):
            self.accept(rolls={"navigation": 1} if veer else None)

    @rule(supply=st.sampled_from(["rations", "rope"]), price=st.integers(0, 3))
    def accept_a_purchase(self, supply, price):
        order = {"supply": supply, "amount": 2, "price": price, "currency": "gp"}
        if self.send(lambda: self.phones.send("Cy", "purchase", **order)):
            self.accept()

    def accept(self, rolls=None):
        number, revision = self.game.journal.submissions()[-1].number, self.game.revision
        self.do(lambda: self.game.accept_proposal(number, rolls=rolls))
        waits = number in [each.number for each in open_proposals(self.game.journal)]
        assert waits == (self.game.revision == revision)

    @rule(times=st.integers(1, 4))
    def undo(self, times):
        for _ in range(times):
            assert self.attempt(self.game.undo) == (len(self.past) > 1)
            if len(self.past) > 1:
                self.future.append(self.past.pop())

    @rule()
    def redo(self):
        if self.attempt(self.game.redo):
            self.past.append(self.future.pop())

    @rule(redo=st.booleans())
    def step_through_edits(self, redo):
        self.attempt(self.game.redo_edit if redo else self.game.undo_edit)

    @invariant()
    def undo_restores_and_edits_never_change_the_past(self):
        assert self.game.state == self.past[-1]

    @invariant()
    def nothing_goes_below_zero(self):
        state = self.game.state
        assert min(*state.supplies.values(), *state.loot.values(), state.xp) >= 0
        assert all(0 <= member.hp <= member.max_hp for member in state.members)
        assert 0 <= state.position.progress < max(state.position.cost, 1)
        assert state.cell in state.chart.seen

    @invariant()
    def no_note_is_lost_and_only_those_made_astray_move(self):
        if self.notes:
            placed = {n.text: n.hex for n in self.phones.view.known.map.notes if n.author}
            assert placed == {text: hex or placed[text] for text, hex in self.notes.items()}

    def teardown(self):
        with self.folder:
            if self.game:
                self.check_ledger()
                assert self.game.frames
                assert self.game.watch_news().text
                self.check_reopened(Path(self.folder.name, "game.hexnb"))

    def check_ledger(self):
        ledger = self.game.resources
        assert ledger.groupby("resource").change.cumsum().equals(ledger.balance)
        assert ledger.groupby("resource").change.sum().to_dict() == self.game.supplies

    def check_reopened(self, path):
        self.game.copy(path).close()
        for _ in "with snapshots", "without":
            with hexnb.Campaign.open(path) as reopened:
                assert reopened.journal.now == self.game.journal.now
                assert reopened.player_view() == self.game.player_view()
                pd.testing.assert_frame_equal(reopened.log, self.game.log)
            with closing(sqlite3.connect(path)) as database, database:
                database.execute("DELETE FROM snapshots")


@pytest.mark.parametrize("rules", RULESETS)
def test_random_play_keeps_every_promise(rules, monkeypatch):
    monkeypatch.setattr(state_cache, "SNAPSHOT_EVERY", 3)
    monkeypatch.setattr(state_cache, "_KEPT_IN_MEMORY", 2)
    run_state_machine_as_test(
        lambda: Table(rules), settings=settings(max_examples=25, stateful_step_count=40)
    )
