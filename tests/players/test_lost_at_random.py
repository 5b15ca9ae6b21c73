"""Random play and edits on the sample world, where the land soon contradicts a lost party's map."""

import random
from contextlib import suppress
from dataclasses import replace

import pytest

import hexnb
from hexnb.grid import disk
from hexnb.players.reading import decode
from hexnb.rules.events import MovedAstray
from hexnb.world.stock import PROCEDURES


def deed(game, chance):
    grid = game.world.grid
    hex = grid.label(chance.choice(disk(game.state.cell, 2)))
    place = chance.choice(list(game.world.own.features)).id
    offered = [
        a for a in game.actions if a.available and a.needs in {"nothing", "steps"} and not a.choices
    ]
    ways = [a for a in offered if a.direction or a.name == "turn_back"] or offered
    if game.open_encounter:
        return "resolve", {"outcome": "avoided"}
    if game.state.questions:
        return "answer", {"answer": game.state.questions[0].answers[0][0]}
    rolls = {"rolls": {"navigation": chance.choice([1, 1, 6])}}
    return chance.choice(
        [
            *((a.name, a.params | rolls) for a in chance.choices(ways, k=12 * bool(ways))),
            ("reveal_hex", {"hex": hex, "radius": chance.randrange(3), "features": True}),
            ("hide_hex", {"hex": hex, "radius": chance.randrange(2)}),
            ("paint", {"hexes": [hex], "terrain": chance.choice(["swamp", "hills"])}),
            (chance.choice(["reveal_feature", "hide_feature", "name_feature"]), {"feature": place}),
            (chance.choice(["start_expedition", "end_expedition"]), {}),
            *((name, {}) for name in ("undo", "undo", "redo", "undo_edit", "force_encounter")),
        ]
    )


def play(game, name, params):
    with suppress(hexnb.HexnbError):
        getattr(game, name)() if name.startswith(("undo", "redo")) else game.act(name, **params)


def true_map(game):
    if game.astray:
        game.give_bearings()
    known = game.player_view().known
    return replace(known, map=replace(known.map, differences=()))


@pytest.mark.parametrize("rules", PROCEDURES)
def test_the_view_keeps_up_and_ends_as_that_of_a_party_that_was_told(rules):
    seed = 1
    chance, games = random.Random(seed), []
    for lost_map in ("believed", "held"):
        world = hexnb.sample_world()
        settings = {"lost_map": lost_map, "start": "0204"}
        settings |= {} if rules == "three-watch" else {"lost": "veer"}
        rows = [
            hexnb.world.amend(world, "settings", name, {"setting": name, "value": value})
            for name, value in settings.items()
        ]
        games.append(hexnb.Campaign.create(None, hexnb.world.edit(world, rows)[0], rules, seed))
    game, told = games
    for n in range(60):
        name, params = deed(game, chance)
        # Only a misled party can be shown a place twice, and the two histories must stay in step.
        if name != "reveal_feature" or params["feature"] not in game.state.chart.known:
            play(game, name, params), play(told, name, params)
        view = game.player_view()
        assert not view.known.astray
        if n % 6 == 5:
            assert decode(view.to_json(), "it") == view.known == game.copy().player_view().known
            assert game.watch_news().text
    assert game.journal.facts(MovedAstray)
    assert true_map(game) == true_map(told)
