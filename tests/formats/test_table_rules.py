"""A table's `when`, `then` and `uses`, by every route, and own columns with the same names."""

import pytest

import hexnb

HEXES = "hex,terrain\n0101,forest\n0102,hills\n"
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


@pytest.fixture
def world_with(save, tmp_path):
    def read(tables, **options):
        save("w/hexes.csv", HEXES), save("w/tables.csv", tables)
        return hexnb.read_world(tmp_path / "w", **options)

    return read


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (
            "tables.csv",
            (
                "table,roll,result,When,Then,Uses\nOwls,1-2,Owl,,,\nOwls,1,Bat,night,harm 1,\n"
                "Owls,2,Roc,night,,1\n"
            ),
        ),
        ("Owls.csv", "d2,Result,When,Then,Uses\n1-2,Owl,,,\n1,Bat,night,harm 1,\n2,Roc,night,,1\n"),
        (
            "Owls.csv",
            "Weight,Result,When,Then,Uses\n2,Owl,,,\n1,Bat,night,harm 1,\n1,Roc,night,,1\n",
        ),
        (
            "Owls.md",
            (
                "| d2 | Result | When | Then | Uses |\n|-|-|-|-|-|\n| 1-2 | Owl | | | |\n"
                "| 1 | Bat | night | harm 1 | |\n| 2 | Roc | night | | 1 |\n"
            ),
        ),
    ],
    ids=["sheet", "laid out", "weights", "markdown"],
)
def test_every_route_keeps_them(save, name, text):
    file = save(name, text)
    world = hexnb.read_world([save("hexes.csv", HEXES), file])
    for frame in (hexnb.read_tables(file), world.tables):
        assert frame[["table", "roll", "result", "when", "then"]].to_numpy().tolist() == [
            ["Owls", "1-2", "Owl", "", ""],
            ["Owls", "1", "Bat", "night", "harm 1"],
            ["Owls", "2", "Roc", "night", ""],
        ]
        assert frame.uses.fillna(0).tolist() == [0, 0, 1]


def test_the_gm_can_say_which_column_is_which(save):
    file = save("Owls.csv", "d2,Result,Effect\n1,Owl,harm 1\n2,Bat,\n")
    frame = hexnb.read_tables(file, columns={"d2": "roll", "Result": "result", "Effect": "then"})
    assert frame.then.tolist() == ["harm 1", ""]


@pytest.mark.parametrize(
    ("header", "cells"),
    [
        ("When", ("after dusk", "in spring")),
        ("when", ("night", "")),
        ("Then", ("they flee", "roll again")),
        ("Uses", ("Poultices", "")),
        ("Use", ("Tea", "Dye")),
    ],
)
def test_notes_under_such_a_name_stay_notes(world_with, tmp_path, header, cells):
    world = world_with(f"table,roll,result,{header}\nh,1,Sage,{cells[0]}\nh,2,Rue,{cells[1]}\n")
    assert tuple(world.tables[f"own {header}"]) == cells
    assert not world.tables.when.any()
    assert any(f"“{header}” has no effect on play" in notice for notice in world.notices)
    assert hexnb.read_world(hexnb.write_world(world, tmp_path / "again.xlsx")) == world


def test_notes_beside_weights_stay_notes(save):
    frame = hexnb.read_tables(save("Owls.csv", "Weight,Result,When\n3,Owl,night\n1,Bat,\n"))
    assert frame[["roll", "notes", "when"]].to_numpy().tolist() == [
        ["1-3", "night", ""],
        ["4", "", ""],
    ]


def test_a_column_that_was_notes_stays_notes_in_an_update(world_with):
    text = "table,roll,result,Uses\nh,1,Sage,{}\nh,2,Rue,\n"
    world = world_with(text.format("Tea"))
    assert world_with(text.format("3"), like=world).tables["own Uses"].tolist() == ["3", ""]


def test_numbers_under_uses_are_taken_with_a_notice(world_with):
    world = world_with("table,roll,result,uses\nh,1,Dragon,1\nh,2,Wolf,\n")
    assert world.tables.uses[0] == 1
    assert any("before it is gone" in notice for notice in world.notices)


def test_a_slip_in_an_effect_is_refused(world_with, refused):
    message = refused(world_with, "table,roll,result,then\nh,1,Thorns,hram 1\nh,2,Rue,\n")
    assert "tables.csv, row 2" in message
    assert "Did you mean “harm”?" in message


def test_beside_a_rules_sheet_they_are_never_taken_for_notes(world_with, save, refused):
    save("w/rules.csv", "on,then\nnight,harm 1\n")
    assert "Add rows with none" in refused(world_with, "table,roll,result,when\nh,1,Bat,night\n")


def test_an_update_of_tables_alone_may_roll_on_the_campaigns_tables(save):
    game = hexnb.Campaign.create(None, hexnb.sample_world(), seed=1)
    game.set_table("omens", hexnb.read_tables(save("omens.csv", "d2,Result\n1,Crow\n2,Fog\n")))
    game.update_world(save("Owls.csv", "d2,Result,Then\n1,Owl,roll [omens]\n2,Bat,\n"))
    assert "roll [omens]" in game.world.tables.then.tolist()
