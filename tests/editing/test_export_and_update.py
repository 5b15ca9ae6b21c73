"""An exported world says which state it came from, so changing it and updating just works."""

import shutil
import subprocess
from dataclasses import replace

import openpyxl
import pandas as pd
import pytest

import hexnb
from tests.rules.scenes import feature, road
from tests.worlds import make_game


def change(file, tab, match, **values):
    """Set some cells of the row that holds `match`, or with none, delete that row."""
    book = openpyxl.load_workbook(file)
    sheet = book[tab]
    headers = [cell.value for cell in sheet[1]]
    row = next(row for row in sheet.iter_rows() if match in [cell.value for cell in row])
    for column, value in values.items():
        row[headers.index(column)].value = value
    if not values:
        sheet.delete_rows(row[0].row)
    book.save(file)


@pytest.fixture(params=["as saved", "saved again by LibreOffice"])
def saved(request, tmp_path):
    def by_libreoffice(file):
        profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
        command = ["soffice", profile, "--headless", "--convert-to", "xlsx", "--outdir", "again"]
        subprocess.run([*command, file], cwd=tmp_path, check=True, capture_output=True)
        return tmp_path / "again" / file.name

    if request.param == "as saved":
        return lambda file: file
    if not shutil.which("soffice"):
        pytest.skip("LibreOffice is not on the PATH")
    return by_libreoffice


def test_console_edits_taken_back_in_the_file_are_taken_back(tmp_path, saved):
    game = hexnb.Campaign.create(tmp_path / "vale.hexnb", hexnb.sample_world(), seed=1)
    first, old = game.world, game.world.hexes.loc["0102"]
    game.add_feature("0102", "Kiln")
    game.draw_road("0102", "0103", name="Ash Road")
    game.key_hex("0102", "From the console.", name="Top")
    game.paint("0102", "desert")
    file = game.export_world(tmp_path / "vale.xlsx")
    game.close()
    change(file, "features", "Kiln")
    change(file, "paths", "Ash Road")
    change(file, "hexes", "0102", name=old["name"], terrain=old.terrain, key=old.key)
    file = saved(file)
    with hexnb.Campaign.open(tmp_path / "vale.hexnb") as game:
        assert not game.update_world(file).clashing
        assert game.world == first
        assert not game.review_world(file)


def test_one_export_serves_many_updates_and_keeps_later_console_edits(tmp_path):
    game = make_game()
    game.key_hex("0101", "One.")
    file = game.export_world(tmp_path / "vale.xlsx")
    game.key_hex("0202", "After the export.")
    for key in ("Two.", "Three.", "One."):
        change(file, "hexes", "0101", key=key)
        assert not game.update_world(file).clashing
        assert list(game.world.hexes.key[["0101", "0202"]]) == [key, "After the export."]
    game.undo_edit()
    assert list(game.review_world(file).changes.after) == ["One."]
    change(file, "hexes", "0202", key="Also in the file.")
    assert list(game.review_world(file).clashes.index) == ["hexes 0202 key"]


@pytest.mark.parametrize("name", ["vale.xlsx", "vale"])
def test_an_unchanged_export_changes_nothing_whatever_happened_since(tmp_path, name):
    game = make_game()
    game.paint("0101", "swamp")
    older = game.export_world(tmp_path / name)
    game.undo_edit()
    game.paint("0202", "hills")
    newer = game.export_world(tmp_path / f"newer-{name}")
    change_in_between = game.world
    for each in (game, game.copy()):
        assert not each.update_world(older)
        assert not each.update_world(newer)
        assert each.world == change_in_between


def test_a_campaign_begun_from_another_s_export_updates_from_it(tmp_path):
    file = make_game().export_world(tmp_path / "vale.xlsx")
    game = hexnb.Campaign.create(None, hexnb.read_world(file))
    assert (game.world.origin, "exported_from" in set(game.world.settings.setting)) == ("", False)
    change(file, "hexes", "0101", terrain="swamp")
    assert list(game.update_world(file).changes.after) == ["swamp"]


def test_a_key_alone_adds_and_changes_but_removes_nothing():
    mill = feature("Mill", hex="0101", haven="yes")
    game = make_game(at={"0101": {"name": "Top"}}, features=[mill], paths=[road("0505-0504")])
    hexes = [
        {"hex": "0101", "terrain": "unpainted", "key": "Reeds."},
        {"hex": "0102", "terrain": "forest"},
        {"hex": "0110", "terrain": "unpainted"},
    ]
    features = [{"hex": "0101", "name": "Mill", "notes": "Rats."}, {"hex": "0102", "name": "Den"}]
    key = hexnb.World.from_frames(hexes=pd.DataFrame(hexes), features=pd.DataFrame(features))
    review = game.update_world(replace(key, partial=True))
    assert review.changes[["key", "column"]].to_numpy().tolist() == [
        ["0101", "key"],
        ["0102", "terrain"],
        ["mill-0101", "notes"],
        ["den-0102", ""],
    ]
    assert not game.review_world(replace(key, partial=True))


@pytest.mark.parametrize("by_draft", [False, True])
def test_an_export_from_a_read_only_campaign_has_its_base(tmp_path, by_draft):
    path, file = tmp_path / "vale.hexnb", tmp_path / "vale.xlsx"
    with make_game(path=path) as game:
        game.key_hex("0101", "First.")
        game.key_hex("0102", "First.")
        with hexnb.Campaign.open(path, read_only=True) as looking:
            (hexnb.Draft(looking).export if by_draft else looking.export_world)(file)
        game.key_hex("0101", "From the console.")
        change(file, "hexes", "0102", key="From the file.")
        review = game.update_world(file)
        assert (len(review.changes), len(review.clashing)) == (1, 0)
        assert list(game.world.hexes.key[["0101", "0102"]]) == [
            "From the console.",
            "From the file.",
        ]


def test_a_read_only_export_is_no_base_for_another_history(tmp_path):
    path = tmp_path / "vale.hexnb"
    with make_game(path=path) as game:
        game.key_hex("0101", "First.")
        with hexnb.Campaign.open(path, read_only=True) as looking:
            origin = hexnb.read_world(looking.export_world(tmp_path / "vale")).origin
        assert [change.key for change in game.journal.exported(origin)] == ["0101"]
        game.undo_edit()
        game.key_hex("0102", "Another.")
        assert game.journal.exported(origin) is None
