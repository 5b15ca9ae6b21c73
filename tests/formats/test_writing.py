"""What is written reads back the same, and costs nobody a file."""

import csv
import datetime
import io
import os
import re
import tempfile
from pathlib import Path

import openpyxl
import pandas as pd
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import hexnb
from hexnb.cli import main
from hexnb.formats.files import write_file
from hexnb.formats.workbook import workbook_bytes
from tests.worlds import make_world

TARGETS = ["vale", "vale.xlsx"]
RISKY = ["=1+1", "+2 sword", "- a list", "@home", "'=quoted", "#N/A", "_x000D_", "a\x0bb", "-5"]


def world_saying(*texts):
    features = [{"hex": "0101", "name": text, "notes": text, "=Mine": text} for text in texts]
    return make_world(size=(5, 5), at={"0102": {"key": texts[0]}}, features=features)


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize("target", TARGETS)
@pytest.mark.parametrize(
    "world",
    [
        hexnb.sample_world(),
        hexnb.generate_world(12, 9, seed=4),
        world_saying(*RISKY),
        make_world(
            at={"xm2y7": {"terrain": "ash", "feature": "x", "x": "1"}, "x100y7": "water"},
            settings={"orientation": "pointy", "parity": "odd", "travel.mule.miles": 12.5},
            terrains=[{"terrain": "ash", "class": "hard", "event_modifier": -2}],
        ),
    ],
    ids=["sample", "generated", "risky text", "odd grid"],
)
def test_reading_back_gives_an_equal_world(tmp_path, world, target):
    assert hexnb.read_world(hexnb.write_world(world, tmp_path / target)) == world


@pytest.mark.parametrize("target", TARGETS)
@settings(max_examples=12)
@given(st.lists(st.text(min_size=1).filter(str.strip), min_size=1, max_size=4))
@example(["a\rb", "\ufeffx", "x005F_", "```", "\0"])
@example(["\x08\x80"])
def test_any_text_comes_back(target, texts):
    world = world_saying(*texts)
    with tempfile.TemporaryDirectory() as folder:
        assert hexnb.read_world(hexnb.write_world(world, Path(folder, target))) == world


def test_no_cell_is_a_formula(tmp_path):
    world = world_saying(*RISKY)
    book = openpyxl.load_workbook(hexnb.write_world(world, tmp_path / "vale.xlsx"))
    assert {cell.data_type for row in book["features"] for cell in row if cell.value} == {"s"}
    file = hexnb.write_world(world, tmp_path / "vale") / "features.csv"
    cells = {cell for row in csv.reader(file.read_text("utf-8-sig").split("\n")) for cell in row}
    assert {cell for cell in cells if cell.startswith(tuple("=+-@"))} == {"-5"}


def test_labels_and_rolls_survive_excel(tmp_path):
    def as_excel_saves(cell):
        if re.fullmatch(r"\d{1,2}-\d{1,2}", cell):
            return "02-Jan"
        return str(int(cell)) if cell.isdigit() else {"true": "TRUE"}.get(cell, cell)

    world = hexnb.sample_world()
    assert world.tables["roll"].str.contains("-").any()
    for file in hexnb.write_world(world, tmp_path).iterdir():
        with file.open(encoding="utf-8-sig", newline="") as saved:
            rows = [list(map(as_excel_saves, row)) for row in csv.reader(saved)]
        with file.open("w", encoding="cp1252", newline="") as saved:
            csv.writer(saved, delimiter=";").writerows(rows)
    assert hexnb.read_world(tmp_path) == world


@pytest.mark.parametrize(
    ("target", "backup"), [("vale", "vale/backup-{}"), ("vale.xlsx", "vale.backup-{}.xlsx")]
)
def test_overwriting_is_asked_for_and_keeps_every_backup(tmp_path, refused, target, backup):
    worlds = [make_world(terrain) for terrain in ("plains", "forest", "hills")]
    path = hexnb.write_world(worlds[0], tmp_path / target)
    before = contents(tmp_path)
    assert "overwrite=True" in refused(hexnb.write_world, worlds[1], path)
    assert contents(tmp_path) == before
    for world in worlds[1:]:
        hexnb.write_world(world, path, overwrite=True)
    kept = [tmp_path / backup.format(1), tmp_path / backup.format(2), path]
    assert list(map(hexnb.read_world, kept)) == worlds


def test_a_folder_keeps_its_other_files_and_loses_stale_sheets(save):
    notes = save("vale/notes.txt", "mine")
    save("vale/Rumours.csv", "text\nStale")
    hexnb.write_world(make_world(), notes.parent, overwrite=True)
    assert (notes.read_text(), hexnb.read_world(notes.parent)) == ("mine", make_world())


@pytest.mark.parametrize(
    ("target", "owner", "step", "after"),
    [
        ("vale.xlsx", os, "fsync", 0),
        ("vale", os, "fsync", 4),
        ("new", os, "fsync", 4),
        ("vale", Path, "replace", 3),
        ("vale", Path, "replace", 15),
    ],
)
def test_a_failed_write_changes_nothing(tmp_path, monkeypatch, refused, target, owner, step, after):
    for name in TARGETS:
        hexnb.write_world(make_world(), tmp_path / name)
    before, real, calls = contents(tmp_path), getattr(owner, step), iter(range(1000))

    def failing(*args):
        if next(calls) == after:
            raise OSError(28, "No space left on device")
        return real(*args)

    monkeypatch.setattr(owner, step, failing)
    assert "No space" in refused(hexnb.write_world, make_world("hills"), tmp_path / target, True)
    assert contents(tmp_path) == before


def test_what_cannot_be_written_is_refused(tmp_path, refused):
    assert "folder of CSV files" in refused(hexnb.write_world, make_world(), tmp_path / "a.csv")
    assert "is a folder" in refused(write_file, tmp_path, b"", True)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("limit", ["MAX_FILE", "MAX_UNPACKED"])
def test_a_workbook_that_could_not_be_read_back_is_refused(tmp_path, refused, monkeypatch, limit):
    monkeypatch.setattr(f"hexnb.formats.writing.{limit}", 1_000)
    assert "too large to read back" in refused(hexnb.write_world, make_world(), tmp_path / "a.xlsx")
    assert list(tmp_path.iterdir()) == []


def test_frames_keep_their_index_and_types():
    frame = pd.DataFrame({"hp": pd.array([3, None]), "say": ["=A1", "0507"], "ok": [True, False]})
    frame.index = pd.Index(["Wren", "Osk"], name="name")
    book = openpyxl.load_workbook(io.BytesIO(workbook_bytes({"a/b": frame})))
    assert list(book["a-b"].values) == [
        ("name", "hp", "say", "ok"),
        ("Wren", 3, "=A1", True),
        ("Osk", None, "0507", False),
    ]
    assert book["a-b"]["C2"].data_type == "s"


def workbook(path, **tabs):
    book = openpyxl.Workbook()
    for name, rows in tabs.items():
        tab = book.create_sheet(name)
        for row in rows:
            tab.append(row)
    book.save(path)
    return path


def test_a_workbook_as_a_gm_types_it(tmp_path):
    path = workbook(
        tmp_path / "vale.xlsx",
        Hexes=[["Our vale"], [], ["Hex", "Terrain"], [101, "Forest"], [102.0, "hills"]],
        Feature=[["Hex", "Name", "Dark", "Description"], [101, "Cave", True, "a_x000D_\nb"]],
        Shopping=[["rope", 3]],
    )
    world = hexnb.read_world(path)
    assert world.hexes["terrain"].to_dict() == {"0101": "forest", "0102": "hills"}
    assert world.features.loc[0, ["dark", "notes"]].tolist() == [True, "a\nb"]
    assert "tab Shopping: Left out" in repr(world)


def test_dates_and_formulas_without_a_result_are_never_guessed(tmp_path, refused):
    path = workbook(
        tmp_path / "vale.xlsx",
        hexes=[["hex", "terrain", "key"], [101, "forest", "=A1"]],
        tables=[["table", "roll", "result"], [], ["t", datetime.datetime(2025, 1, 2), "a"]],
    )
    message = refused(hexnb.read_world, path)
    assert "vale.xlsx, tab hexes, row 2: The formula “=A1” has no saved result" in message
    assert "vale.xlsx, tab tables, row 3: roll: The roll “2025-01-02” is a date" in message


def test_a_cut_workbook_is_refused(tmp_path, refused):
    path = hexnb.write_world(make_world(), tmp_path / "vale.xlsx")
    path.write_bytes(path.read_bytes()[:2000])
    assert "damaged" in refused(hexnb.read_world, path)


def test_convert(save, tmp_path, capsys):
    files = [str(save("map.txt", "0101 fin\n0102 hill")), str(tmp_path / "vale.xlsx")]
    arguments = ["convert", *files, "--key", str(save("key.md", "## 0101\nReefs."))]
    assert main(arguments) == 0
    assert "Terrains to class, moderate until then: fin" in capsys.readouterr().out
    assert hexnb.read_world(files[1]).hexes.loc["0101", "key"] == "Reefs."
    assert main(arguments) == 1
    assert "--overwrite" in capsys.readouterr().err
    assert main([*arguments, "--overwrite"]) == 0


@pytest.mark.parametrize("key", ["1/2", "1-2", "007", "50%", "'007"])
def test_a_key_that_a_spreadsheet_would_take_for_a_number_is_guarded(tmp_path, key):
    hexes = pd.DataFrame({"hex": ["0101"], "terrain": ["hills"], "key": [key]})
    world = hexnb.World.from_frames(hexes=hexes)
    hexnb.write_world(world, tmp_path / "vale")
    assert f"0101,hills,,'{key}" in (tmp_path / "vale/hexes.csv").read_text("utf-8-sig")
    assert hexnb.read_world(tmp_path / "vale") == world


def test_hexes_are_written_in_the_order_of_their_numbers(tmp_path):
    (tmp_path / "hexes.csv").write_text("hex,terrain\n0201,hills\n0101,forest\n")
    game = hexnb.Campaign.create(None, hexnb.read_world(tmp_path / "hexes.csv"))
    again = hexnb.read_world(game.export_world(tmp_path / "small"))
    assert hexnb.Campaign.create(None, again).hex == game.hex
    game.grow_map("south")
    written = hexnb.read_world(game.export_world(tmp_path / "grown"))
    assert written.hexes.index.tolist() == ["0101", "0102", "0201", "0202"]
    assert written == game.world
