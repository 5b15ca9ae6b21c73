"""Maps and keys in the numbers that are printed on them."""

import csv
import io
import re

import pytest
from openpyxl import Workbook

import hexnb
from hexnb.grid import Grid
from hexnb.players import PlayerView
from hexnb.widgets.designer.trip_panel import read_waypoints
from hexnb.world.links import links_in
from hexnb.world.search import search

STYLES = ["RRCC", "CC.RR", "RR.CC", "C.R", "C,R", "C-R", "CC-RR", "AR", "AC", "ARR", "RA"]


def sheet(*rows):
    csv.writer(text := io.StringIO()).writerows(rows)
    return text.getvalue()


def map_in(pattern, size=(3, 12), first=1):
    spell = Grid(numbering=pattern).spell
    columns, rows = (range(first, first + n) for n in size)
    return sheet(["hex", "terrain"], *([spell(c, r), "plains"] for c in columns for r in rows))


def keys(world):
    return {label: key for label, key in world.hexes.key.items() if key}


def through_a_spreadsheet(text):
    """Each cell that looks like a number is saved as that number."""
    rows = csv.reader(io.StringIO(text.removeprefix("\ufeff")))
    number = re.compile(r"\d+(\.\d+)?")
    return sheet(*([f"{float(c):g}" if number.fullmatch(c) else c for c in row] for row in rows))


@pytest.mark.parametrize("name", ["hexes.csv", "key.csv"])
@pytest.mark.parametrize("pattern", ["CC.RR", "C.R", "C,R", "C-R", "CC-RR", "AR", "ARR", "RA"])
def test_a_sheet_is_recognised_with_no_setting(read, name, pattern):
    world = read(name, map_in(pattern))
    assert world.grid == Grid(numbering=pattern)
    assert len(world.hexes) == 36
    assert world.grid.position(world.cell(world.hexes.index[9])) == (1, 10)


@pytest.mark.parametrize("pattern", ["AR", "AAR"])
def test_both_ways_of_going_on_after_z_are_recognised(read, pattern):
    assert read("key.csv", map_in(pattern, (30, 2))).grid.numbering == pattern


@pytest.mark.parametrize("pattern", ["", "CC.RR"])
def test_a_map_may_count_from_zero(read, pattern):
    world = read("key.csv", through_a_spreadsheet(map_in(pattern, first=0)))
    assert world.hexes.index[0] == ("00.00" if pattern else "0000")
    assert len(world.hexes) == 36


def test_the_usual_numbers_add_no_setting(read):
    assert "numbering" not in read("hexes.csv", map_in("")).own.settings


@pytest.mark.parametrize("name", ["hexes.csv", "key.csv"])
def test_zeros_that_a_spreadsheet_dropped_are_put_back(read, name):
    whole = map_in("CC.RR")
    assert read(name, through_a_spreadsheet(whole)) == read(name, whole)


@pytest.mark.parametrize("name", ["hexes.csv", "key.csv"])
def test_without_padding_a_dropped_zero_is_refused(read, refused, name):
    message = refused(read, name, through_a_spreadsheet(map_in("C.R")))
    assert "row 11: " in message
    assert "zero" in message


def test_a_lone_short_label_is_refused(read, refused):
    assert "could be" in refused(read, "key.csv", "Hex,Notes\n01.01,a\n01.02,b\n3.1,c")


def test_a_date_is_refused_with_its_cause(read, refused):
    assert "made a date" in refused(read, "hexes.csv", map_in("C-R") + "2-Jan,hills")


def test_a_workbooks_numbers_are_read_as_their_format_shows_them(tmp_path):
    book = Workbook()
    for row in (["Hex", "Notes"], [1.1, "Ford"], [2, "Mill"]):
        book.active.append(row)
    for cell in ("A2", "A3"):
        book.active[cell].number_format = "00.00"
    book.save(tmp_path / "key.xlsx")
    assert keys(hexnb.read_world(tmp_path / "key.xlsx")) == {"01.10": "Ford", "02.00": "Mill"}


@pytest.mark.parametrize("pattern", STYLES)
@pytest.mark.parametrize(
    ("name", "layout"),
    [
        ("key.csv", 'Hex,Notes\n"{0}",Ford.\n"{1} to {2}, {3}",Moor.\n'),
        ("key.md", "## {0}\nFord.\n\n## Hexes {1}–{2}, {3}\nMoor.\n"),
        ("key.txt", "{0} Ford.\n{1} - {2} and {3}: Moor.\n"),
    ],
)
def test_a_key_joins_a_map_in_its_numbers(save, pattern, name, layout):
    spell = Grid(numbering=pattern).spell
    files = [
        save(name, layout.format(spell(1, 1), spell(2, 9), spell(2, 11), spell(3, 1))),
        save("hexes.csv", map_in(pattern)),
        save("settings.csv", sheet(["setting", "value"], ["numbering", pattern])),
    ]
    moor = [(2, 9), (2, 10), (2, 11), (3, 1)]
    wanted = {spell(1, 1): "Ford."} | {spell(*at): "Moor." for at in moor}
    assert keys(hexnb.read_world(files[1:], key=files[0])) == wanted
    if pattern != "RRCC":
        assert keys(hexnb.read_world(files)) == wanted


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        ("## A1 The Ford\nWet.\n## B2\nDry.", ["A1", "B2"]),
        ("**A1** Wet.\n\n**B2** Dry.", ["A1", "B2"]),
        ("## 01.01\nWet.\n## 02.02\nDry.", ["01.01", "02.02"]),
        ("## Hex 1-1\nWet.\n## Hex 2-2\nDry.", ["1-1", "2-2"]),
    ],
)
def test_a_written_key_alone_is_recognised(read, text, labels):
    assert keys(read("key.md", text)) == dict(zip(labels, ["Wet.", "Dry."], strict=True))


def test_rooms_chapters_and_dice_are_no_hexes(save):
    notes = "## A1 Gate\nShut.\n## A2 Hall\nDark.\n## 1.1 Travel\nSlow.\n## 1.2 Camp\nCold."
    files = [save("notes.md", notes), save("hexes.csv", map_in(""))]
    assert keys(hexnb.read_world(files)) == {}
    with pytest.raises(hexnb.HexnbError, match="no map or hex key"):
        hexnb.read_world(save("dice.md", "## D6 Omens\nBad.\n## D20 Names\nAl."))


@pytest.mark.parametrize("start", ["## 1010 Ford", "0101 Ford."])
def test_a_hexs_rooms_stay_in_its_key(read, start):
    world = read("key.md", f"{start}\n\nA1 Gate\nA2 Hall\nA3 Cellar", kind="key")
    assert (len(world.hexes), world.grid) == (1, Grid())


def test_one_padded_label_does_not_pad_the_rest(read):
    assert read("key.csv", "Hex,Notes\nA1,a\nA2,b\nA03,c").grid.numbering == "AR"


def test_a_key_is_read_in_its_maps_order(save):
    files = [
        save("hexes.csv", map_in("RRCC")),
        save("settings.csv", "setting,value\nnumbering,RRCC"),
    ]
    for text in ("Hex,Notes\n11.02,Ford", "Hex,Notes\nB11,Ford", "x,y,Notes\n2,11,Ford"):
        assert keys(hexnb.read_world(files, key=save("key.csv", text))) == {"1102": "Ford"}


def test_a_lettered_key_with_no_header_keeps_its_first_row(read):
    world = read("key.csv", "A1,Wet.\nA2,Dry.\n", columns={1: "hex", 2: "key"})
    assert keys(world) == {"A1": "Wet.", "A2": "Dry."}


def test_an_update_keeps_the_worlds_numbers(read):
    old = read("hexes.csv", map_in(""))
    assert keys(read("key.csv", "Hex,Notes\n01.02,Ford", like=old)) == {"0102": "Ford"}


@pytest.mark.parametrize(
    ("pattern", "text", "links"),
    [
        ("AR", "See B2, A10-A11 and [[c3]]. Not b2, AB2, or A1b.", ["B2", "A10", "A11", "C3"]),
        ("AR", "Roll D6, or D6+1. Go to D6.", ["D6"]),
        (
            "CC.RR",
            "01.10,02.02 (03.03). Not 01.10 gp, 1.10 or 101.10.",
            ["01.10", "02.02", "03.03"],
        ),
        ("C-R", "1-4 wolves in hex 2-3 and [[1-10]]", ["2-3", "1-10"]),
    ],
)
def test_links(read, pattern, text, links):
    world = read("hexes.csv", map_in(pattern, (4, 12)))
    assert sorted(target.key for target in links_in(world, text)) == sorted(links)


@pytest.mark.parametrize("pattern", ["CC.RR", "C,R", "C-R"])
def test_hexes_that_are_typed_as_a_list(save, pattern):
    grid = Grid(numbering=pattern)
    a, b, c = (grid.spell(2, row) for row in (1, 2, 3))
    settings = sheet(["setting", "value"], ["numbering", pattern])
    world = hexnb.read_world([save("hexes.csv", map_in(pattern)), save("settings.csv", settings)])
    game = hexnb.Campaign.create(None, world, seed=1)
    game.add_faction("Crows", route=f"{a} {c}")
    assert game.world.own.factions["crows"].route == tuple(map(grid.parse, (a, b, c)))
    assert read_waypoints(world, f"{a}, {c}, Old Ford,{b}") == [a, c, "Old Ford", b]


@pytest.mark.parametrize("pattern", ["RRCC", "CC.RR", "C,R", "C-R", "AR"])
def test_a_whole_journey(save, tmp_path, pattern):
    grid = Grid(numbering=pattern)
    home, ford, mill, over = (grid.spell(*at) for at in [(2, 9), (2, 10), (2, 11), (3, 9)])
    save("vale/hexes.csv", map_in(pattern))
    save("vale/settings.csv", sheet(["setting", "value"], ["numbering", pattern], ["start", home]))
    save("vale/paths.csv", sheet(["kind", "hexes"], ["road", f"{home}, {ford}, {mill}"]))
    save("vale/barriers.csv", sheet(["kind", "hexes"], ["cliff", f"{home}-{over}"]))
    save("vale/features.csv", sheet(["hex", "name", "visibility"], [ford, "Old Ford", "overt"]))
    world = hexnb.read_world(tmp_path / "vale")
    assert search(world, ford.lower())[0][0].cell == grid.cell(2, 10)

    game = hexnb.Campaign.create(tmp_path / "vale.hexnb", world, seed=1)

    game.start_expedition()
    game.place(ford)
    game.key_hex(mill, f"Back to [[{home}]].")
    game.grow_map("west", by=2, terrain="hills")
    assert game.hex == ford
    assert game.world.barrier(grid.cell(2, 9), grid.cell(3, 9))
    assert grid.spell(-1, 1) == "xm1y1" in game.world.hexes.index

    assert hexnb.read_world(game.export_world(tmp_path / "out.xlsx")) == game.world
    folder = game.export_world(tmp_path / "out")
    for name in ("hexes", "features", "paths", "barriers", "settings"):
        file = folder / f"{name}.csv"
        saved = through_a_spreadsheet(file.read_text(encoding="utf-8"))
        file.write_text(saved.replace("Old Ford", "New Ford"), encoding="utf-8")
    game.update_world(folder)
    game.update_world(save("key.md", f"## {over}\nCrows."))
    assert game.world.features[["hex", "name"]].to_numpy().tolist() == [[ford, "New Ford"]]
    assert keys(game.world) == {mill: f"Back to [[{home}]].", over: "Crows."}

    gazetteer = game.export_gazetteer(tmp_path / "gazetteer.html").read_text(encoding="utf-8")
    assert f'<a href="#hex-{mill}"><path' in gazetteer
    game.publish(tmp_path / "players")
    view = PlayerView.open(tmp_path / "players")
    assert (view.grid, view.hex) == (grid, ford)
    assert list(view.hexes.index).index(home) < list(view.hexes.index).index(ford)
    assert f">{ford}</text>" in (tmp_path / "players/index.html").read_text(encoding="utf-8")

    game.close()
    again = hexnb.Campaign.open(tmp_path / "vale.hexnb")
    assert (again.world.grid, again.hex) == (grid, ford)
    again.close()


def test_a_name_that_reads_as_a_hex_off_the_map_is_the_name(read):
    world = read("hexes.csv", "hex,terrain,name\nA1,hills,K2\nA2,hills,A1")
    assert [world.grid.label(world.cell(text)) for text in ("K2", "A1")] == ["A1", "A1"]
