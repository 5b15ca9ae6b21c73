"""What is kept from one publish to the next must never show in what is published."""

from dataclasses import replace

import hexnb
from hexnb.exports import page_tiles
from hexnb.exports.page import page_bytes
from tests.players.games import go_astray, step
from tests.worlds import make_game


def published(game):
    view = replace(game.player_view(), campaign="")  # A copy has an id of its own.
    return view.to_json(), page_bytes(view)


def afresh(game, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("hexnb.exports.page._last", [])
        return published(game.copy())


def test_each_kind_of_change_publishes_as_it_would_from_nothing(monkeypatch):
    game = make_game(size=(26, 26), settings={"start": "1112"})
    changes = [
        game.start_expedition,
        lambda: step(game, "N"),
        lambda: game.reveal_hex("1212", 14),
        lambda: game.paint("1105", "water"),
        lambda: game.paint("1205", "water"),
        lambda: game.draw_road("1108", "1208", "1308", name="The Way"),
        lambda: game.key_hex("2020", name="Far Field"),
        lambda: game.class_terrain("plains", colour="#123456"),
        lambda: game.add_feature("1206", "Mill"),
        lambda: game.reveal_feature("Mill"),
        lambda: game.pin("2424", "Bears"),
        lambda: game.hear_rumor("Gold", hex="2602", pin=True),
        game.force_encounter,
        lambda: game.resolve("avoided", seen_as="Riders"),
        lambda: game.change_supplies(rations=1),
        game.undo,
        game.redo,
        game.undo,
        lambda: game.change_supplies(rations=2),
        lambda: (game.undo(), game.change_supplies(rations=3), game.change_supplies(rations=1)),
        lambda: game.hide_hex("1205", 1),
        game.undo_edit,
        lambda: game.erase_road("1208", "1308"),
        lambda: game.paint(["1110", "1011", "1211"], "swamp"),
        lambda: game.pass_time(days=1),
        lambda: go_astray(game),
        game.give_bearings,
        game.end_expedition,
    ]
    before = published(game)
    for n, change in enumerate(changes):
        change()
        before, after = published(game), before
        assert before == afresh(game, monkeypatch), n
    assert before != after


def test_a_watch_reads_only_its_own_entry_and_redraws_only_land_nearby(monkeypatch):
    game = make_game(size=(60, 60))
    game.reveal_hex("3030", 90)
    published(game)
    step(game, "N")
    drawn, draw = [], page_tiles.draw_chunk
    monkeypatch.setattr(page_tiles, "draw_chunk", lambda *a: drawn.append(1) or draw(*a))
    monkeypatch.setattr(game.journal, "facts", None)
    published(game)
    assert 0 < len(drawn) <= 9


def test_land_beyond_the_numbers_is_drawn_beside_land_with_long_ones():
    game = hexnb.Campaign.create(None, hexnb.generate_world(120, 14, seed=1), seed=1)
    game.grow_map("west", 3)
    game.draw_road("xm1y11", "000011", "000012", "xm1y13")
    game.reveal_hex(game.hex, 140)
    assert b">xm1y11<" in published(game)[1]
