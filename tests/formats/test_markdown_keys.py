"""A key's Markdown, through import, export and update."""

import pytest

import hexnb

KEY = """\
**2d6 rats**, *wet*. See [[0102|the ford]] and [a map](https://example.org/map).

### Loot

- A ring
  - cursed
- 2d6*10 gp

1. Hall
3. Crypt

| Door | State |
|---|---|
| North | **locked** |"""


@pytest.mark.parametrize("start", ["## 0101\n", "0101 ", "**0101** "])
@pytest.mark.parametrize("file", ["key.md", "key.txt"])
def test_a_key_keeps_its_markdown(read, file, start):
    key = KEY if start.startswith("#") else KEY.replace("### Loot", "**Loot**")
    key = f"Rats: {key}"
    world = read(file, f"{start}{key}\n\n{start.replace('0101', '0102')}{key}\n")
    assert world.hexes.key.tolist() == [key, key]
    assert world.tables.empty


def test_a_roll_table_after_the_last_hex_is_no_part_of_its_key(read):
    table = "| d4 | Loot |\n|-|-|\n| 1-3 | Gold |\n| 4 | Gems |"
    world = read("key.md", f"0101 Rats.\n\n0102 A ford.\n\n{table}\n")
    assert world.hexes.key.tolist() == ["Rats.", "A ford."]
    assert world.tables.result.tolist() == ["Gold", "Gems"]


def test_links_into_the_file_work_without_it(read):
    text = "See [the ford](#0102-a-ford), [the mill](Old%20Mill.md) and [this][1]. [bandits]"
    world = read("key.md", f"## 0101\n{text}\n\n## 0102\nWet.\n\n[1]: https://example.org/a\n")
    assert world.hexes.key["0101"] == (
        "See [[0102|the ford]], [[Old Mill|the mill]] and [this](https://example.org/a). [bandits]"
    )


def test_a_key_laid_out_as_a_table_keeps_its_markdown(read):
    rows = "| 0101 | forest | **Mill** | A *wet* [[0102\\|ford]] |\n| 0102 | hills | | Dry |"
    world = read("key.md", f"| Hex | Terrain | Name | Description |\n|-|-|-|-|\n{rows}")
    assert world.hexes.key["0101"] == "A *wet* [[0102|ford]]"
    assert world.features["name"].tolist() == ["Mill"]


@pytest.mark.parametrize(
    ("written", "kept"),
    [
        ("2d4 **wolves**, thin and *very* hungry", "2d4 **wolves**, thin and *very* hungry"),
        ("[An elk](https://example.org/elk)", "[An elk](https://example.org/elk)"),
        ("A pack of **2d4** wolves", "A pack of 2d4 wolves"),
        ("**Hazard**", "Hazard"),
    ],
)
def test_an_entry_keeps_its_markdown_if_it_rolls_the_same(save, written, kept):
    file = save("wood.md", f"| d4 | Wood |\n|-|-|\n| 1-3 | {written} |\n| 4 | Owl |")
    assert hexnb.read_tables(file).result[0] == kept


def test_a_tables_header_may_hold_any_dice(save):
    file = save("luck.md", "| 2d6kh1 | Luck |\n|-|-|\n| 1-5 | Bad |\n| 6 | Good |")
    assert hexnb.read_tables(file).dice[0] == "2d6kh1"


@pytest.mark.parametrize("name", ["world.xlsx", "world"])
def test_markdown_survives_export_and_update(save, tmp_path, name):
    source = f"## 0101 (forest)\n- first\n\n{KEY}\n## 0102 (hills)\nWet."
    game = hexnb.Campaign.create(None, hexnb.read_world(save("key.md", source)))
    hexnb.write_world(game.world, tmp_path / name)
    assert hexnb.read_world(tmp_path / name).hexes.key["0101"] == f"- first\n\n{KEY}"
    game.update_world(save("key.md", source.replace("*wet*", "*dry*")))
    assert game.world.hexes.key["0101"] == f"- first\n\n{KEY}".replace("*wet*", "*dry*")
