"""Typing, mixed at random with everything else that can happen meanwhile."""

import tempfile
from contextlib import suppress
from itertools import count
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import hexnb
from hexnb.errors import RuleError
from hexnb.widgets.console.tools import GROUP_OF
from tests.console.conftest import CALM
from tests.console.driving import box, buttons, click, edit_tool, keystroke, point
from tests.worlds import make_game

FEATURES = [{"hex": "0101", "name": "Mill", "id": "a"}, {"hex": "0202", "name": "Pit", "id": "b"}]


class Member:
    subjects, button = ("wren", "osk"), "Save"
    hints = (("player", "Player"), ("traits", "Traits"))

    @staticmethod
    def open(console, id):
        console.tabs.open("Members")
        console.tabs.panels["Members"]._roster.click({"do": "edit", "member": id})

    @staticmethod
    def read(game, id, field):
        return "".join(getattr(next(m for m in game.state.members if m.id == id), field))

    @staticmethod
    def write(game, id, field, text):
        game.update_member(id, **{field: text})


class Key:
    subjects, button = ("0101", "0202"), "Save"
    hints = (("name", "Name"), ("key", "Key"))

    @staticmethod
    def open(console, hex):
        edit_tool(console, "Key")
        point(console, hex)

    @staticmethod
    def read(game, hex, field):
        return getattr(game.world.hex(game.world.cell(hex)), field)

    @staticmethod
    def write(game, hex, field, text):
        game.key_hex(hex, **{field: text})


class Feature:
    subjects, button = ("a", "b"), "Save"
    hints = (("notes", "Your notes"), ("read_aloud", "Read aloud"))

    @staticmethod
    def open(console, id):
        edit_tool(console, "Features")
        console.map.click(console.game.world.own.features[id].hex)

    @staticmethod
    def read(game, id, field):
        return getattr(game.world.own.features[id], field)

    @staticmethod
    def write(game, id, field, text):
        game.update_feature(id, **{field: text})


class Pin:
    subjects, button = ("0101", "0202"), "Pin the note"
    hints = (("text", "The Mapper's note"),)

    @staticmethod
    def open(console, hex):
        console.tabs.open("Mapper")
        point(console, hex)

    @staticmethod
    def read(game, hex, _):
        return game.journal.now.prep.pins.get(game.world.cell(hex)) or ""

    @staticmethod
    def write(game, hex, _, text):
        game.pin(hex, text)


SLOTS = [
    (form, subject, field)
    for form in (Member, Key, Feature, Pin)
    for subject in form.subjects
    for field, _ in form.hints
]


class Gm:
    def __init__(self, path):
        self.other = make_game(settings=CALM, features=FEATURES, path=path)
        self.console = hexnb.Campaign.open(path).console()
        self.typed, self.on_its_way = {}, []
        self.words = (f"w{n}" for n in count())

    def saved(self):
        return {slot: slot[0].read(self.other, *slot[1:]) for slot in SLOTS}

    def field(self, slot):
        form, subject, field = slot
        form.open(self.console, subject)
        return box(self.console, dict(form.hints)[field])

    def deliver(self):
        while self.on_its_way:
            self.on_its_way.pop(0)()

    def type_slowly(self, slot):
        self.typed[slot] = next(self.words)
        self.on_its_way.append(keystroke(self.field(slot), self.typed[slot]))

    def type(self, slot):
        self.type_slowly(slot)
        self.deliver()

    def look(self, slot):
        self.deliver()
        assert self.field(slot).value == (self.saved() | self.typed)[slot]

    def save(self, slot):
        self.look(slot)
        mine = {each: self.typed.pop(each) for each in list(self.typed) if each[:2] == slot[:2]}
        expected = self.saved() | mine
        click(self.console, slot[0].button)
        if "Show them" in buttons(self.console):
            click(self.console, "Show them")
        assert self.saved() == expected

    def change_elsewhere(self, slot):
        self.saved()
        slot[0].write(self.other, *slot[1:], next(self.words))
        self.console.catch_up()

    def play(self, _):
        self.console.tabs.open("Last watch")
        click(self.console, "Night camp" if self.other.watch == "night" else "Camp")
        if "Camp cold" in buttons(self.console):
            click(self.console, "Camp cold")

    def undo(self, _):
        with suppress(RuleError):
            self.console.game.undo()

    def undo_edit(self, _):
        with suppress(RuleError):
            self.console.game.undo_edit()

    def click_the_map(self, slot):
        point(self.console, f"0{SLOTS.index(slot) % 9 + 1}02")

    def open_a_panel(self, slot):
        self.console.tabs.open(list(GROUP_OF)[SLOTS.index(slot) % 8])

    def run_the_cell_again(self, _):
        self.deliver()
        self.console = hexnb.Campaign.open(self.other.path).console()


MOVES = (
    *(Gm.type, Gm.type_slowly, Gm.save, Gm.change_elsewhere) * 2,
    *(Gm.look, Gm.play, Gm.undo, Gm.undo_edit),
    *(Gm.click_the_map, Gm.open_a_panel, Gm.run_the_cell_again),
)


@pytest.mark.usefixtures("no_polling")
def test_typing_stays_with_its_subject_and_only_it_is_saved(monkeypatch):
    # This GM sees each change at once, however soon the next click comes.
    monkeypatch.setattr("hexnb.widgets.console.guarded_column._QUEUED_SECONDS", 0)

    @settings(max_examples=10)
    @given(st.lists(st.tuples(st.sampled_from(MOVES), st.sampled_from(SLOTS)), min_size=25))
    def interleave(steps):
        with tempfile.TemporaryDirectory() as folder:
            gm = Gm(Path(folder, "a.hexnb"))
            try:
                for move, slot in steps:
                    move(gm, slot)
                for slot in SLOTS:
                    gm.save(slot)
            finally:
                gm.console.close()
                gm.console.game.close()
                gm.other.close()

    interleave()
