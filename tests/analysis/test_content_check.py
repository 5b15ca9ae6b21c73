"""What `check` says of empty land and unlikely content."""

import hexnb
from hexnb.analysis import check
from hexnb.cli import main
from tests.worlds import make_game, make_world

TOWN = {"hex": "0505", "name": "Town", "visibility": "overt"}


def found(world, kind):
    return check(world).query("kind == @kind")


def rows(name, results, rolls=None):
    rolls = rolls or range(1, len(results) + 1)
    return [{"table": name, "roll": n, "result": r} for n, r in zip(rolls, results, strict=True)]


def test_a_named_region_with_no_feature_is_empty_unless_it_is_water():
    regions = [{"name": "Moor", "centre": "0303"}, {"name": "Vale", "centre": "0707"}]
    features = [{"hex": "0707", "name": "Mill"}, {"hex": "0802", "name": "Hut"}]
    empty = found(make_world(regions=regions, features=features), "empty region")
    assert empty[["subject", "hex"]].to_numpy().tolist() == [["Moor", "0303"]]
    assert "19 hexes" in empty.message.item()
    lake = {f"{x:02}{y:02}": "water" for x in range(1, 6) for y in range(1, 5)}
    assert found(make_world(at=lake, regions=regions, features=features), "empty region").empty


def test_land_far_from_any_feature_is_found_as_a_plain_search_finds_it():
    world = make_world(
        size=(24, 5), features=[TOWN | {"hex": "0203"}, {"hex": "2403", "name": "Hut"}]
    )
    keyed = [feature.hex for feature in world.own.features]
    far = [c for c in world.own.hexes if min(hexnb.grid.distance(c, k) for k in keyed) > 3]
    empty = found(world, "empty region")
    assert empty.subject.tolist() == [f"{len(far)} hexes of land"]
    assert empty.hex.item()[:2] in {"12", "13", "14"}


def test_a_hidden_feature_is_unlikely_if_nothing_leads_near_it():
    def unlikely(*more, **sheets):
        features = [TOWN, {"hex": "0101", "name": "Cave"}, *more]
        return found(make_world(features=features, **sheets), "unlikely feature").subject.tolist()

    assert unlikely() == ["Cave"]
    assert unlikely({"hex": "0202", "name": "Oak", "visibility": "overt"}) == []
    assert unlikely(rumors=[{"text": "A cave", "hex": "0101"}]) == []
    assert unlikely(paths=[{"kind": "trail", "hexes": "0103-0104"}]) == []
    assert unlikely(paths=[{"kind": "river", "hexes": "0103-0104"}]) == ["Cave"]


def test_the_first_link_of_a_chain_needs_a_lead_to_its_own_hex():
    vault = {"hex": "0505", "name": "Vault", "visibility": "secret", "unlocked_by": "Key"}
    game = make_game(features=[TOWN, {"hex": "0504", "name": "Key"}, vault])
    assert game.check().query("kind == 'unlikely feature'").subject.tolist() == ["Key"]
    game.reveal_feature("Key")
    assert "unlikely feature" not in set(game.check().kind)


def test_an_entry_is_rare_beside_the_others_of_its_table():
    bell = rows("wilds", ["Dragon", "Wolves", "Bears", "Bats"], ["4", "5-12", "13-18", "19-24"])
    rare = found(make_world(tables=bell), "rare entry")
    assert rare.subject.tolist() == ["wilds: Dragon"]
    assert "once in 1,296 rolls" in rare.message.item()
    long = rows("wilds", [f"Beast {n}" for n in range(300)])
    assert found(make_world(tables=long), "rare entry").empty


def test_a_table_repeats_by_all_that_it_calls():
    beasts = rows("beasts", [f"Beast {n}" for n in range(12)])
    short = make_world(tables=rows("wilds", ["Wolves", "[beasts]"], ["1-3", "4"]) + beasts)
    repeating = found(short, "repeating table")
    assert repeating.subject.tolist() == ["wilds"]
    assert f"{(3 / 4) ** 2 + 12 / 48**2:.0%} of encounters" in repeating.message.item()
    varied = make_world(tables=rows("wilds", ["Wolves", "[beasts]"], ["1", "2-4"]) + beasts)
    assert found(varied, "repeating table").empty


def test_the_command_has_a_heading_for_each(tmp_path, capsys):
    tables = rows("wilds", ["Dragon", "Wolves"], ["4", "5-24"])
    world = make_world(
        size=(20, 9), features=[TOWN, {"hex": "0101", "name": "Cave"}], tables=tables
    )
    hexnb.write_world(world, tmp_path / "vale")
    assert main(["check", str(tmp_path / "vale")]) == 0
    said = capsys.readouterr().out
    for heading in ("no features (1)", "to be found (1)", "never come up (1)", "that repeat (1)"):
        assert heading in said
