"""Threat: of a creature, an entry, a played encounter and a whole trip."""

import numpy as np
import pandas as pd
import pytest

import hexnb
from hexnb.world import stock
from hexnb.world.threat import creature_threat, encounter_threat, entry_threat, table_threat
from tests.console.driving import text
from tests.players.games import SECRET_THREAT, marked_game
from tests.worlds import make_game, make_world

CREATURES = [
    {"name": "Wolf", "threat": 2, "No. appearing": "d4"},
    {"name": "Dragon", "HD": "10"},
    {"name": "Goblin", "threat": 1},
]


def rows(table, *results, **columns):
    entries = (each if isinstance(each, dict) else {"result": each} for each in results)
    return [{"table": table, "roll": n, **columns, **each} for n, each in enumerate(entries, 1)]


INNER = [
    *rows("beasts", "wolves", "goblins"),
    *rows("trap", {"result": "a pit with a wolf in it", "threat": 7}),
    *rows("number", "d2", "5"),
]


@pytest.mark.parametrize(
    ("stats", "threat"),
    [
        ({"threat": 0, "HD": 5}, 0),
        ({"HD": "½"}, 0.5),
        ({"HD": "3+1*"}, 6),
        ({"Hit dice": "4d8"}, 10),
        ({"hp": "9"}, 3),
        ({}, 0),
    ],
)
def test_a_creature_has_its_own_number_or_one_by_its_hit_dice(stats, threat):
    world = make_world(creatures=[{"name": "Ogre", **stats}])
    assert creature_threat(world, world.creature("Ogre")) == threat


@pytest.mark.parametrize(
    ("entry", "mean", "variance"),
    [
        ({"result": "2d4 wolves"}, 10, 10),
        ({"result": "2d4 wolves", "threat": 3}, 3, 0),
        ({"result": "2d4 wolves", "threat": 0}, 0, 0),
        ({"result": "A dragon and d6 goblins"}, 58.5, 35 / 12),
        ({"result": "3 [beasts]"}, 4.5, 2.25),
        ({"result": "2 goblins at [trap]"}, 9, 0),
        ({"result": "Goblins"}, 3.25, 3.1875),
        ({"result": "A goblin with wolves"}, 6, 5),
        ({"result": "A rainbow"}, 0, 0),
    ],
)
def test_an_entry_has_the_threat_that_play_gives_it(entry, mean, variance):
    game = make_game(creatures=CREATURES, tables=[*rows("wilds", entry), *INNER])
    threat = entry_threat(game.world, game.world.table("wilds").entries[0])
    assert (threat.mean, threat.variance) == pytest.approx((mean, variance))
    assert table_threat(game.world, "wilds") == threat
    played = []
    for _ in range(40):
        game.force_encounter()
        played.append(encounter_threat(game.world, game.state.encounter))
        game.resolve("avoided")
    assert set(played) <= {value for value, _ in threat.chances}
    assert abs(np.mean(played) - mean) <= 4 * (variance / 40) ** 0.5 + 1e-9


def certain(*wilds, **sheets):
    """A hex and an encounter in each day watch, and none at night."""
    settings = {"start": "0101", "encounter_chance": 0, "night_bonus": 0}
    tables = [*rows("wilds", *wilds), *sheets.pop("tables", ())]
    game = make_game(size=(1, 5), creatures=CREATURES, tables=tables, settings=settings, **sheets)
    game.add_rule(on="move", then="encounter")
    return game


def test_a_trip_totals_it_with_its_spread():
    odds = certain("2d4 wolves", "A rainbow").forecast("0103", back=True)
    assert (odds.mean_threat, odds.sd_threat**2) == pytest.approx((4 * 5, 4 * 30))
    assert odds.threats.round(9).to_numpy().tolist() == [["wilds", "2d4 wolves", 2, 20]]
    assert "Threat: 20.0 on average, give or take 11.0" in repr(odds)


@pytest.mark.parametrize("called", [False, True])
def test_a_dragon_that_can_be_met_once_counts_once(called):
    entries = {"result": "A dragon", "uses": 1}, "A rainbow"
    game = certain("[sky]", tables=rows("sky", *entries)) if called else certain(*entries)
    odds, met = game.forecast("0104"), 7 / 8
    assert (odds.mean_threat, odds.sd_threat) == pytest.approx((55 * met, 55 * (met / 8) ** 0.5))
    assert set(game.simulate("0104", 500, seed=1).threat) == {0, 55}


def test_called_tables_are_those_of_the_terrain_and_the_time():
    tables = [*rows("plains", "A goblin"), *rows("grassland", "A wolf")]
    tables += rows("grassland", "A dragon", when="night")
    game = certain("[terrain]", tables=tables, at=dict.fromkeys(["0103", "0104"], "grassland"))
    game.add_rule(on="night", then="encounter")
    assert game.forecast("0105").mean_threat == pytest.approx(1 + 2 + 2 + 55 + 1)


@pytest.mark.parametrize("rules", stock.PROCEDURES)
def test_the_simulation_agrees_with_the_forecast(rules):
    wilds = rows("wilds", "2d4 wolves", "d3 [beasts]", "[trap]", "A rainbow")
    at = dict.fromkeys(["0504", "0503"], "swamp")
    game = make_game(creatures=CREATURES, tables=[*wilds, *INNER], at=at, rules=rules)
    trip = {"route": "0503", "back": True, "stay": 1, "hunt_below": 20 * (rules == "four-watch")}
    odds, threat = game.forecast(**trip), game.simulate(n=20_000, seed=1, **trip).threat
    assert abs(threat.mean() - odds.mean_threat) < 4 * (threat.sem() + odds.errors["mean_threat"])
    assert threat.std() == pytest.approx(odds.sd_threat, rel=0.04 if odds.exact else 0.2)


def test_swapping_wolves_for_dragons_shows_and_changes_nothing_else():
    wolves, dragons = certain("2d4 wolves", "Rain"), certain("2d4 dragons", "Rain")
    both = hexnb.compare(wolves, dragons, "0103")
    assert both.summary.mean_threat.round(9).tolist() == [10, 275]
    assert "Threat, by entry" in both.html()
    one, other = (game.simulate("0105", 50, seed=1) for game in (wolves, dragons))
    pd.testing.assert_frame_equal(one.drop(columns="threat"), other.drop(columns="threat"))


def test_the_card_shows_it_and_follows_the_gms_changes():
    game = certain("3 wolves")
    console = game.console()
    game.force_encounter()
    assert "Threat 6" in text(console)
    game.update_encounter(creatures={"Wolf": 5})
    assert "Threat 10" in text(console)
    console.close()


@pytest.mark.parametrize("name", ["world.xlsx", "world"])
def test_it_is_written_and_read(tmp_path, name):
    game = certain({"result": "A pit", "threat": 2.5}, "Rain")
    game.export_world(tmp_path / name)
    world = hexnb.read_world(tmp_path / name)
    assert world.tables.threat.fillna(-1).tolist() == [2.5, -1]
    assert world.creature("Wolf").threat == 2


def test_players_never_get_it(tmp_path):
    game = marked_game()
    game.resolve("avoided")
    game.force_encounter()
    assert encounter_threat(game.world, game.state.encounter) == SECRET_THREAT
    game.resolve("fought", seen_as="Shapes")
    game.write_report(game.draft_report())
    game.publish(tmp_path / "players")
    files = [file for file in (tmp_path / "players").rglob("*") if file.is_file()]
    published = b"".join(file.read_bytes() for file in files).replace(b",", b"")
    assert str(SECRET_THREAT).encode() not in published


def read_files(folder, **files):
    for name, content in {"hexes.csv": "hex,terrain\n0101,plains\n", **files}.items():
        (folder / name).write_text(content, encoding="utf-8")
    return hexnb.read_world([folder / name for name in files] + [folder / "hexes.csv"])


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("fen.csv", "d2,Encounter,Threat\n1,Pit,4\n2,Rain,\n"),
        ("fen.csv", "weight,result,threat\n1,Pit,4\n1,Rain,\n"),
        ("fen.md", "# Fen\n\n|d2|Encounter|Threat|\n|-|-|-|\n|1|Pit|4|\n|2|Rain||\n"),
    ],
)
def test_other_layouts_of_a_table_keep_it(tmp_path, name, content):
    assert table_threat(read_files(tmp_path, **{name: content}), "fen").mean == 2


def test_a_column_of_words_stays_the_gms_own(tmp_path):
    files = {
        "tables.csv": "table,roll,result,when,then,uses,Threat\nfen,1,Pit,,,,High\n",
        "creatures.csv": "name,hp,Threat\nOgre,9,High\n",
    }
    game = hexnb.Campaign.create(None, read_files(tmp_path, **files))
    game.export_world(tmp_path / "out.xlsx")
    for world in game.world, hexnb.read_world(tmp_path / "out.xlsx"):
        assert [*world.written_table("fen").rows[0].extra.values()] == ["High"]
        assert [*world.creature("Ogre").extra.values()] == ["High"]
    with pytest.raises(hexnb.HexnbError, match="threat"):
        game.update_creature("Ogre", threat=-1)


def test_the_sample_and_generated_worlds_rate_their_creatures():
    for world in hexnb.sample_world(), hexnb.generate_world(12, 12, seed=1):
        assert world.creatures.threat.notna().all()
        assert world.creatures.threat.max() > 10 * world.creatures.threat.quantile(0.1)
