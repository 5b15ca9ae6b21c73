"""An edit is checked like a whole world, and replays to the same one."""

import pytest

import hexnb
from hexnb.world import SHEETS, Change, amend, build_world, edit, replay, table_change
from tests.worlds import make_world

WORLD = make_world(
    features=[
        {"hex": "0101", "name": "Key", "id": "key", "Heights": "dizzy", "height": ""},
        {"hex": "0102", "name": "Door", "id": "door", "unlocked_by": "key"},
    ],
    regions=[{"name": "Fen", "centre": "0303"}],
)


def test_edits_replay_and_survive_saving():
    world, made = edit(
        WORLD,
        [
            amend(WORLD, "hexes", "0101", {"terrain": "Woods", "Owner": "Baron"}),
            amend(WORLD, "hexes", "1001", {"hex": "1001", "terrain": "water"}),
            Change("hexes", "0909"),
            amend(WORLD, "features", "key", {"name": "Brass key"}),
            Change("features", "", ({"hex": "1001", "name": "Buoy"},)),
            table_change("Fen", [{"roll": "1–6", "result": "Eels"}]),
            amend(WORLD, "settings", "fire", {"setting": "fire", "value": 1}),
        ],
    )
    assert world.hexes.loc["0101", ["terrain", "Owner"]].tolist() == ["forest", "Baron"]
    assert (len(world.hexes), world.ruleset.settings["fire"].value) == (81, 1)
    assert world.feature("door").unlocked_by == world.feature("Brass key").id
    assert world.feature("key").extra == {"Heights": "dizzy"}
    assert world.region_at(world.cell("0303")).table == "Fen"
    assert replay(WORLD, made) == world == build_world({n: world.sheet(n) for n in SHEETS})
    assert WORLD.hexes.loc["0101", "terrain"] == "plains"


@pytest.mark.parametrize(
    ("change", "says"),
    [
        (Change("features", "key"), "no feature or rumor"),
        (Change("hexes", "0101"), "0101 is not on the map"),
        (Change("regions", "", ({"name": "B", "centre": "9090"},)), "not on the map"),
        (Change("regions", "", ({"name": "fen", "centre": "0909"},)), "already there"),
        (amend(WORLD, "settings", "parity", {"value": "odd"}), "fixed when it is made"),
        (amend(WORLD, "hexes", "0101", {"terrain": ""}), "has no terrain"),
    ],
)
def test_a_faulty_edit_is_refused(change, says):
    with pytest.raises(hexnb.WorldError, match=says):
        edit(WORLD, [change])


def test_an_edit_that_changes_nothing_is_no_change():
    assert edit(WORLD, [amend(WORLD, "hexes", "0101", {"terrain": "clear"})])[1] == ()


def test_a_stored_fault_blocks_no_edit_and_excuses_no_other_like_it():
    def rule(id, when):
        return Change("rules", id, ({"id": id, "on": "night", "when": when, "then": "harm 1"},))

    stored = replay(WORLD, [rule("old", "moonstruck")])
    assert "sound" in edit(stored, [rule("sound", "swamp")])[0].own.rules
    with pytest.raises(hexnb.WorldError, match="moonstruck") as refusal:
        edit(stored, [rule("new", "moonstruck")])
    assert len(refusal.value.problems) == 1
