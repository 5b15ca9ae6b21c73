"""What every feature is crossed with. Each of these rules holds a promise of its own."""

import sqlite3
from contextlib import closing, contextmanager, suppress

import pandas as pd
import pytest

import hexnb
from hexnb.sharing.news import news
from hexnb.sharing.watch_news import WatchNews
from hexnb.widgets.console.tools import TOOLS
from tests.console.driving import text
from tests.roles.phones import Phones
from tests.seams.starts import SECRET
from tests.seams.table import HEXES, NothingToPickError, Table, step


@contextmanager
def never_refused():
    try:
        yield
    except hexnb.HexnbError as refusal:
        raise AssertionError("This is always allowed.") from refusal


class Histories(Table):
    def step_through(self, verb):
        for _ in range(self.pick(1, 2, 6)):
            with suppress(hexnb.RuleError):
                self.call(verb + self.pick("", "", "_edit"))

    @step
    def undo(self):
        self.check_closely()
        self.step_through("undo")
        self.check_closely()

    @step
    def undo_and_redo_some(self):
        self.check_closely()
        self.step_through("undo")
        self.step_through("redo")
        self.check_closely()

    @step
    def undo_and_redo_every_call(self):
        self.undoing = not self.undoing


class Knowledge(Table):
    @step
    def get_lost(self):
        if self.game.astray:
            return
        self.settle()
        self.gm.place(self.pick(HEXES))
        rule = self.new("veer")
        self.gm.add_rule(id=rule, on="move", stage="start", then="veer")
        for _ in range(12):
            if not self.game.astray:
                self.settle()
                offered = [each for each in self.game.actions if each.available]
                if ways := [each for each in offered if each.direction]:
                    way = self.pick(ways)
                    self.gm.act(way.name, **way.params)
                else:
                    self.gm.pass_time(1)
        self.gm.remove_rule(rule)
        if not self.game.astray:
            raise NothingToPickError("No way here leads astray.")

    @step
    def get_bearings(self):
        if self.game.astray:
            self.gm.give_bearings()
            assert self.game.believed_hex == self.game.hex

    @step
    def share_or_keep_back_the_map(self):
        before = self.game.player_view()
        self.gm.share_map(not self.game.shares_map)
        after = self.game.player_view()
        assert not WatchNews(before, after, self.game.rules.watches).lines
        if before.known.map:
            assert news(before.known, after.known) == ["The map is no longer shared"]
        self.check_published()

    @step
    def publish(self):
        game, folder = self.game, self.folder / "players"
        with never_refused():
            self.check_public(*game.newly_revealed(folder), game.watch_news().text)
            self.gm.publish(folder)
            assert hexnb.PlayerView.open(folder) == game.player_view()
            assert not game.newly_revealed(folder)
        self.check_published()
        self.check_public(*self.phones.every_page())
        if self.game.state.expedition.number:
            self.check_public(game.draft_report())

    def check_published(self):
        for file in (self.folder / "players").rglob("*"):
            if file.name in {"state.json", "index.html"}:
                self.check_public(file.read_text("utf-8"))
            elif file.is_file():
                assert SECRET.encode() not in file.read_bytes()


class Files(Table):
    def take_up(self, game):
        self.notebooks.insert(0, game)
        self.phones = Phones(game)
        self.check_closely()

    def close_all(self):
        self.check_closely()
        self.close_console()
        while self.notebooks:
            self.notebooks.pop().close()
        return self.folder / "game.hexnb"

    @step
    def reopen(self):
        self.calls.append("# Closed and opened again")
        path = self.close_all()
        if self.maybe():
            with closing(sqlite3.connect(path)) as database, database:
                database.execute("DELETE FROM snapshots")
        with never_refused():
            self.take_up(hexnb.Campaign.open(path))

    @step
    def go_to_the_other_notebook(self):
        self.calls.append("# In the other notebook")
        self.check_closely()
        with never_refused():
            other = self.notebooks.pop() if self.notebooks[1:] else None
            self.take_up(other or hexnb.Campaign.open(self.game.path))

    @step
    def restore_the_backup_made_on_closing(self):
        self.calls.append("# Closed, deleted and restored")
        game = self.game
        self.gm.note(SECRET)
        with never_refused():
            path = self.close_all()
            backup = game.backups[-1]
            path.unlink()
            self.take_up(hexnb.Campaign.restore(path, backup))

    @step
    def export_and_update(self):
        with never_refused():
            file = self.gm.export_world(self.new_path(self.pick("", "", ".xlsx")))
            self.exports.append(file)
            world = self.game.world
            assert hexnb.read_world(file) == world
            review = self.gm.update_world(file)
            assert not review, review
            assert self.game.world == world

    @step
    def begin_a_campaign_from_an_export(self):
        with never_refused():
            world = hexnb.read_world(self.gm.export_world(self.new_path()))
            with hexnb.Campaign.create(None, world) as other:
                assert other.world == self.game.world
                assert other.procedure.equals(self.game.procedure)

    @step
    def update_from_an_earlier_export(self):
        """It hasn't been changed since, so it has nothing to say."""
        for file in self.exports[-1:]:
            with never_refused():
                review = self.game.review_world(file)
            assert not review, review

    @step
    def export_change_and_update(self):
        hex, key = self.pick(HEXES), self.new(SECRET)
        with never_refused():
            self.gm.key_hex("0101", self.new(SECRET))
            folder = self.gm.export_world(self.new_path())
            self.gm.key_hex("0101", self.new(SECRET))  # The file's older key is no clash.
            hexes = pd.read_csv(folder / "hexes.csv", dtype=str, keep_default_na=False)
            hexes.loc[hexes.hex == hex, "key"] = key
            hexes.to_csv(folder / "hexes.csv", index=False)
            with self.game.copy() as by_hand:
                by_hand.key_hex(hex, key)
                review = self.gm.update_world(folder)
                assert review.changes.after.tolist() == [key], review
                assert review.clashes.empty, review
                assert self.game.world == by_hand.world

    @step
    def export_for_the_gm(self):
        with never_refused():
            self.gm.export_gazetteer(self.new_path(".html"))
            self.gm.export_map(self.new_path(".svg"), fog=True)
            self.gm.search(SECRET)
            self.gm.check()


class Designing(Table):
    @step
    def rerun_unchanged(self):
        with never_refused(), hexnb.rerun(self.game) as again:
            assert again.parting is None
            assert again.shares_map == self.game.shares_map
            assert again.departures.empty, again.departures
            assert (again.state, again.world) == (self.game.state, self.game.world)

    @step
    def rerun_changed(self):
        change = self.pick({"seed": 1}, {"rules": self.pick(hexnb.procedures().name)})
        self.calls.append(f"hexnb.rerun(game, **{change})")
        with hexnb.rerun(self.game, **change) as again, never_refused():
            assert not hexnb.compare(self.game, again).summary.empty
            self.check_amounts(again.state)

    @step
    def apply_a_draft(self):
        chance = self.pick(range(1, 7))
        self.calls.append(f"# A draft sets creatures_surprised to {chance}")
        with never_refused(), self.game.copy() as by_hand:
            draft = hexnb.Draft(self.game)
            assert draft.game.world == self.game.world
            for each in (draft, by_hand):
                each.tune(settings={"creatures_surprised": chance})
            draft.apply()
            assert self.game.world == by_hand.world
        self.check()

    @step
    def work_out_the_odds(self):
        self.settle()
        trip = {"back": self.maybe()}
        atlas = self.gm.atlas(within=1, **trip)
        reached = atlas.mean_days.dropna()  # A house rule may delay the party for ever.
        hex = self.pick(reached.index.drop(self.game.hex, errors="ignore"))
        with never_refused():
            odds = self.gm.forecast(hex, **trip)
        if odds.exact:
            assert atlas.mean_days[hex] == pytest.approx(odds.mean_days, rel=1e-3)

    @step
    def playtest(self):
        self.calls.append("hexnb.playtest(game, days=2, n=1)")
        hexnb.playtest(self.game, days=2, n=1, progress=False)
        self.check()


class Screens(Table):
    @step
    def open_a_tool(self):
        """The console then stays open, and follows every call."""
        self.console = self.console or self.game.console()
        self.console.catch_up()
        tool = self.pick(TOOLS)
        self.calls.append(f"console.tabs.open({tool!r})")
        self.console.tabs.open(tool)
        assert f"Day {self.game.day}" in text(self.console)
