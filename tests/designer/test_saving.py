"""A draft outlives its kernel. Benches share nothing but files, so a new one is a restart."""

import pandas as pd
import pytest

import hexnb
from hexnb.errors import StorageError
from hexnb.widgets.designer import Bench, storage
from tests.designer.driving import (
    eventually,
    open_by_mouse,
    pick,
    set_by_hand,
    value_of,
    watch_by_mouse,
)
from tests.experiments.reading import setting
from tests.worlds import make_game, make_world


@pytest.fixture
def game(tmp_path):
    with make_game(path=tmp_path / "games" / "vale.hexnb") as game:
        yield game


def drafts(folder):
    return list((folder / storage.FOLDER).glob("*.*.*.json"))


def test_nothing_is_written_for_a_draft_or_a_bench_that_is_not_shown(bench_on, game, tmp_path):
    for draft in (hexnb.Draft(game.path), Bench(game.path)):
        draft.settings = {"fire": 1}
    assert not list(tmp_path.rglob(storage.FOLDER))


def test_the_campaign_and_its_watched_file_stay_open_with_no_changes_made(bench_on, game):
    first = bench_on()
    open_by_mouse(first, "games/vale.hexnb")
    watch_by_mouse(first, folder := game.export_world("vale"))
    for _ in range(2):
        bench = bench_on()
        assert (bench.campaign.id, bench.watching) == (game.id, folder.resolve())
    assert bench_on(make_world()).campaign is None


def test_the_grid_comes_back_on_the_sheet_that_was_picked(bench_on, game):
    set_by_hand(first := bench_on(game.path), "fire", "1")
    pick(first, "terrains")
    first.save()
    assert bench_on(game.path).view.editor.menu.value == "terrains"


def test_the_menu_tells_the_sample_from_a_campaign_of_the_same_name(bench_on, game):
    bench = bench_on(menu=True)
    assert "Go on with the sample" in bench.view.title.html
    open_by_mouse(bench, "games/vale.hexnb")
    bench.show_menu()
    assert "Go on with vale.hexnb" in bench.view.title.html


def test_a_draft_follows_its_campaigns_id_with_its_undo_and_redo(bench_on, game):
    first = bench_on(game.path)
    for value in ("1", "lots", "2"):
        set_by_hand(first, "fire", value)
    first.undo()
    first.close()
    renamed = game.path.rename(game.path.with_name("dale.hexnb"))
    make_game(path=game.path)
    bench = bench_on(renamed)
    assert (value_of(bench, "fire"), setting(bench.game, "fire")) == ("lots", 1)
    bench.redo()
    assert setting(bench.game, "fire") == 2
    assert len(drafts(renamed.parent)) == 1
    assert bench_on(game.path, cell="second").changes.empty


def test_an_apply_can_be_undone_and_made_again_after_a_restart(bench_on, game):
    first = bench_on(game.path)
    set_by_hand(first, "fire", "1")
    first.apply()
    assert bench_on(game.path).changes.empty
    assert setting(game, "fire") == 1
    game.undo_edit()
    bench_on(game.path).apply()
    assert setting(game, "fire") == 1


def test_a_world_that_has_moved_on_keeps_its_own_changes_and_the_drafts(bench_on):
    folder = hexnb.write_world(make_world(terrains=[{"terrain": "bog", "sight": 1}]), "vale")
    first = bench_on(folder)
    set_by_hand(first, "fire", "1")
    first.close()
    hexnb.write_world(make_world(settings={"lost_hard": 5}), folder, overwrite=True)
    bench = bench_on(folder)
    assert (list(bench.changes["key"]), setting(bench.game, "lost_hard")) == (["fire"], 5)


@pytest.mark.parametrize(
    "damage",
    [lambda t: t[:40], lambda _: "[]", lambda t: t.replace('"settings"', '"spells"')],
    ids=["cut short", "another shape", "another sheet"],
)
def test_a_damaged_file_is_reported_and_kept(bench_on, game, tmp_path, damage):
    first = bench_on(game.path)
    set_by_hand(first, "fire", "1")
    first.close()
    for file in tmp_path.rglob("*.json"):
        file.write_text(damage(file.read_text(encoding="utf-8")), encoding="utf-8")
    bench = bench_on(game.path)
    assert "is damaged" in bench.view.saved.html
    assert list(game.path.parent.rglob("*.damaged"))
    set_by_hand(bench, "fire", "2")
    assert value_of(bench_on(game.path), "fire") == "2"


def test_a_campaign_that_is_gone_is_named(bench_on, game):
    open_by_mouse(bench_on(), "games/vale.hexnb")
    game.path.unlink()
    assert "no campaign file" in bench_on().view.saved.html


def test_two_benches_keep_their_own_drafts_and_can_share_them(bench_on, game):
    one, other = bench_on(game.path), bench_on(game.path, cell="second")
    set_by_hand(one, "fire", "1")
    set_by_hand(other, "lost_hard", "5")
    one = bench_on(game.path)
    assert list(one.changes["key"]) == ["fire"]
    one.view.saved.click({"do": "take", "file": str(*one.other_drafts)})
    assert set(one.changes["key"]) == {"fire", "lost_hard"}
    eventually(lambda: len(drafts(game.path.parent)) == 2)
    assert list(bench_on(game.path, cell="second").changes["key"]) == ["lost_hard"]


def test_changes_are_kept_for_later_or_dropped_on_opening_something_else(bench_on, game):
    bench = bench_on(game.path)
    set_by_hand(bench, "fire", "1")
    for answer, fire in (("keep", "1"), ("drop", "3")):
        open_by_mouse(bench, "", changes=answer)
        assert bench.changes.empty
        open_by_mouse(bench, "games/vale.hexnb")
        assert value_of(bench, "fire") == fire


def test_a_folder_that_cannot_be_written_says_so_and_the_kernel_keeps_the_draft(
    bench_on, monkeypatch
):
    def refuse(*_, **__):
        raise StorageError("The disk is full.")

    monkeypatch.setattr(storage, "write_file", refuse)
    monkeypatch.setattr(storage, "_unwritten", {})
    first = bench_on()
    set_by_hand(first, "fire", "1")
    assert "end with this kernel" in first.view.saved.html
    assert value_of(bench_on(), "fire") == "1"


def test_a_saved_change_that_no_longer_fits_is_listed(bench_on, game):
    game.set_table("birds", pd.DataFrame({"roll": ["1"], "result": ["owls"]}))
    set_by_hand(bench_on(game.path), "weather_table", "birds")
    game.undo_edit()
    assert "Not in force: Setting “weather_table”" in bench_on(game.path).view.footer.changes.html


@pytest.mark.parametrize("changes", ["bring", "drop"])
def test_only_the_campaign_on_the_bench_is_left_open(bench_on, game, monkeypatch, changes):
    opened, closed, really_open = [], [], hexnb.Campaign.open

    def noting(path):
        opened.append(really_open(path))
        return opened[-1]

    bench = bench_on(make_world())
    set_by_hand(bench, "fire", "1")
    bench.export("changed")
    with monkeypatch.context() as patch:
        patch.setattr(hexnb.Campaign, "open", noting)
        patch.setattr(hexnb.Campaign, "close", lambda game: closed.append(id(game)))
        bench.changes_to_bring(game.path)
        (bench.move if changes == "bring" else bench.drop_and_open)(game.path)
    assert [each for each in opened if id(each) not in closed] == [bench.campaign]
