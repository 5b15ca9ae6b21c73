from datetime import datetime

import pytest

import hexnb
from tests.console.driving import click, fill, text, visible


@pytest.fixture
def menu(tmp_path):
    made = []
    yield lambda: made.append(hexnb.launcher(tmp_path)) or made[-1]
    made[-1].close()


def upload(root, **files):
    box = next(each for each in visible(root) if hasattr(each, "accept"))
    box.value = [
        {
            "name": name.replace("_", "."),
            "content": memoryview(content),
            "size": len(content),
            "type": "",
            "last_modified": datetime.now(),
        }
        for name, content in files.items()
    ]


MAP = b'0101 forest "Hut"\n0102 hills\n'


def test_a_new_campaign_on_a_generated_world(menu):
    table = menu()
    click(table, "New campaign")
    fill(table, "Seed", "4")
    click(table, "Generate")
    fill(table, "Name", "Thaw")
    fill(table, "Rules", "three-watch")
    fill(table, "Start", "0303")
    fill(table, "Player", "Ana")
    fill(table, "Rations", 77)
    click(table, "Begin the campaign")
    game = table.game
    assert (game.path.name, game.rules.name, game.hex) == ("thaw.hexnb", "three-watch", "0303")
    assert (game.party.player.iloc[0], game.supplies["rations"]) == ("Ana", 77)
    assert game.world.hexes.equals(hexnb.generate_world(20, 15, seed=4).hexes)


def test_a_new_campaign_from_an_uploaded_map_and_key(menu):
    table = menu()
    click(table, "New campaign")
    upload(table, map_txt=b"0101 forest\n0102 glass\n", key_csv=b"hex,description\n101,Old oaks.\n")
    assert "Unfamiliar terrain: glass" in text(table)
    click(table, "Begin the campaign")
    assert table.game.world.hexes.key["0101"] == "Old oaks."


def test_files_add_up_and_what_was_typed_stays(menu):
    table = menu()
    click(table, "New campaign")
    upload(table, map_txt=MAP)
    assert "2 hexes and 1 feature." in text(table)
    fill(table, "Name", "Thaw")
    fill(table, "Player", "Ana")
    upload(table, key_md=b"## 0101\nA first draft.")
    upload(table, **{"key (1)_md": b"## 0101\nOld oaks."})
    upload(table, owls_csv=b"d2,Result\n1,Owl\n2,Elk")
    assert "give them to regions" in text(table)
    fill(table, "Places named", True)
    click(table, "Begin the campaign")
    world = table.game.world
    assert list(world.hexes.terrain) == ["forest", "hills"]
    assert (world.hexes.key["0101"], set(world.tables.table)) == ("Old oaks.", {"owls"})
    assert list(world.features.visibility) == ["overt"]
    assert (world.config.name, table.game.party.player.iloc[0]) == ("Thaw", "Ana")


def test_a_refused_file_blocks_the_start_until_it_is_left_out(menu):
    table = menu()
    click(table, "New campaign")
    upload(table, map_txt=MAP)
    upload(table, key_pdf=b"%PDF")
    assert "Begin the campaign" not in text(table)
    click(table, "key.pdf ✕", "Begin the campaign")
    assert len(table.game.world.hexes) == 2


def test_another_map_starts_afresh(menu):
    table = menu()
    click(table, "New campaign")
    upload(table, map_txt=MAP, key_md=b"## 0101\nOld oaks.")
    upload(table, other_txt=b"0101 swamp\n")
    click(table, "Begin the campaign")
    assert table.game.world.hexes[["terrain", "key"]].to_numpy().tolist() == [["swamp", ""]]


def test_the_files_that_began_a_campaign_are_nothing_new_to_it(menu, tmp_path):
    (tmp_path / "map.txt").write_bytes(MAP)
    table = menu()
    click(table, "New campaign", "Read it")
    fill(table, "Places named", True)
    fill(table, "Name", "Thaw")
    click(table, "Begin the campaign")
    assert not table.game.review_world(tmp_path / "map.txt")
    click(table, "Edit", "Update", "Review")
    assert "nothing new" in text(table)
