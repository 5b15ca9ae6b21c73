"""What is cached for a world must follow the party, and must go when the world does."""

import gc
import weakref

from tests.worlds import make_game


def test_routes_follow_a_change_to_the_party():
    game = make_game(at={"0504": "water"})
    assert "0504" not in game.watches_from_party()
    game.set_travel("boat")
    assert "0504" in game.watches_from_party()
    game.undo()
    assert "0504" not in game.watches_from_party()


def test_a_world_that_was_searched_can_be_freed():
    game = make_game()
    repr(game.routes("0502"))
    world = weakref.ref(game.world)
    del game
    gc.collect()
    assert world() is None
