import pytest

import hexnb

HEXES = "hex,terrain\n0101,plains\n0102,forest\n"


@pytest.fixture
def read(tmp_path):
    def reading(name, text):
        (tmp_path / "map.csv").write_text(HEXES, encoding="utf-8")
        (tmp_path / name).write_text(text, encoding="utf-8")
        return hexnb.read_world(tmp_path)

    return reading


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("Creatures.csv", "Name,HD\nOrc,1\n"),
        ("Monsters.csv", "Monster,AC,HD,Frequency\nOrc,6,1,Common\n"),
        ("Bestiary.csv", "Things of the Vale,\n,\nCreature,HD\nOrc,1\n"),
        ("Vale - Monsters (1).csv", "#,Name,HD,AC,No. Appearing\n1,Orc,1,6,2d4\n"),
        (
            "monster stats.csv",
            "Type;Monster Name;HD;Hit Points;Weight\nHumanoid;Orc;1;4 (1d8);90\n",
        ),
    ],
)
def test_a_bestiary_as_people_keep_one(read, name, text):
    world = read(name, text)
    assert world.creature("orc").extra["HD"] == "1"
    assert not world.own.tables
    assert "no effect" not in " ".join(world.notices)


@pytest.mark.parametrize(
    "text",
    [
        "d4,Monster\n1-2,Orc\n3-4,Elf\n",
        "Roll,Name,HD,XP\n1,Orc,4,10\n2,Elf,5,10\n",
        "#,Creature\n1,Orc\n2,Elf\n",
        "Monster,Weight\nOrc,3\nElf,1\n",
        "1,Orc\n2,Elf\n",
    ],
)
@pytest.mark.parametrize("name", ["Monsters.csv", "Creatures.csv"])
def test_a_roll_table_of_that_name_stays_one(read, name, text):
    world = read(name, text)
    assert not world.own.creatures
    assert "Orc" in list(world.tables.result)


@pytest.mark.parametrize("text", ["#,Name,HP\n1,Orc,4\n", "Name,HP,Weight\nOrc,4,90\n"])
def test_a_bestiary_with_only_hp_is_not_the_party(read, text):
    world = read("Monsters.csv", text)
    assert (list(world.creatures.name), len(world.party)) == (["Orc"], 0)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("Monsters.csv", "d4,Name,HP\n1-2,Orc,4\n3-4,Elf,5\n"),
        ("Monsters.csv", "Name,HP,Frequency\nOrc,4,3\nElf,5,1\n"),
        ("Hirelings.csv", "d4,Name,Traits\n1-2,Orc,Tall\n3-4,Elf,Shy\n"),
        ("Rivals.csv", "d4,Name,Goal\n1-2,Orc,Gold\n3-4,Elf,Fame\n"),
    ],
)
def test_a_roll_table_of_names_is_neither_the_party_nor_factions(read, name, text):
    world = read(name, text)
    assert (len(world.party), len(world.factions)) == (0, 0)
    assert {"Orc", "Elf"} <= set(world.tables.result)


def test_a_key_of_monsters_stays_one(read):
    world = read("Monsters.csv", "Hex,Monster\n0102,Orc\n")
    assert not world.own.creatures
    assert world.hexes.loc["0102", "Monster"] == "Orc"


@pytest.mark.parametrize("saved", ["out", "out.xlsx"])
def test_a_bestiary_is_written_and_read_back(read, tmp_path, saved):
    world = read("Bestiary.csv", "Monster,HD,HP,Description,Notes\nOrc,1/2,1-4,Green,Loud\n")
    assert hexnb.read_world(hexnb.write_world(world, tmp_path / saved)) == world


def test_totals_and_nameless_rows_are_left_out_and_namesakes_are_numbered(read):
    world = read("Monsters.csv", "Name,HP\n,points\nWolf,4\nwolf,9\nWolf 2,5\nTotal:,18\n")
    assert world.creatures[["name", "hp"]].to_numpy().tolist() == [
        ["Wolf", "4"],
        ["wolf 3", "9"],
        ["Wolf 2", "5"],
    ]
    assert "naming no creature: row 2 and row 6" in " ".join(world.notices)


def test_a_list_of_people_with_their_players_is_the_party(read):
    world = read("People.csv", "Name,HP,Player\nWren,4,Ana\n")
    assert (world.party.name.tolist(), len(world.people)) == (["Wren"], 0)
