import re

import pytest

import hexnb
from tests.console.driving import click, fill, text, visible
from tests.console.procedures import six_watches


@pytest.fixture
def menu(tmp_path):
    made = []
    yield lambda: made.append(hexnb.launcher(tmp_path)) or made[-1]
    made[-1].close()


def upload(root, **files):
    box = next(each for each in visible(root) if hasattr(each, "accept"))
    box.value = [{"name": name.replace("_", "."), "content": data} for name, data in files.items()]


def pick(root, now, wanted, nth=0):
    """Change the nth dropdown that says `now`."""
    boxes = [each for each in visible(root) if getattr(each, "label", None) == now]
    boxes[nth].label = wanted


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


def test_the_dials_set_how_much_is_keyed_and_in_what_tone(menu):
    table = menu()
    click(table, "New campaign")
    fill(table, "Seed", "4")
    fill(table, "Keyed %", 120)
    click(table, "Generate")
    assert "Keyed % must be at most 100" in text(table)
    fill(table, "Keyed %", 80)
    fill(table, "Tone", "grim")
    click(table, "Generate", "Begin the campaign")
    expected = hexnb.generate_world(20, 15, seed=4, keyed=0.8, tone="grim")
    assert table.game.world.hexes.equals(expected.hexes)


def test_a_new_campaign_from_an_uploaded_map_and_key(menu):
    table = menu()
    click(table, "New campaign")
    upload(table, map_txt=b"0101 forest\n0102 glass\n", key_csv=b"hex,description\n101,Old oaks.\n")
    assert re.search("Unfamiliar terrain .* glass", text(table))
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
    assert re.search("Tables read .* owls", text(table))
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


def test_generating_again_keeps_what_was_typed(menu):
    table = menu()
    click(table, "New campaign", "Generate")
    fill(table, "Name", "Thaw")
    fill(table, "Player", "Ana")
    click(table, "Generate", "Begin the campaign")
    assert (table.game.world.config.name, table.game.party.player.iloc[0]) == ("Thaw", "Ana")


def test_the_columns_of_a_refused_file_are_said_once(menu, tmp_path):
    (tmp_path / "key.csv").write_text("Ann,0101,A ford.\nBo,0102,Six huts.")
    table = menu()
    click(table, "New campaign", "Read it")
    assert "there is no header row" in text(table)
    assert "Six huts." in text(table)
    pick(table, "(GM's own)", "hex number", nth=1)
    pick(table, "(GM's own)", "key text", nth=1)
    click(table, "Begin the campaign")
    assert table.game.world.hexes.key.tolist() == ["A ford.", "Six huts."]
    (tmp_path / "key.csv").write_text("Ann,0101,A bridge.\nBo,0102,Six huts.")
    click(table, "Edit", "Update", "Review", "Update the campaign")
    assert table.game.world.hexes.key.tolist() == ["A bridge.", "Six huts."]


def test_a_key_taken_for_a_map_gives_the_map_back(menu):
    table = menu()
    click(table, "New campaign")
    upload(table, map_txt=MAP)
    upload(table, key_txt=b"0101 mill\n0102 den")
    assert "these made way: map.txt" in text(table)
    click(table, "key.txt: a Text Mapper map")
    pick(table, "a Text Mapper map", "a key or tables in text")
    click(table, "Begin the campaign")
    assert table.game.world.hexes.loc["0101", ["terrain", "key"]].tolist() == ["forest", "mill"]


@pytest.mark.parametrize(("shown", "told"), [(False, "swamp"), (True, "lich-tomb")])
def test_a_word_is_classed_and_stays_private_unless_shown(menu, tmp_path, shown, told):
    (tmp_path / "map.txt").write_text("0101 lich-tomb\n0102 hills")
    table = menu()
    click(table, "New campaign", "Read it")
    pick(table, "(not classed: moderate)", "swamp")
    fill(table, "Show word", shown)
    click(table, "Begin the campaign", "Edit", "Update", "Review")
    terrain = table.game.world.terrain("lich-tomb")
    assert (terrain.going, terrain.seen_as) == ("hard", told)
    assert "nothing new" in text(table)


def test_a_table_is_put_to_another_use(menu):
    table = menu()
    click(table, "New campaign")
    upload(table, map_txt=MAP, t_md=b"## Forest Encounters\n1 An owl\n2 An elk")
    pick(table, "encounters in forest", "encounters anywhere")
    click(table, "Begin the campaign")
    assert table.game.world.tables.set_index("table").result["wilds"] == "[Forest Encounters]"
    assert "forest" not in table.game.world.own.tables


@pytest.mark.parametrize("rules", list(hexnb.procedures().itertuples()), ids=lambda row: row.name)
def test_the_sample_is_played_under_any_stock_procedure(menu, rules):
    table = menu()
    fill(table, "Rules", rules.name)
    assert rules.summary in text(table)
    click(table, "Play the sample")
    assert table.game.rules.name == rules.name
    assert table.game.procedure.equals(
        hexnb.Campaign.create(None, hexnb.sample_world(), rules.name).procedure
    )


def test_a_house_rule_is_ticked_and_its_supply_is_asked_for(menu):
    table = menu()
    click(table, "New campaign", "Generate", "Water", "Mounts")
    fill(table, "Water", 12)
    fill(table, "Rules", "classic")
    assert "✓ Mounts" not in text(table)
    click(table, "Begin the campaign")
    assert table.game.supplies["water"] == 12
    assert "wood" not in table.game.supplies


def test_the_procedure_that_a_world_names_is_the_default(menu):
    table = menu()
    click(table, "New campaign")
    upload(table, map_txt=MAP, settings_csv=b"setting,value\nprocedure,cairn\n")
    click(table, "Begin the campaign")
    assert table.game.rules.name == "cairn"


def test_a_procedure_of_ones_own_is_uploaded_and_travels_with_its_world(menu, tmp_path):
    hexnb.write_procedure(six_watches(), tmp_path / "hours.xlsx")
    table = menu()
    click(table, "New campaign", "Generate")
    own = next(
        each for each in visible(table) if getattr(each, "description", "") == "Upload your own"
    )
    own.value = [{"name": "actions.csv", "content": b"action,kind\nhop,stey\n"}]
    assert "stey" in text(table)
    own.value = [{"name": "hours.xlsx", "content": (tmp_path / "hours.xlsx").read_bytes()}]
    fill(table, "Oil, d", 6)
    click(table, "Begin the campaign")
    assert (table.game.rules.name, table.game.supplies) == ("hours", {"bread": 9, "oil": 6})

    hexnb.write_world(table.game.world, tmp_path / "world.xlsx")
    table = menu()
    click(table, "New campaign")
    upload(table, world_xlsx=(tmp_path / "world.xlsx").read_bytes())
    click(table, "Begin the campaign")
    assert table.game.watch == "prime"


@pytest.mark.parametrize(("typed", "name"), [("", "my procedure"), ("Bells", "Bells")])
def test_a_procedure_uploaded_as_loose_files_can_be_named(menu, tmp_path, typed, name):
    files = hexnb.write_procedure(six_watches(), tmp_path / "hours").glob("*.csv")
    table = menu()
    click(table, "New campaign", "Generate")
    own = next(
        each for each in visible(table) if getattr(each, "description", "") == "Upload your own"
    )
    own.value = [{"name": file.name, "content": file.read_bytes()} for file in files]
    fill(table, "Call it", typed)
    click(table, "Begin the campaign")
    assert table.game.rules.name == name


def test_a_world_that_starts_on_water_can_be_begun_on_land(menu, tmp_path):
    table = menu()
    click(table, "New campaign")
    upload(
        table,
        hexes_csv=b"hex,terrain\n0101,water\n0102,plains\n0201,hills",
        settings_csv=b"setting,value\nstart,0101",
    )
    assert re.search(r"can't start in 0101, which is water.* 0\d+ is suggested", text(table))
    fill(table, "Start", "0101")
    click(table, "Begin the campaign")
    assert not list(tmp_path.glob("*.hexnb"))
    fill(table, "Start", "0201")
    click(table, "Begin the campaign")
    assert table.game.hex == "0201"


@pytest.mark.parametrize("field", ["Name", "Start"])
def test_the_name_or_the_start_may_be_left_blank(menu, field):
    table = menu()
    click(table, "New campaign")
    upload(table, map_txt=MAP)
    fill(table, field, "")
    click(table, "Begin the campaign")
    assert table.game.path.exists()
    assert table.game.world.config.name
    assert table.game.hex in {"0101", "0102"}
