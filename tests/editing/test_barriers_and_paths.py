import pytest

import hexnb
from hexnb import HexnbError
from hexnb.drawing import to_svg
from hexnb.drawing.player_scene import player_scene
from hexnb.errors import StorageError, WouldRevealError
from hexnb.exports.gazetteer import gazetteer
from hexnb.gm_map.gm_scene import gm_scene
from hexnb.players.known import Link
from hexnb.players.reading import decode
from hexnb.sharing.news import news
from hexnb.world import SHEETS
from hexnb.world.merge import title_of
from tests.players.games import QUIET
from tests.worlds import make_game


def links(game):
    return game.player_view().known.map.links


def edited(game, **sheets):
    frames = {name: getattr(game.world, name) for name in SHEETS}
    return hexnb.World.from_frames(**frames | sheets)


def test_a_barrier_blocks_until_it_has_a_cost_or_a_trail_passes_it():
    game = make_game()
    assert "blocks the way" in str(game.add_barrier("0505", "0504"))
    with pytest.raises(HexnbError, match="cliff is in the way"):
        game.move("N", rolls=QUIET)
    game.update_barrier("0504", "0505", cost=2)
    game.move("N", rolls=QUIET)
    assert game.state.position.cost == 3
    game.undo()
    game.update_barrier("0504", "0505", cost=None)
    game.draw_trail("0505", "0503")
    game.move("N", rolls=QUIET)
    assert (game.hex, game.state.position.origin) == ("0504", None)


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda g: g.add_barrier("0101", "0103"), "0101 and 0103 don't adjoin"),
        (lambda g: g.add_barrier("0101", "0101"), "don't adjoin"),
        (lambda g: g.add_barrier("0101", "0100"), "not on the map"),
        (lambda g: g.add_barrier("0202", "0201", "wall"), "already a cliff between 0201 and 0202"),
        (lambda g: g.add_barrier("0101", "0102", cost=-1), "cost can't be “-1”"),
        (lambda g: g.add_barrier("0101", "0102", cost="nan"), "cost can't be"),
        (lambda g: g.add_barrier("0101", "0102", ""), "“kind” is blank"),
        (lambda g: g.update_barrier("0201", "0202", cots=1), "Did you mean “cost”"),
        (lambda g: g.update_barrier("0201", "0202", hexes="0101-0102"), "stays on its edge"),
        (lambda g: g.remove_barrier("0101", "0102"), "no barrier between 0101 and 0102"),
        (lambda g: g.draw_path("trial", "0101", "0102"), "Did you mean “trail”"),
        (lambda g: g.set_setting("paths", "road river"), "still has a trail"),
    ],
)
def test_a_refusal_says_why_and_changes_nothing(edit, message):
    game = make_game(
        barriers=[{"kind": "cliff", "hexes": "0201-0202"}],
        paths=[{"kind": "trail", "hexes": "0301-0302"}],
    )
    revision = game.revision
    with pytest.raises(HexnbError, match=message):
        edit(game)
    assert game.revision == revision


def test_players_get_a_barrier_once_they_have_seen_both_its_hexes():
    game = make_game()
    assert not game.add_barrier("0504", "0503", cost=3, notes="Crumbling").reveals
    before = game.player_view().known
    assert links(game) == ()
    game.reveal_hex("0503")
    assert links(game) == (Link("cliff", ("0503", "0504"), barrier=True),)
    assert "Cliff (between 0503 and 0504)" in news(before, game.player_view().known)
    shown = game.player_view()
    assert not game.update_barrier("0504", "0503", cost=None, notes="Sheer").reveals
    assert game.player_view() == shown
    game.hide_hex("0503")
    assert links(game) == ()


def test_an_unusual_kind_is_the_gms_own_word():
    game = make_game(settings={"paths": "road trail river ley"})
    assert list(game.add_barrier("0505", "0504", "lich ward").reveals) == [
        "A barrier between 0504 and 0505"
    ]
    assert list(game.draw_path("ley", "0505", "0506").reveals) == ["A path in 0505 and 0506"]
    assert [link.kind for link in links(game)] == ["barrier", "path"]
    assert not game.update_barrier("0505", "0504", kind="illusion").reveals
    details = {"seen_as": "Cliff"}
    with pytest.raises(WouldRevealError, match="A cliff"):
        game.act("update_barrier", hexes=["0505", "0504"], details=details, reveal=False)
    game.remove_barrier("0505", "0504")
    with pytest.raises(WouldRevealError, match="A barrier between"):
        game.undo_edit(reveal=False)


def test_trails_and_barriers_are_read_back_from_a_published_state():
    (game := make_game()).draw_trail("0505", "0504")
    game.add_barrier("0505", "0504", "river")
    data = game.player_view().to_json()
    assert decode(data, "state.json") == game.player_view().known


def test_a_published_barrier_between_distant_hexes_is_damage():
    (game := make_game()).add_barrier("0505", "0504")
    data = game.player_view().to_json().replace(b'["0504","0505"]', b'["0504","0506"]')
    with pytest.raises(StorageError, match="damaged"):
        decode(data, "state.json")


def test_each_kind_is_drawn_and_in_the_legend(tmp_path):
    game = make_game(settings={"paths": "road trail river ley"})
    game.draw_trail("0505", "0506")
    game.draw_path("ley", "0505", "0405")
    game.add_barrier("0505", "0504", cost=1)
    game.add_barrier("0505", "0604", "ward")
    ours = to_svg(gm_scene(game.journal.now.prep, game.state))
    assert all(f">{words}<" in ours for words in ("Trail", "Ley", "Cliff, passable", "Ward"))
    game.publish(tmp_path / "players")
    page = (tmp_path / "players" / "index.html").read_text(encoding="utf-8")
    for theirs in (to_svg(player_scene(game.player_view())), page):
        assert all(words in theirs for words in ("Trail", "Path", "Cliff", "Barrier"))
        assert not any(words in theirs for words in ("Ley", "passable", "Ward"))


def test_search_and_the_gazetteer_have_them():
    game = make_game(at={"0505": {"key": "Camp"}})
    game.add_barrier("0505", "0504", "chasm", cost=2, notes="Rope at <b>0101</b>")
    game.draw_trail("0505", "0507", seen_as="Goat track")
    assert list(game.search("rope").kind) == ["barrier"]
    assert list(game.search("goat trail").hex) == ["0505"]
    page = gazetteer(game.world)
    assert all(words in page for words in ("(chasm)", "Costs 2 more to cross", "· trail"))
    assert 'Rope at &lt;b&gt;<a href="#hex-0101">' in page


def test_an_update_merges_a_barrier_by_column(tmp_path):
    game = make_game(barriers=[{"kind": "cliff", "hexes": "0202-0201"}])
    sheet = game.world.barriers
    sheet.loc[0, ["cost", "notes"]] = 2, "From the file"
    sheet.loc[1, ["kind", "hexes"]] = "wall", "0302-0301"
    file = edited(game, barriers=sheet)
    game.update_barrier("0201", "0202", seen_as="Scarp", notes="From the console")
    review = game.update_world(file)
    assert "Cliff between 0201 and 0202" in str(review)
    assert len(review.clashes) == 1
    first, second = game.world.own.barriers
    assert (first.cost, first.seen_as, first.notes) == (2, "Scarp", "From the console")
    assert second.kind == "wall"
    game.remove_barrier("0301", "0302")
    assert hexnb.read_world(game.export_world(tmp_path / "w.xlsx")) == game.world


def test_a_path_that_changes_kind_in_the_file_keeps_the_consoles_edits():
    game = make_game(paths=[{"kind": "road", "hexes": "0101-0102-0103"}])
    file = edited(game, paths=game.world.paths.assign(kind="trail").drop(columns="id"))
    game.erase_road("0102", "0103")
    assert game.update_world(file).clashes.empty
    assert game.world.paths[["kind", "hexes"]].to_numpy().tolist() == [["trail", "0101-0102"]]


def test_text_mappers_cliffs_are_drawn_but_cost_nothing(tmp_path):
    lines = [f"0{x}0{y} plain" for x in (1, 2, 3) for y in (1, 2, 3)]
    lines += ["0202 cliff0 cliff1 cliff3", "0102 cliff3", "0101 cliff1", "0101-0103 trail"]
    (tmp_path / "map.txt").write_text("\n".join(lines), encoding="utf-8")
    world = hexnb.read_world(tmp_path / "map.txt")
    assert sorted(world.barriers.hexes) == ["0102-0202", "0201-0202", "0202-0303"]
    assert set(world.barriers.cost) == {0}
    assert list(world.paths.kind) == ["trail"]
    assert "Read 3 cliffs, free to cross" in repr(world)


@pytest.mark.parametrize(
    ("hexes", "between"), [("0101-0102", "0101 and 0102"), ("1-1 1-2", "1-1 and 1-2")]
)
def test_a_barrier_is_titled_by_its_two_hexes_whatever_the_numbering(hexes, between):
    row = {"kind": "cliff", "hexes": hexes}
    assert title_of("barriers", "", (row,)) == f"Cliff between {between}"
