"""Text that is longer than a spreadsheet's cell."""

import shutil
import subprocess

import openpyxl
import pytest

import hexnb
from hexnb.formats.longtext import MAX_CELL, join_long, split_long
from tests.worlds import make_game, make_world

LONG = {
    "0101": ("A long, long key.\n= " * 8_000).strip(),
    "0102": "🐺a_b\x0b …" * 7_000,
    "0103": "Short…",
}


def long_world():
    features = [{"hex": "0101", "name": "Inn", "notes": "n" * (MAX_CELL + 1)}]
    return make_world(at={hex: {"key": key} for hex, key in LONG.items()}, features=features)


@pytest.mark.parametrize("target", ["vale", "vale.xlsx"])
def test_long_text_comes_back(tmp_path, target):
    world = hexnb.read_world(hexnb.write_world(long_world(), tmp_path / target))
    assert (world == long_world(), world.notices) == (True, ())


@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
def test_long_text_comes_back_through_libreoffice(tmp_path):
    path = hexnb.write_world(long_world(), tmp_path / "vale.xlsx")
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", "xlsx", "--outdir", "out", path]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    assert hexnb.read_world(tmp_path / "out/vale.xlsx") == long_world()


def test_a_long_note_is_whole_in_the_frames(tmp_path):
    game = make_game()
    game.note("é" * 35_000)
    book = openpyxl.load_workbook(game.export_frames(tmp_path / "f.xlsx"))
    cells = [str(cell) for row in book["log"].values for cell in row]
    assert max(map(len, cells)) <= MAX_CELL
    assert sum(cell.count("é") for cell in cells) >= 35_000


def test_a_csv_file_may_hold_a_long_key_in_one_cell(read):
    assert len(read("k.csv", "hex,key\n0101," + "a" * 150_000).hexes.key["0101"]) == 150_000


def test_the_rest_of_a_rewritten_key_is_not_tacked_on():
    columns = split_long({"key": ["a" * 40_000]}) | {"key": ["New."]}
    assert join_long(columns) == {"key": ["New."], "key (part 2)": ["…" + "a" * 7_234]}
