"""Roll tables from sheets, Markdown and Foundry."""

from contextlib import suppress

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import hexnb
from hexnb.formats.gathered import GatheredWorld
from hexnb.formats.markdown import read_markdown
from tests.worlds import make_game

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
FOREST = {"Forest": {"1-2": "2d4 wolves", "3": "Elk", "4": "Owl"}}


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.md", "# Forest\n|d4|Result|\n|-|-|\n|1-2|2d4 wolves|\n|3|Elk|\n|4|Owl|"),
        ("a.md", "|**d4**|Forest|\n|-|-|\n|**01–02**|`2d4` *wolves*|\n|3|[Elk](x)|\n|4|Owl|"),
        ("a.md", "**Forest (d4)**\n\n|||\n|-|-|\n|Roll|Event|\n|1-2|2d4 wolves|\n|3|Elk|\n|4|Owl|"),
        ("a.md", "|d4|1-2|3|4|\n|-|-|-|-|\n|Forest|2d4 wolves|Elk|Owl|"),
        ("a.md", "# Forest\n|d4|Met|d4|Met|\n|-|-|-|-|\n|1-2|2d4 wolves|4|Owl|\n|3|Elk|||"),
        ("a.md", "> |dice: 1d4|Forest|\n> |-|-|\n> |1-2|`dice: 2d4` wolves|\n> |3|Elk|\n> |4|Owl|"),
        ("a.csv", "Table;Roll;Result\nForest;1 to 2;2d4 wolves\nForest;3.0;Elk\nForest;4;Owl"),
        ("Forest.csv", "roll,result\n1-2,2d4 wolves\n3,Elk\n4,Owl"),
        ("Forest.csv", "My table\n\nd4;Encounter\n1-2;2d4 wolves\n3;Elk\n4;Owl"),
        ("Forest.csv", "1-2,2d4 wolves\n3,Elk\n4,Owl"),
    ],
)
def test_every_layout_gives_the_same_table(tables, name, content):
    assert tables(name, content) == FOREST


def test_the_frame_is_shaped_like_the_sheet_and_can_be_played(save):
    frame = hexnb.read_tables(save("wilds.md", "|d2|Result|Notes|\n|-|-|-|\n|1-2|Elk|Shy|"))
    assert frame.dtypes.equals(hexnb.sample_world().tables.dtypes)
    assert frame.loc[0, ["table", "dice", "notes"]].tolist() == ["wilds", "d2", "Shy"]
    game = make_game()
    game.set_table("wilds", frame)
    game.camp(rolls={"encounter": 1})
    assert game.encounters["result"].tolist() == ["Elk"]


def test_rolls_as_books_print_them(tables):
    rows = "|<=10|a|\n|11,12|b|\n|13–99|c|\n|00|d|"
    assert list(tables("t.md", f"|d%|Result|\n|-|-|\n{rows}")["t"]) == [
        "<=10",
        "11,12",
        "13-99",
        "100",
    ]


def test_each_column_of_results_is_a_table(tables):
    assert tables("a.md", "## Weather\n|d2|Spring|Winter|\n|-|-|-|\n|1|Rain|Snow|\n|2|Sun||") == {
        "Weather Spring": {"1": "Rain", "2": "Sun"},
        "Weather Winter": {"1": "Snow", "2": "—"},
    }


def test_tables_one_under_another_and_one_a_tab(tables, tmp_path):
    stacked = "Bog,\nd2,Result\n1-2,Eel\n,\nFell,\nd2,Result\n1-2,Ram"
    assert tables("a.csv", stacked) == {"Bog": {"1-2": "Eel"}, "Fell": {"1-2": "Ram"}}
    with pd.ExcelWriter(path := tmp_path / "a.xlsx") as book:
        for name in ("Bog", "Fell"):
            pd.DataFrame({"d2": [1, 2], "Result": name}).to_excel(
                book, sheet_name=name, index=False
            )
    assert hexnb.read_tables(path)["table"].tolist() == ["Bog", "Bog", "Fell", "Fell"]


def test_lists_that_fit_a_die_are_tables_and_the_rest_is_listed(save):
    text = "# Omens\n1. a\n1. b\n1. c\n1. d\n# Steps\n1. x\n2. y\n# XP\n|Level|XP|\n|-|-|\n|1|0|"
    with pytest.warns(UserWarning, match="“XP” .line 10. and the list “Steps”"):
        frame = hexnb.read_tables(save("a.md", text))
    assert frame[["table", "roll"]].to_numpy().tolist() == [["Omens", str(n)] for n in (1, 2, 3, 4)]


def test_a_lone_list_of_any_length_is_a_table(tables):
    assert tables("omens.txt", "1. a\n2. b\n3. c") == {"omens": {"1": "a", "2": "b", "3": "c"}}


def test_obsidian_links_become_calls_and_a_shared_end_is_mended(tables):
    text = (
        "# All\n|dice:1d6|Folk|\n|-|-|\n|1-3|`dice: [[All#^rare]]`|\n|3-6|Elf|\n^main\n\n"
        "|dice:1d2|Rare|\n|-|-|\n|1-2|Imp|\n^rare"
    )
    assert tables("a.md", text) == {"Folk": {"1-3": "[Rare]", "4-6": "Elf"}, "Rare": {"1-2": "Imp"}}


@pytest.mark.parametrize(
    ("name", "content", "says"),
    [
        ("a.md", "x\n\n|d6|A|\n|-|-|\n|1-5|a|", "a.md, row 5: Table “A” has a gap"),
        ("a.md", "|d6|A|\n|-|-|\n|1-5|a|\n|2-6|b|", "row 4: Table “A” has two entries for 2"),
        ("a.csv", "d6,A\n2-Jan,a\n3-6,b", "row 2: roll: The roll “2-Jan” is a date"),
        ("a.md", "|d6|A|\n|-|-|\n|1-6|1000d6 rats|", "too many dice"),
        ("a.md", "Just words.", "no roll table"),
        ("a.md", "a" * 2_000_001, "2 MB for Markdown"),
    ],
    ids=lambda value: value[:20],
)
def test_refusals(tables, refused, name, content, says):
    assert says in refused(tables, name, content)


LINES = st.sampled_from(
    [
        "|d6|A|",
        "|-|-|",
        "|1-6|a|",
        "|||",
        "|d4|1|2|",
        "|-|-|-|",
        "|-|",
        "|d6|",
        "|^x|",
        "^x",
        "1. a",
        "0. b",
        "1.",
        "# 0101",
        "## T (d6)",
        "> ",
        "|Hex|x|",
        "```text-mapper",
        "```",
        "0101 bog",
        "---",
        "**b**",
        "",
        "Terrain: a",
    ]
)


@settings(max_examples=200)
@given(st.lists(LINES | st.text(max_size=6), max_size=10))
def test_any_markdown_gives_named_tables_or_a_hexnb_error(lines):
    with suppress(hexnb.HexnbError):
        read_markdown("\n".join(lines), "a.md", "a", gathered := GatheredWorld(), keyed=True)
        assert all(all(sheet.columns["table"]) for sheet in gathered.tables)


def test_tables_side_by_side_keep_their_own_dice(tables):
    found = tables("d8.csv", "d2,Forest,,d6,Swamp\n1,a,,1-2,e\n2,b,,3-4,f\n,,,5-6,g\n")
    assert found == {"Forest": {"1": "a", "2": "b"}, "Swamp": {"1-2": "e", "3-4": "f", "5-6": "g"}}


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("Forest.csv", "d4,Encounter,No. Appearing\n1-2,wolves,2d4\n3,Elk,-\n4,Owl,"),
        ("Forest.csv", "Woods\nMin,Max,Result\n1,2,2d4 wolves\n3,3,Elk\n4,,Owl"),
        ("notes.txt", "Forest (d4)\n1-2 2d4 wolves\n3 Elk\n4 Owl"),
        ("notes.md", "## Forest\n- **1–2**: 2d4 wolves\n- 3: Elk\n- 4 - Owl"),
    ],
)
def test_tables_as_people_type_them(tables, name, content):
    assert tables(name, content) == FOREST
