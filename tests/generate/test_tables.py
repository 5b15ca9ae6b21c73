"""The generator's tables, a designer's own, and keying one hex from them."""

import re

import pandas as pd
import pytest

import hexnb
from hexnb.generate import roll_key, stock_tables
from hexnb.generate.creatures import CREATURE_TABLES
from hexnb.generate.keys import LINK
from hexnb.generate.tables import own_book, stock_book, texts
from hexnb.generate.text_generator import TextGenerator
from hexnb.world import stock
from hexnb.world.rows import Rows
from tests.generate import checks
from tests.worlds import make_world

_FACTS = ("town", "where", "name", "thing", "way", "maker", "site", "neighbour", "traces")


def table(name, *results, **columns):
    rolls = range(1, len(results) + 1)
    return pd.DataFrame({"table": name, "roll": rolls, "result": results, **columns})


def generate(*tables):
    return hexnb.generate_world(20, 15, seed=3, tables=pd.concat(tables))


def test_every_stock_row_rolls_into_finished_words():
    assert len(own_book(stock_tables())) == stock_tables()["table"].nunique()
    writer = TextGenerator(Rows(), 1)
    for written in stock_book():
        for row in written.rows:
            told = writer.finish(texts(row), (), dict.fromkeys(_FACTS, "there"))
            if written.key not in CREATURE_TABLES:
                words = LINK.sub("", " ".join(told.values()))
                assert not re.search(r"[\[\]{}]|\b\d*d\d+(?![\d+]* (?:damage|HP))", words), words


def test_each_part_of_a_key_is_one_sentence():
    parts = stock_tables().loc[
        lambda t: t["table"].str.contains("(?:view|danger|key|town|village)$")
    ]
    assert [text for text in parts["result"] if checks.sentences(text) != 1] == []


def test_no_public_words_name_anything_that_could_be_hidden():
    tables = stock_tables()
    unseen = tables["table"].str.contains("(?:find|hidden site|secret|clue|mystery)$")
    said = tables["table"].str.contains("(?:rumor|legend|landmark|site)$") & ~unseen
    public = [*tables["rumor"], *tables.loc[~unseen, "read_aloud"], *tables.loc[said, "result"]]
    words = "\n".join(public).casefold()
    assert [name for name in tables.loc[unseen, "result"] if name.casefold() in words] == []


def test_no_stock_table_hides_one_that_rules_roll():
    assert not any(written.key in stock.tables() for written in stock_book())


def test_the_stock_tables_are_a_copy_and_give_the_stock_world():
    mine = stock_tables()
    assert generate(mine) == hexnb.generate_world(20, 15, seed=3)
    mine["result"] = "spoiled"
    assert "spoiled" not in set(stock_tables()["result"])


def test_a_designers_table_beats_every_stock_one_of_its_kind():
    world = generate(table("danger", "Beware of 2d6+10 [pest]."), table("pest", "geese"))
    keys = world.hexes["key"].loc[lambda key: key != ""]
    assert keys.str.contains(r"Beware of (?:1[2-9]|2[0-2]) geese\.$").all()
    assert world.notices == ()


def test_a_table_for_one_terrain_is_rolled_only_there():
    hexes = generate(table("Hills View", "Purple hills.")).hexes
    assert set(hexes.loc[hexes["key"].str.startswith("Purple hills."), "terrain"]) == {"hills"}


def test_ranges_weight_a_table():
    weighted = table("danger", "Often.", "Seldom.", roll=["1-5", "6"])
    last = generate(weighted).hexes["key"].str.extract(r"(Often|Seldom)\.$")[0].value_counts()
    assert 4 < last["Often"] / last["Seldom"] < 7


def test_a_slot_is_rolled_once_for_its_row():
    found = table("landmark", "The hut of {person}", read_aloud="{person} waves from {name}.")
    huts = generate(found).features.loc[lambda f: f["name"].str.startswith("The hut")]
    assert huts["name"].nunique() >= 3
    for name, read_aloud in zip(huts["name"], huts["read_aloud"], strict=True):
        assert read_aloud == f"{name.removeprefix('The hut of ')} waves from {name}."


def test_tables_of_bare_results_still_give_a_whole_world():
    names = "site", "hidden site", "secret", "mystery", "clue", "market town", "village", "place"
    names += "site faction", "road faction", "region", "encounters", "menace", "namesake"
    world = generate(*(table(name, name.title()) for name in names))
    assert checks.majors_without_a_rumor(world) == []
    assert len(checks.chains(world)) == 3
    assert world.regions["name"].is_unique
    assert all(len(world.table(region.table).entries) == 6 for region in world.own.regions)


def test_what_an_encounter_calls_comes_with_the_world():
    world = generate(table("travellers", "[person] and d4 [pest]"), table("pest", "geese"))
    assert "[person] and d4 [pest]" in set(world.tables["result"])
    assert {"person", "byname", "pest"} <= set(world.table_names)


def test_hexes_keyed_later_use_the_designers_tables_too():
    world = generate(table("danger", "Geese lurk [spot]."))
    forest = world.hexes.query("terrain == 'forest' and key == ''")["h3"].iloc[0]
    spot = re.search(r"Geese lurk (.*)\.$", roll_key(world, forest, 1)[0])[1]
    assert spot in set(stock_tables().query("table == 'forest spot'")["result"])


def test_only_tables_that_play_will_roll_come_with_the_world():
    mine = table("site", "[place] Keep"), table("treasure", "a bean"), table("weather", "Frogs")
    added = set(generate(*mine).tables["table"]) & {*stock_tables()["table"], "weather"}
    assert added == {"treasure", "weather"}


def test_a_table_that_nothing_rolls_is_pointed_out():
    assert generate(table("landmarks", "A rock")).notices == (
        "Nothing rolls the table “landmarks”. Did you mean “landmark”?",
    )


@pytest.mark.parametrize(
    ("faulty", "message"),
    [
        (table("view", "a", "b", roll=[1, 3]), "row .*has a gap"),
        (table("view", "a", "[persn]"), "row 3: There is no table “persn”. Did you mean “person”"),
        (table("find", "a", read_aloud="[nothing]"), "row 2: There is no table “nothing”"),
        (table("find", "a", read_aloud="999d6 bats"), "row 2: .*too many dice"),
        (table("site", "a", height="tall"), "row 2: height"),
        (table("view", "[view]"), "can never end"),
        (table("view", "a").drop(columns="roll"), "No column is headed “roll”"),
    ],
)
def test_faulty_tables_are_refused_by_row(faulty, message):
    with pytest.raises(hexnb.WorldError, match=message):
        generate(faulty)


def test_slots_that_multiply_are_refused():
    doubling = [table(f"t{n}", f"{{t{n + 1}}}" * 4) for n in range(30)]
    with pytest.raises(hexnb.WorldError, match="over 20,000 characters"):
        generate(table("view", "{t0}"), *doubling, table("t30", "ha"))


@pytest.mark.parametrize("terrain", [*(row.terrain for row in stock.terrains()), "crystal"])
def test_any_terrain_can_be_keyed_on_the_spot(terrain):
    world = make_world(terrain)
    rolled = [roll_key(world, world.cell("0303"), seed) for seed in range(25)]
    assert rolled[0] == roll_key(world, world.cell("0303"), 0)
    assert len({key for key, _ in rolled}) > 20
    for key, features in rolled:
        assert 1 <= checks.sentences(key) <= 4
        assert not re.search(r"[\[\]{}]", key + "".join(v for f in features for v in f.values()))
        assert features
    rows = [row for _, features in rolled for row in features]
    keyed = make_world(terrain, features=rows)
    assert checks.kinds(keyed) == {("minor", "overt"), ("minor", "hidden")}
    assert len(keyed.features_at(keyed.cell("0303"))) == len(rows)


def test_a_worlds_own_tables_win_and_a_terrain_borrows_from_its_like():
    world = make_world(
        "taiga of glass",
        terrains=[{"terrain": "taiga of glass", "like": "forest"}],
        tables=[{"table": "forest view", "roll": 1, "result": "Trees chime."}],
    )
    assert roll_key(world, world.cell("0101"), 1)[0].startswith("Trees chime. ")


def test_a_hex_off_the_map_cant_be_keyed():
    world = make_world()
    with pytest.raises(hexnb.RuleError, match="2020 is not on the map"):
        roll_key(world, world.locate("2020"), 1)
