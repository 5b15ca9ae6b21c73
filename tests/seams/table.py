"""A GM, a campaign and some phones, with the promises that hold after every call.

The campaign stands at some place in its two histories. Whenever it comes back to a place, by a
refusal, an undo, a redo, a reopening or in a second notebook, all must look as it did there.
"""

import functools
import random
import re
import tempfile
from collections import Counter
from pathlib import Path

from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, rule

import hexnb
from tests.roles.phones import Phones
from tests.seams.starts import SECRET, begin

SEEDS = st.integers(0, 2**32)
HEXES = [f"{column:02}{row:02}" for column in range(3, 8) for row in range(2, 8)]
_PICTURE = re.compile(r"[\w+/=-]{200,}")
_HEX_NUMBER = re.compile(r"(?<![\w.#-])0[1-9]0[1-9]\b")


class NothingToPickError(hexnb.HexnbError):
    """A rule has nothing to work on just now."""


def step(method):
    """A rule whose choices come from one seed. A refusal ends it, and is counted."""

    @functools.wraps(method)
    def seeded(self, seed):
        self.chance.seed(f"{seed} {method.__name__}")
        try:
            method(self)
        except hexnb.HexnbError as refusal:
            self.calls.append(f"# {refusal}")
            self.refused[method.__name__] += 1
        except Exception as fault:
            fault.add_note("\n".join(self.calls))
            raise
        else:
            self.done[method.__name__] += 1

    del seeded.__wrapped__  # Hypothesis reads the signature.
    return rule(seed=SEEDS)(seeded)


def steps_of(*classes):
    """The names of the rules that these classes themselves declare."""
    declared = (each for owner in classes for each in vars(owner).items())
    return [name for name, member in declared if hasattr(member, "hypothesis_stateful_rule")]


class GameMaster:
    """Has the campaign's methods, and makes each call through `Table.call`."""

    def __init__(self, table):
        self._table = table

    def __getattr__(self, name):
        return functools.partial(self._table.call, name)


class Table(RuleBasedStateMachine):
    def __init__(self, done=None, refused=None):
        super().__init__()
        self.done = Counter() if done is None else done
        self.refused = Counter() if refused is None else refused
        self.scratch = tempfile.TemporaryDirectory()
        self.folder = Path(self.scratch.name)
        self.gm, self.chance = GameMaster(self), random.Random()
        self.notebooks, self.calls, self.seen, self.sent = [], [], {}, ()
        self.free_rolls, self.undoing, self.console = 0, False, None
        self.notes, self.exports, self.names = set(), [], set()

    def sit_down(self, start, seed):
        self.calls.append(f"# {start}, seed {seed}")
        self.notebooks = [begin(start, self.folder / "game.hexnb", seed)]
        self.phones = Phones(self.game)
        self.check()

    def teardown(self):
        with self.scratch:
            self.close_console()
            for game in self.notebooks:
                game.close()

    def insist_on(self, name):
        """Try a step with one seed after another, until nothing in it is refused."""
        before = self.done[name]
        for seed in range(6):
            getattr(self, name)(seed=f"{self.game.seed} {seed}")
            if self.done[name] > before:
                return
        raise AssertionError(f"{name} is always refused. {self.calls[-1]}")

    def close_console(self):
        if self.console:
            self.console.close()
        self.console = None

    @property
    def game(self):
        """To read from. Changes go through `gm`."""
        return self.notebooks[0]

    # Choosing

    def pick(self, *among):
        """One of the arguments, or of the only argument."""
        among = list(among[0] if len(among) == 1 else among)
        if not among:
            raise NothingToPickError("There is nothing to pick from.")
        return self.chance.choice(among)

    def maybe(self):
        return self.chance.random() < 0.5

    def new(self, word):
        """A name that nothing has yet, even when Hypothesis repeats a step with the same seed."""
        name = f"{word} {''.join(self.chance.choices('bdfglmnprst', k=4))}a"
        if name in self.names:
            return self.new(word)
        self.names.add(name)
        return name

    def new_path(self, suffix=""):
        return self.folder / f"{len(list(self.folder.iterdir()))}{suffix}"

    # Calling

    def call(self, name, /, *args, **options):
        given = [*map(repr, args), *(f"{key}={value!r}" for key, value in options.items())]
        self.calls.append(f"game.{name}({', '.join(given)})")
        before, revision = self.place, self.game.revision
        try:
            result = getattr(self.game, name)(*args, **options)
        except hexnb.HexnbError:
            assert (self.place, self.game.revision) == (before, revision)
            self.check()
            raise
        self.free_rolls += name == "roll"
        self.check()
        if self.undoing and not name.startswith(("undo", "redo")):
            self.undo_and_redo(before)
        return result

    def undo_and_redo(self, before):
        after = self.place
        suffixes = [each for n, each in enumerate(("", "_edit")) if before[n] != after[n]]
        for verb, order, goal in (("undo", suffixes, before), ("redo", suffixes[::-1], after)):
            for suffix in order:
                self.calls.append(f"game.{verb}{suffix}()")
                try:
                    getattr(self.game, verb + suffix)()
                except hexnb.HexnbError as refusal:
                    raise AssertionError("What was just done can always be undone.") from refusal
            assert self.place == goal
            if order:
                self.check()

    def send(self, player, kind, **fields):
        """From a phone. It changes nothing of the game."""
        self.calls.append(f"phones.send({player!r}, {kind!r}, **{fields})")
        revision, id = self.game.revision, f"sent-{len(self.sent):04}"
        assert self.phones.send(player, kind, id=id, **fields) == "stored"
        assert self.game.revision == revision
        self.check()
        return id

    def settle(self):
        """End what waits for the GM, so that time can pass."""
        while self.game.state.waiting:
            if self.game.open_encounter:
                self.gm.resolve(self.pick("avoided", "parleyed", "fought", "fled", "omen"))
            else:
                self.gm.answer(self.pick(self.game.prompts[0].choices).label)
        if not any(member.hp != 0 for member in self.game.state.out):
            self.gm.update_member("Wren", status="out", hp=6)

    # Checking

    @property
    def place(self):
        return self.game.journal.newest_entry, self.game.journal.newest_edit

    def same_as_before(self, what, where, value):
        earlier = self.seen.setdefault((what, *where), value)
        assert earlier == value, f"{what} is not as it was at this place"

    def check(self):
        game, view = self.game, self.game.player_view()
        (play, prep), sent = self.place, game.journal.submissions()
        self.same_as_before("The state", [play], game.state)
        self.same_as_before("The world", [prep], game.world)
        self.same_as_before("The view", [play, prep, len(sent), game.shares_map], view)
        assert sent[: len(self.sent)] == self.sent, "Submissions only grow"
        self.sent = sent
        self.check_amounts(game.state)
        self.check_public(view.to_json().decode(), repr(self.phones.table))
        assert view.hex == (game.believed_hex if game.shares_map else None)
        assert game.shares_map == (view.known.map is not None)
        shown = {note.text for note in view.known.shown_map.notes}
        assert shown >= {text for map, text in self.notes if (map == "shared") == game.shares_map}

    def check_closely(self):
        """Every frame too, which takes longer."""
        self.check()
        game = self.game
        where = *self.place, len(self.sent), self.free_rolls
        frames = game.frames | {"proposals": game.proposals, "upcoming": game.upcoming()}
        for name, frame in frames.items():
            self.same_as_before(name, where, frame.to_csv())
        ledger = frames["resources"]
        assert ledger.groupby("resource").change.cumsum().equals(ledger.balance)
        balances = ledger.groupby("resource").change.sum()
        assert {k: v for k, v in balances.items() if v} == {
            k: v for k, v in game.supplies.items() if v
        }

    def check_amounts(self, state):
        assert min(*state.supplies.values(), *state.loot.values(), state.xp, 0) >= 0
        assert all(0 <= each.hp <= each.max_hp for each in state.members if each.max_hp)
        assert 0 <= state.position.progress < max(state.position.cost, 1)
        assert state.cell in state.chart.seen

    def check_public(self, *texts):
        """No secret, and with the map kept back, no hex's number."""
        text = _PICTURE.sub("", "\n".join(texts))
        before, found, after = text.lower().partition(SECRET)
        assert not found, before[-80:] + found + after[:80]
        numbers = [] if self.game.shares_map else _HEX_NUMBER.findall(text)
        assert not numbers
