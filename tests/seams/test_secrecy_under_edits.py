"""Random edits, updates, undos and redos show players nothing that the GM wasn't told of."""

import itertools
import re
import tempfile
from contextlib import suppress
from pathlib import Path

import pandas as pd
import pytest
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    invariant,
    rule,
)
from PIL import Image

import hexnb
from hexnb.errors import WouldRevealError
from hexnb.rules.events import FeatureFound, FeatureNamed, FeatureVisited
from hexnb.world import SHEETS
from tests.map_pictures import encoded, give_picture, lattice_for
from tests.players.games import RULES
from tests.rules.scenes import feature, play_one, road
from tests.seams.running import run_machine
from tests.worlds import make_game

HEXES = st.sampled_from(["0505", "0504", "0604", "0506", "0503", "0303"])
VISIBILITY = st.sampled_from(["overt", "hidden", "secret"])
PICK = st.integers(0, 9)
PREFER = st.sampled_from([None, "file", "console"])
WORD = re.compile(r"zq\d+x")


def facts_for_players(game):
    """Each separate thing that players can read off the map and the list of places."""
    known = game.player_view().known
    facts = {("name", known.name), ("season", known.season)}
    facts |= {("place", place.name, place.hex) for place in known.places}
    facts |= {("aloud", place.read_aloud) for place in known.places if place.read_aloud}
    if chart := known.map:
        looks = dict(chart.looks)
        facts |= {("land", each.hex, each.terrain, looks[each.terrain]) for each in chart.land}
        facts |= {("named", each.hex, each.name) for each in chart.land if each.name}
        facts |= set(chart.links)
        facts |= set(chart.picture.pieces if chart.picture else ())
    return facts


class Editing(RuleBasedStateMachine):
    """Every text is a new word. It is allowed once play finds it, or a report owns up to it."""

    def __init__(self, rules):
        super().__init__()
        self.numbers, self.allowed = itertools.count(), set()
        self.own_path = self.word()
        features = [feature(self.word(), how, notes="TODO") for how in ("overt", "hidden")]
        features += [feature(self.word(), "overt", "0504", read_aloud=self.word(), notes="TODO")]
        self.game = make_game(
            rules=rules,
            size=(7, 7),
            at={"0604": self.word()},
            features=features,
            paths=[road("0505-0504-0503") | {"name": self.word()}],
            barriers=[{"kind": self.word(), "hexes": "0504-0604", "cost": 1, "notes": self.word()}],
            settings={"paths": f"road trail river {self.own_path}"},
        )
        self.game.start_expedition()
        self.note_finds(self.game.journal.entries()[0])

    def word(self):
        return f"zq{next(self.numbers)}x"

    def public_word(self):
        """For a column that is public once its hex is seen."""
        self.allowed.add(word := self.word())
        return word

    def some_feature(self, pick):
        ids = list(self.game.features.id) or ["none"]
        return ids[pick % len(ids)]

    def note_finds(self, report):
        kinds = FeatureFound | FeatureNamed | FeatureVisited
        for event in (fact.event for fact in report.facts if isinstance(fact.event, kinds)):
            # An id may hold the name that its feature first had.
            told = {name: value for name, value in vars(event).items() if name != "feature"}
            self.allowed.update(WORD.findall(repr(told)))

    def edit(self, change):
        """`change(reveal)` either shows nothing new, or refuses until it may."""
        before, lines = facts_for_players(self.game), ()
        try:
            change(False)
        except WouldRevealError as asked:
            lines = asked.lines
        except hexnb.HexnbError:
            pass
        assert facts_for_players(self.game) <= before
        if lines:
            assert tuple(change(True).reveals) == lines
            self.allowed.update(WORD.findall(" ".join(lines)))

    def act(self, action, **params):
        self.edit(lambda reveal: self.game.act(action, reveal=reveal, **params))

    @rule(chance=st.randoms(use_true_random=True))
    def play(self, chance):
        self.note_finds(play_one(self.game, chance.choice))

    @rule(how=st.sampled_from(["reveal", "reveal", "hide", "name"]), pick=PICK)
    def rule_on_a_feature(self, how, pick):
        with suppress(hexnb.RuleError):
            self.note_finds(self.game.act(f"{how}_feature", feature=self.some_feature(pick)))

    @rule(action=st.sampled_from(["place", "hide_hex"]), hex=HEXES)
    def rule_on_a_hex(self, action, hex):
        with suppress(hexnb.RuleError):
            self.note_finds(self.game.act(action, hex=hex))

    @rule(step=st.sampled_from(["undo", "redo"]))
    def step_through_play(self, step):
        with suppress(hexnb.RuleError):
            getattr(self.game, step)()

    @rule(step=st.sampled_from(["undo_edit", "redo_edit"]))
    def step_through_edits(self, step):
        self.edit(lambda reveal: getattr(self.game, step)(reveal=reveal))

    @rule(pick=PICK, column=st.sampled_from(["name", "seen_as", "read_aloud"]), blank=st.booleans())
    def reword(self, pick, column, blank):
        details = {column: "" if blank else self.word()}
        self.act("update_feature", feature=self.some_feature(pick), details=details)

    @rule(pick=PICK, hex=HEXES, visibility=VISIBILITY)
    def move(self, pick, hex, visibility):
        details = {"hex": hex, "visibility": visibility}
        self.act("update_feature", feature=self.some_feature(pick), details=details)

    @rule(pick=PICK, visibility=VISIBILITY)
    def replace_by_a_namesake(self, pick, visibility):
        if old := self.game.world.own.features.get(self.some_feature(pick)):
            self.act("remove_feature", feature=old.id)
            details = {"visibility": visibility, "read_aloud": self.word()}
            self.act("add_feature", hex=old.hex, name=old.name, details=details)

    @rule(hex=HEXES, end=HEXES, what=st.integers(0, 3))
    def edit_the_land(self, hex, end, what):
        if what == 0:
            self.act("paint", hexes=[hex], terrain="forest")
        elif what == 1:
            self.act("key_hex", hex=hex, key=self.word(), name=self.public_word())
        elif what == 2:
            names = {"name": self.word(), "seen_as": self.public_word()}
            self.act("draw_path", kind="river", hexes=[hex, end], **names)
        else:
            terrain = self.game.world.hexes.terrain[hex]
            self.allowed.add(terrain)
            self.act("class_terrain", terrain=terrain, details={"like": "hills"})

    @rule(hex=HEXES, end=HEXES, plain=st.booleans())
    def draw_a_path(self, hex, end, plain):
        kind = "trail" if plain else self.own_path
        self.act("draw_path", kind=kind, hexes=[hex, end], name=self.word())

    @rule(
        hexes=st.sampled_from([["0505", "0506"], ["0504", "0604"], ["0504", "0503"]]),
        verb=st.sampled_from(["add", "update", "remove"]),
        plain=st.booleans(),
        named=st.booleans(),
    )
    def edit_a_barrier(self, hexes, verb, plain, named):
        details = {"kind": "cliff" if plain else self.word(), "cost": "1", "notes": self.word()}
        details["seen_as"] = self.public_word() if named else ""
        self.act(f"{verb}_barrier", hexes=hexes, **{} if verb == "remove" else {"details": details})

    @rule(
        audience=st.sampled_from(["gm", "players"]),
        colour=st.sampled_from(["red", "blue"]),
        radius=st.sampled_from([8, 9]),
    )
    def set_a_picture(self, audience, colour, radius):
        file = encoded(Image.new("RGB", (80, 95), colour))
        lattice = lattice_for(self.game.world.grid, radius)
        self.edit(lambda reveal: give_picture(self.game, file, lattice, audience, reveal=reveal))

    @rule(hex=HEXES)
    def place_a_region(self, hex):
        self.act("place_region", name=self.word(), hexes=[hex], details={})

    @rule(pick=PICK, hex=HEXES, visibility=VISIBILITY, ids=st.booleans(), prefer=PREFER)
    def update_from_sheets(self, pick, hex, visibility, ids, prefer):
        sheets = {name: getattr(self.game.world, name) for name in SHEETS}
        sheets["hexes"].loc[hex, "terrain"] = self.word()
        sheets["paths"]["name"] = self.word()
        sheets["barriers"]["kind"] = "wall" if ids else self.word()
        rows = sheets["features"].to_dict("records") or [{"hex": hex}]
        new = {"name": self.word(), "read_aloud": self.word(), "visibility": visibility}
        rows[pick % len(rows)] |= new
        sheets["features"] = pd.DataFrame(rows).drop(columns=[] if ids else "id", errors="ignore")
        self.update(hexnb.World.from_frames(**sheets), prefer)

    @rule(hex=HEXES, prefer=PREFER)
    def update_from_a_map_and_key(self, hex, prefer):
        word = self.word
        lines = [f"{x:02}{y:02} plain" for x in range(1, 8) for y in range(1, 8)]
        lines.remove(f"{hex} plain")
        lines += [f'{hex} {word()} cliff1 "{word()}"', f'0505-0506 trail "{word()}"']
        with tempfile.TemporaryDirectory() as folder:
            files = Path(folder, "map.txt"), Path(folder, "key.md")
            files[0].write_text("\n".join(lines), encoding="utf-8")
            files[1].write_text(f"## 0505 {word()}\n\n{word()}\n", encoding="utf-8")
            self.update(hexnb.read_world(list(files)), prefer)

    def update(self, world, prefer):
        self.edit(lambda reveal: self.game.update_world(world, prefer, reveal=reveal))

    @invariant()
    def players_have_only_the_words_allowed(self):
        self.check(self.game.player_view().to_json().decode())

    def check(self, text):
        assert set(WORD.findall(text.lower())) <= self.allowed

    def teardown(self):
        game = self.game
        with tempfile.TemporaryDirectory() as scratch:
            folder = Path(scratch)
            game.export_map(folder / "map.svg", players=True)
            with suppress(hexnb.RuleError):  # The expedition may have been undone.
                game.export_report(folder / "report.md")
            self.check(" ".join(game.newly_revealed(folder / "players")))
            game.publish(folder / "players")
            for file in (file for file in folder.rglob("*") if file.is_file()):
                self.check(file.read_text(encoding="latin-1"))
            with game.copy(folder / "copy.hexnb"), hexnb.Campaign.open(folder / "copy.hexnb") as c:
                assert c.player_view() == game.player_view()


@pytest.mark.parametrize("rules", RULES)
def test_no_edit_shows_players_anything_unannounced(rules):
    run_machine(lambda: Editing(rules), examples=5, steps=40)
