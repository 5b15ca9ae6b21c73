"""Campaigns and watches for the map's benchmarks."""

import itertools

import hexnb
from hexnb.gm_map.gm_scene import gm_scene

SIDES = {"sample": None, "10,000 hexes": 100, "100,000 hexes": 316}


def campaign(side):
    world = hexnb.generate_world(side, side, seed=side) if side else hexnb.sample_world()
    return hexnb.Campaign.create(None, world, seed=11)


def scene_of(game):
    now = game.journal.now
    return gm_scene(now.prep, now.state)


def watches(game):
    """Plays a watch a step, keeping to one direction for long enough to leave the view."""
    for n in itertools.count():
        while game.open_encounter is not None:
            game.resolve("avoided")
        open_now = [a for a in game.actions if a.available and a.name in {"move", "night_camp"}]
        action = open_now[n // 25 % len(open_now)]
        game.act(action.name, **action.params)
        yield


def follow(view, game):
    """What the console asks of the map after each watch."""
    scene = scene_of(game)
    view.show_quickly(scene, follow=scene.party.cell)
    view.settle()
