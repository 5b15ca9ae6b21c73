"""Whatever else happens, the grid shows what was typed, and each cell is one undo."""

import itertools

from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    invariant,
    precondition,
    rule,
)

from hexnb.widgets.designer import watcher
from hexnb.world.comparing import changes_between
from tests.designer.driving import pick, put, shown, value_of
from tests.experiments.reading import setting
from tests.seams.running import run_machine
from tests.worlds import make_game

TABLE = [{"table": "wilds", "roll": n, "result": f"beast {n}"} for n in (1, 2)]
TYPED = {
    ("settings", "season_days", "value"): ["10", "90", "lots"],
    ("settings", "stale_days", "value"): ["30", "4", "-9"],
    ("table:wilds", 0, "roll"): ["1", "x"],
    ("table:wilds", 1, "result"): ["beast 2", "owls", "[nothing]"],
}
FROM_FILE = "settings", "travel.horse.miles", "value"


def cell(bench, sheet, row, column):
    if sheet == "settings":
        return value_of(bench, row)
    pick(bench, sheet)
    return shown(bench)["rows"][row][column]


class Designing(RuleBasedStateMachine):
    """`states` holds the cells after each step, as an ordinary undo stack would."""

    def __init__(self, bench_on, folder):
        super().__init__()
        self.game = make_game(size=(5, 5), tables=TABLE, path=folder / "vale.hexnb")
        self.file = self.game.export_world(folder / "vale") / "settings.csv"
        self.written = self.file.read_text(encoding="utf-8")
        self.run_cell = lambda: bench_on(
            self.game.path, "0504", watch=self.file.parent, cell=folder.name
        )
        self.bench = self.run_cell()
        self.states = [{key: cell(self.bench, *key) for key in (*TYPED, FROM_FILE)}]
        self.place, self.gm_can_undo = 0, False

    def expect(self, key, text):
        if self.states[self.place][key] != text:
            self.states[self.place + 1 :] = [self.states[self.place] | {key: text}]
            self.place += 1

    @rule(typed=st.sampled_from([(key, text) for key, texts in TYPED.items() for text in texts]))
    def type_in_a_cell(self, typed):
        (sheet, row, column), text = typed
        pick(self.bench, sheet)
        put(self.bench, row, **{column: text})
        self.expect(*typed)

    @precondition(lambda self: self.place)
    @rule(sheet=st.sampled_from(["settings", "terrains", "table:wilds"]))
    def undo(self, sheet):
        pick(self.bench, sheet)
        self.bench.view.editor.undo.click()
        self.place -= 1

    @precondition(lambda self: self.place + 1 < len(self.states))
    @rule()
    def redo(self):
        self.bench.view.editor.redo.click()
        self.place += 1

    @rule(rules=st.sampled_from(["four-watch", "three-watch", "classic"]))
    def switch_rules(self, rules):
        self.bench.view.rules.value = rules

    @rule(miles=st.sampled_from("234"))
    def take_a_saved_file(self, miles):
        self.file.write_text(f"{self.written}travel.horse.miles,{miles}\n", encoding="utf-8")
        review = self.bench.view.review
        review.read()
        assert "Changed in both" not in review.widget.html
        if review.widget.html:
            review.widget.click({"do": "take"})
        self.expect(FROM_FILE, miles)

    @precondition(lambda self: not self.bench.view.footer.applying.disabled)
    @rule()
    def apply(self):
        revision, faulty = self.game.revision, self.bench.view.editor.unfinished
        self.bench.view.footer.outcome.click({"do": "apply", "prefer": "draft"})
        assert self.game.revision == revision + (not faulty)
        if not faulty:
            assert not changes_between(self.game.world, self.bench.game.world)
            self.states, self.place, self.gm_can_undo = [self.states[self.place]], 0, True

    @rule(day=st.integers(1, 4))
    def gm_edits(self, day):
        if self.game.set_setting("start_day", day).facts:
            self.gm_can_undo = True
        self.bench.refresh()

    @precondition(lambda self: self.gm_can_undo)
    @rule()
    def gm_undoes(self):
        self.game.undo_edit()
        self.gm_can_undo = False
        self.bench.refresh()

    @rule()
    def restart(self):
        self.bench = self.run_cell()

    @invariant()
    def the_bench_shows_the_truth(self):
        bench, state = self.bench, self.states[self.place]
        assert "hx-error" not in bench.view.notice.html
        assert {key: cell(bench, *key) for key in state} == state
        assert value_of(bench, "start_day") == str(setting(self.game, "start_day"))
        assert bench.view.editor.undo.disabled == (self.place == 0)
        assert bench.view.editor.redo.disabled == (self.place + 1 == len(self.states))
        differs = bool(changes_between(self.game.world, bench.game.world))
        assert bench.view.footer.applying.disabled != differs

    def teardown(self):
        self.bench.close()
        self.game.close()


def test_nothing_typed_is_lost(bench_on, tmp_path, monkeypatch):
    monkeypatch.setattr(watcher, "SECONDS", 3600)  # The rules above do the polling.
    folders = (tmp_path / str(n) for n in itertools.count())
    run_machine(lambda: Designing(bench_on, next(folders)), examples=3, steps=25)
