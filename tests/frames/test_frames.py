import pandas as pd
import pytest

from tests.rules.scenes import feature, pc, sleep, step
from tests.worlds import make_game

FRAMES = "resources encounters rumors party features log rolls weather factions".split()  # noqa: SIM905


@pytest.fixture(scope="module")
def played():
    game = make_game(
        features=[feature("Well"), feature("Cave", "hidden")],
        factions=[{"name": "Elk", "hex": "0101", "clock": 3}, {"name": "Fog"}],
        party=[pc("Wren"), {"name": "Mule", "kind": "mount"}],
    )
    game.start_session()
    game.hear_rumor("Wolves", hex="0101")
    step(game, "N", forage=1)
    sleep(game, encounter=1)
    game.resolve("fought", damage={"Wren": 2})
    return game


@pytest.mark.parametrize("name", FRAMES)
def test_dtypes_are_the_same_when_empty(played, name):
    bare = make_game()
    bare.remove_member("Wren")
    bare.remove_member("Osk")
    full, empty = getattr(played, name), getattr(bare, name)
    assert len(full) > 0
    assert full.dtypes.to_dict() == empty.dtypes.to_dict()
    assert (full.index.name, full.index.dtype) == (empty.index.name, empty.index.dtype)
    assert object not in set(full.dtypes)


@pytest.mark.parametrize("name", FRAMES)
def test_a_frame_is_a_copy(played, name):
    before = getattr(played, name).copy()
    frame = getattr(played, name)
    frame.iloc[0, 0] = 99 if frame.dtypes.iloc[0] == "int64" else "changed"
    pd.testing.assert_frame_equal(getattr(played, name), before)


def test_supplies_are_a_copy_too(played):
    played.supplies["rations"] = 0
    assert played.supplies["rations"] == 18


def test_the_ledger(played):
    columns = ["day", "watch", "resource", "change", "balance", "reason"]
    assert list(played.resources)[:6] == columns
    assert played.resources[columns].to_numpy().tolist() == [
        [1, "morning", "rations", 20, 20, "start"],
        [1, "morning", "wood", 10, 10, "start"],
        [1, "morning", "torches", 5, 5, "start"],
        [1, "morning", "wood", 1, 11, "forage"],
        [1, "night", "rations", -2, 18, "night camp"],
        [1, "night", "wood", -3, 8, "night camp"],
    ]


def test_the_promised_columns(played):
    assert list(played.encounters)[:6] == ["day", "watch", "hex", "region", "result", "outcome"]
    assert played.party.loc["Wren", ["hp", "fatigue"]].tolist() == [4, 0]
    assert played.features[["name", "known"]].to_numpy().tolist() == [
        ["Well", True],
        ["Cave", False],
    ]
    die = played.rolls.query("name == 'forage'").iloc[0]
    assert (die.dice, die.value, die.threshold, die.result, die.typed) == ("d6", 1, 3, "wood", True)


def test_undone_play_leaves_every_frame(played):
    game = played.copy()
    game.hear_rumor("Bears")
    sleep(game, encounter=1)
    for _ in range(3):
        game.undo()
    for name in FRAMES:
        pd.testing.assert_frame_equal(getattr(game, name), getattr(played, name))
