import pytest

import hexnb
from hexnb.analysis import check
from hexnb.cli import main
from tests.worlds import make_game, make_world

MOAT = dict.fromkeys(["0102", "0201"], "water")


def found(world, kind):
    rows = check(world).query("kind == @kind")
    return dict(zip(rows.subject, rows.message, strict=True))


def secret(name, unlocked_by="", hex="0303"):
    return {"hex": hex, "name": name, "visibility": "secret", "unlocked_by": unlocked_by}


def table(name, result="Nothing"):
    return {"table": name, "roll": "1", "result": result}


def test_a_sound_world_has_an_empty_frame_with_the_same_columns():
    assert check(make_world()).dtypes.equals(check(make_world(at=MOAT)).dtypes)
    assert check(make_world()).empty
    assert check(hexnb.sample_world()).empty


def test_unreachable_land_is_listed_and_water_only_if_something_is_there():
    assert list(found(make_world(at=MOAT), "unreachable hex")) == ["0101"]
    wreck = [{"hex": "0102", "name": "Wreck"}]
    assert list(found(make_world(at=MOAT, features=wreck), "unreachable hex")) == ["0101", "0102"]
    assert check(make_world(at=MOAT, paths=[{"kind": "road", "hexes": "0103-0102"}])).empty
    assert check(make_world(at=MOAT, settings={"means": "boat"})).empty


def test_secrets_that_nothing_unlocks():
    features = [
        *(secret("Bare"), secret("Behind bare", "Bare")),
        *(secret("Egg", "Hen"), secret("Hen", "Egg"), secret("Chick", "Egg")),
        *({"hex": "0101", "name": "Isle"}, secret("Overseas", "Isle")),
        *({"hex": "0404", "name": "Well"}, secret("Deep", "Well"), secret("Deeper", "Deep")),
        secret("Told of", "gossip"),
    ]
    world = make_world(at=MOAT, features=features, rumors=[{"text": "Psst", "id": "gossip"}])
    why = found(world, "locked secret")
    assert list(why) == ["Bare", "Behind bare", "Egg", "Hen", "Chick", "Overseas"]
    assert [name for name in why if "loop" in why[name]] == ["Egg", "Hen"]
    assert [name for name in why if "itself never" in why[name]] == ["Behind bare", "Chick"]
    assert "no way leads" in why["Overseas"]


def test_a_clue_granted_in_play_unlocks_a_chain():
    game = make_game(features=[secret("Bare"), secret("Behind", "Bare")])
    assert list(game.check().kind).count("locked secret") == 2
    game.grant_clue("Bare")
    assert "locked secret" not in set(game.check().kind)


def test_major_locations_that_no_rumor_points_to():
    features = [
        {"hex": "0202", "name": "Famous", "tier": "major"},
        {"hex": "0303", "name": "Forgotten", "tier": "major"},
        {"hex": "0303", "name": "A stump"},
        {"hex": "0505", "name": "Home", "tier": "major", "visibility": "overt"},
    ]
    world = make_world(features=features, rumors=[{"text": "Gold!", "hex": "0202"}])
    assert list(found(world, "no rumor")) == ["Forgotten"]


def test_tables_that_nothing_uses():
    tables = [
        *(table("fen", "[hags]"), table("hags", "[terrain]"), table("swamp"), table("forest")),
        *(table("wilds"), table("reaction"), table("forest hazards"), table("desert hazards")),
        *(table("weather"), table("weather monsoon"), table("spare", "[spare too]")),
        table("spare too"),
    ]
    land = {"0303": "swamp", "0808": "forest"}
    world = make_world(at=land, tables=tables, regions=[{"name": "Fen", "centre": "0303"}])
    unused = {"forest", "desert hazards", "weather monsoon", "spare", "spare too"}
    assert set(found(world, "unused table")) == unused


def test_the_command_lists_findings_and_succeeds(tmp_path, capsys):
    world = make_world(at=MOAT | {"0909": "glass"}, features=[secret("Vault")])
    hexnb.write_world(world, tmp_path / "vale")
    hexnb.Campaign.create(tmp_path / "vale.hexnb", world).close()
    for name in ("vale", "vale.hexnb"):
        assert main(["check", str(tmp_path / name)]) == 0
        printed = capsys.readouterr().out
        assert "Terrains to class (1)\n  glass:" in printed
        assert "0101: No way leads there from 0505" in printed
        assert "Vault (0303): Nothing unlocks it" in printed


def test_the_command_gives_the_readers_notices_and_shortens_long_lists(tmp_path, capsys):
    rows = ["hex,terrain", "0101,woods", *(f"03{row:02},plains" for row in range(1, 31))]
    (tmp_path / "hexes.csv").write_text("\n".join(rows), encoding="utf-8")
    (tmp_path / "settings.csv").write_text("setting,value\nstart,0101", encoding="utf-8")
    main(["check", str(tmp_path)])
    printed = " ".join(capsys.readouterr().out.split())
    assert "woods as forest" in printed
    assert "0320 and 10 more (see --all)" in printed
    main(["check", str(tmp_path), "--all"])
    assert "0330" in capsys.readouterr().out


@pytest.mark.parametrize("name", ["hexes.csv", "missing.hexnb", "missing"])
def test_the_command_fails_only_on_what_cannot_be_read(tmp_path, capsys, name):
    (tmp_path / "hexes.csv").write_text("hex,terrain\n0101,hills\nnope,hills", encoding="utf-8")
    assert main(["check", str(tmp_path / name)]) == 1
    assert ("row 3" if name == "hexes.csv" else "missing") in capsys.readouterr().err
