"""`hexnb new`."""

import re

import pytest

import hexnb
from hexnb.cli import main

SMALL = ["--width", "10", "--height", "8"]


@pytest.mark.parametrize("name", ["vale", "vale.xlsx"])
def test_it_writes_the_world_that_python_gives(tmp_path, name):
    options = ["--seed", "4", "--orientation", "pointy", "--parity", "odd", "--climate", "arid"]
    assert main(["new", str(tmp_path / name), *SMALL, *options]) == 0
    assert hexnb.read_world(tmp_path / name) == hexnb.generate_world(
        10, 8, seed=4, orientation="pointy", parity="odd", climate="arid"
    )


def test_it_tells_the_seed_that_it_picked(tmp_path, capsys):
    main(["new", str(tmp_path / "vale"), *SMALL])
    seed = int(re.search(r"seed (\d+)", capsys.readouterr().out)[1])
    assert hexnb.read_world(tmp_path / "vale") == hexnb.generate_world(10, 8, seed=seed)


@pytest.mark.parametrize(
    ("there", "target"),
    [("vale.xlsx", "vale.xlsx"), ("vale/hexes.csv", "vale"), ("vale/party.csv", "vale")],
)
def test_it_never_overwrites(tmp_path, capsys, there, target):
    (mine := tmp_path / there).parent.mkdir(exist_ok=True)
    mine.write_bytes(b"mine")
    assert main(["new", str(tmp_path / target), *SMALL]) == 1
    assert capsys.readouterr().err.endswith("is already there. Pick another name.\n")
    assert [file for file in tmp_path.rglob("*") if file.is_file()] == [mine]
    assert mine.read_bytes() == b"mine"


def test_the_stock_tables_can_be_written_edited_and_used(tmp_path, capsys):
    tables, stock, edited = (str(tmp_path / name) for name in ("tables.csv", "stock", "edited"))
    assert main(["new", tables, "--stock-tables"]) == 0
    assert main(["new", stock, *SMALL, "--seed", "1", "--tables", tables]) == 0
    assert hexnb.read_world(stock) == hexnb.generate_world(10, 8, seed=1)
    assert "no effect" not in capsys.readouterr().out

    file = tmp_path / "tables.csv"
    file.write_bytes(file.read_bytes().replace(b"Beds at", b"Hammocks at"))
    assert main(["new", edited, *SMALL, "--seed", "1", "--tables", tables]) == 0
    assert hexnb.read_world(edited).features["notes"].str.contains("Hammocks at").any()


def test_tables_may_be_markdown(tmp_path):
    (mine := tmp_path / "mine.md").write_text("# danger\n\n1. Geese.\n2. Swans.\n", "utf-8")
    assert main(["new", str(tmp_path / "vale"), *SMALL, "--tables", str(mine)]) == 0
    keys = hexnb.read_world(tmp_path / "vale").hexes["key"]
    assert {key.split()[-1] for key in keys if key} == {"Geese.", "Swans."}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--width", "1000"], "from 1 to 999"),
        (["--coast", "fjord"], "is no coast"),
        (["--tables", "missing.csv"], "missing.csv"),
        (["--stock-tables"], "Name it vale.csv"),
    ],
)
def test_a_refusal_is_a_sentence_and_writes_nothing(tmp_path, capsys, options, message):
    assert main(["new", str(tmp_path / "vale"), *options]) == 1
    assert message in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == []


def test_it_takes_the_dials_and_a_numbering(tmp_path):
    options = ["--seed", "4", "--keyed", "0.9", "--tone", "whimsical", "--numbering", "CC-RR"]
    assert main(["new", str(tmp_path / "vale"), *SMALL, *options]) == 0
    assert hexnb.read_world(tmp_path / "vale") == hexnb.generate_world(
        10, 8, seed=4, keyed=0.9, tone="whimsical", numbering="CC-RR"
    )
