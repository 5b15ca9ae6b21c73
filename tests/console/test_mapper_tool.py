"""The GM's side of what the Mapper sends."""

from tests.console.driving import click, text
from tests.players.mapping import change, player_file, send, shown


def upload(console, path):
    console.tabs.panels["Mapper"].file.upload.value = [
        {"name": path.name, "content": path.read_bytes()}
    ]


def test_it_appears_at_once_and_can_be_removed_and_put_back(table):
    game, console = table()
    click(console, "Mapper")
    send(game, "line", style="road", points=[["0303", 0, 0], ["0304", 0, 0]])
    assert [sketch.author for sketch in console.map.scene.sketches] == ["Ana"]
    console.map.click(game.world.cell("0304"))
    assert "On 0304 0303 line road through 2 hexes Ana, day 1" in text(console)
    click(console, "Remove")
    assert (shown(game), console.map.scene.sketches) == ([], [])
    click(console, "Put back")
    assert shown(game) == ["shared 0303 line road Ana"]


def test_the_own_map_is_shown_beside_the_gms(table):
    game, console = table()
    click(console, "Mapper")
    send(game, "paint", terrain="hills", hexes=["50.50"])
    assert "50.50 paint hills on 1 hex Ana" in text(console)
    click(console, "Remove")
    assert shown(game) == []


def test_search_and_the_hex_tab_show_a_note_as_text(table):
    game, console = table()
    send(game, "note", hex="0303", text="**Wolves** at [[0101|the lair]]")
    console.map.click(game.world.cell("0303"))
    assert "Ana: **Wolves** at [[0101|the lair]]" in text(console)
    click(console, "Search")
    console.tabs.panels["Search"].text.value = "ana"
    assert "**Wolves** at [[0101|the lair]]" in text(console)


def test_a_file_is_read_before_it_is_taken_in(table, tmp_path):
    game, console = table()
    file = player_file(game, tmp_path / "Ana.json", change("note", hex="0303", text="Wolves"))
    click(console, "Mapper")
    upload(console, file)
    assert "From Ana who is not on the roster note 0303 Wolves" in text(console)
    assert shown(game) == []
    click(console, "Take it in")
    assert shown(game) == ["shared 0303 note Wolves Ana"]
    upload(console, file)
    assert "holds nothing that you haven't taken in" in text(console)
