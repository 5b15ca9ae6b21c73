"""Whatever a user passes, a call either works or is refused in a sentence, changing nothing."""

import inspect

import numpy as np
import pandas as pd
import pytest

from hexnb import HexnbError
from hexnb.campaign.between_watches import BetweenWatches
from hexnb.campaign.prep import Preparation
from hexnb.campaign.rulings import Rulings
from hexnb.campaign.watches import WatchActions
from tests.rules.scenes import QUIET, feature, refused, road, three, to_night
from tests.worlds import make_game

ODD = [
    *(None, True, -1, 10**30, 1.5, float("nan"), pd.NA, b"\xff", object(), print),
    *("", " ", "nope", "\ud800", "a\0b", "[x] d0", "x" * 300_000),
    *([], [None], [[1]], {}, {1: 2}, {"Wren": "x"}, {"x"}, np.array([1, 2]), pd.Series([1, 2])),
    pd.DataFrame({"roll": [None], "result": [[1]]}),
]
GOOD = {
    "move": {"direction": "N"},
    "fast_travel": {"to": "0504"},
    "resolve": {"outcome": "fought"},
    "downtime": {"days": 1},
    "pass_time": {"watches": 1},
    "change_supplies": {"changes": {"wood": 1}},
    "change_hp": {"member": "Wren", "by": -1},
    "add_member": {"name": "Ida"},
    "update_member": {"member": "Wren", "player": "Ann"},
    "correct_encounter": {"encounter": 1},
    "set_faction": {"name": "Elk", "progress": 1},
    "set_setting": {"name": "fire", "value": 2},
    "table": {"name": "wilds"},
    "set_table": {"name": "wilds", "frame": pd.DataFrame({"roll": [1], "result": ["A rat"]})},
    "act": {"action": "camp"},
    "answer": {"answer": "Yes"},
}
USUAL = {"hex": "0504", "member": "Osk", "feature": "Vault", "text": "Hello", "rumor": "Wolves"}
USUAL |= {"status": "false"}
KEYWORDS = {
    "add_member": "kind hp max_hp player status traits nope",
    "update_member": "name kind hp max_hp player status traits fatigue",
    "correct_encounter": "outcome result number distance reaction seen_as",
    "change_supplies": "rope",
    "assign_roles": "caller boss",
    "actions_with": "pace forage steps",
    "act": "nope",
    "move": "forage pace",
    "turn_back": "forage",
}
METHODS = [
    *(name for part in (WatchActions, Rulings, BetweenWatches, Preparation) for name in vars(part)),
    *("act", "actions_with", "journey_to", "undo", "redo_edit"),
]


def ready_for(method):
    rules = "three-watch" if method in {"travel", "supply", "accept_feature", "interact"} else None
    game = make_game(
        rules=rules or "four-watch",
        features=[feature("Vault", "secret", seen_as="A door")],
        paths=[road("0505-0504")],
        factions=[{"name": "Elk", "clock": 3}],
        rumors=[{"text": "Wolves", "heard": "yes"}, {"text": "Bears"}],
    )
    game.place("0504")
    game.place("0505")
    game.force_encounter()
    if method not in {"resolve", "reroll_encounter", "dismiss_encounter"}:
        game.resolve("omen")
    if method == "accept_feature":
        game.explore(rolls=QUIET)
    if method == "write_report":
        game.start_expedition()
    return to_night(game) if method == "night_camp" else game


@pytest.mark.parametrize("method", [name for name in METHODS if not name.startswith("_")])
def test_a_bad_argument_is_refused_in_a_sentence(method):
    start = ready_for(method)
    game = start.copy()
    parameters = inspect.signature(getattr(game, method)).parameters.values()
    good = {p.name: USUAL[p.name] for p in parameters if p.default is p.empty and p.name in USUAL}
    good |= GOOD.get(method, {})
    named = [p.name for p in parameters if p.kind != p.VAR_KEYWORD]
    faults = []
    for name in [*(name for name in named if name != "action"), *KEYWORDS.get(method, "").split()]:
        for value in ODD:
            params = good | {name: value}
            leading = [
                params.pop(each) for each in ("action", "steps") if each in params and each in named
            ]
            try:
                getattr(game, method)(*leading, **params)
            except HexnbError as error:
                said = str(error)
                assert game.revision == start.revision
                if said[-1] not in ".?" or "pydantic" in said or "[key]" in said:
                    faults.append((name, repr(value)[:20], said[:200]))
            except Exception as error:  # noqa: BLE001 - listed below, all at once
                faults.append((name, repr(value)[:20], repr(error)[:200]))
            if game.revision != start.revision:
                assert game.copy().state == game.state
                assert len(game.log) + len(game.party) + len(game.encounters) > 0
                game = start.copy()
    assert not faults, "\n".join(map(str, faults))


def test_numpy_and_pandas_values_are_as_good_as_pythons():
    game = make_game()
    game.place(np.int64(404))
    game.move(np.str_("N"), rolls={"encounter": np.int8(1)})
    game.resolve("fought", damage=pd.Series({"Wren": 3}))
    game.hunt(favourable=np.True_, rolls=pd.Series({"hunt": 3, "yield": 2, "encounter": 6}))
    game.change_supplies(pd.Series({"wood": 1}), rations=np.float64(2))
    game.start_expedition(game.party.index[:1], start=game.world.hexes.index[0])
    game.downtime(np.int32(2))
    game.set_setting("hex_miles", np.float64(3))
    assert (game.hex, game.day, game.supplies["rations"]) == ("0101", 3, 24)
    assert (game.party.hp["Wren"], game.party.status["Osk"]) == (5, "home")


def test_a_route_may_be_any_list():
    game = three()
    game.travel(np.array(["0504", "0503"]), rolls=QUIET)
    assert game.hex == "0503"
    with refused(game, "The map ends there"):
        game.travel(["N"] * 100_000)


@pytest.mark.parametrize(
    ("call", "sentence"),
    [
        (lambda g: g.act("mvoe"), "no action “mvoe”. Did you mean “move”?"),
        (lambda g: g.act("move", dir="N"), "move takes no “dir”. Choose from direction, forage"),
        (lambda g: g.move(), "Say which way to move: N, NE"),
        (lambda g: g.move("N", forage="fish"), "no forage “fish”. Choose from wood, rations or"),
        (lambda g: g.place("1212"), "Hex 1212 is not on the map."),
        (lambda g: g.downtime(0), "days can't be “0”. It should be greater than or equal to 1"),
        (lambda g: g.downtime(10**6), "less than or equal to 3650"),
        (lambda g: g.act(None), "no action “None”"),
        (lambda g: g.act("begin"), "already begun"),
    ],
)
def test_the_sentence_names_the_cause_and_the_fix(call, sentence):
    game = make_game()
    with refused(game, sentence):
        call(game)
