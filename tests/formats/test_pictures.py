"""Reading a map's picture with its key, and a world's images through every kind of export."""

import io
import math
import shutil
import subprocess
import zipfile

import pytest
from PIL import Image

import hexnb
from hexnb.cli import main
from hexnb.errors import PlaceError, StorageError, WorldError
from hexnb.formats import picture_files
from hexnb.grid import Grid
from tests.pictures.drawn_maps import drawn_map, saved

DRAWN = drawn_map()
MAP = saved(DRAWN.image)
HANDOUT = saved(Image.new("RGB", (30, 20), "teal"))
NAMES = {"sea": "water", "plain": "plains", "downs": "swamp", "forest": "forest", "hills": "hills"}


def key_of(drawn, grid, positions=None):
    rows = (f"{grid.spell(*at)},{NAMES[drawn.terrain[at]]}" for at in positions or drawn.terrain)
    return "\n".join(["Hex,Terrain", *rows])


def write(folder, **files):
    folder.mkdir(exist_ok=True)
    for name, content in files.items():
        data = content.encode() if isinstance(content, str) else content
        (folder / name.replace("_", ".")).write_bytes(data)
    return folder


def assert_placed(world, drawn, grid, scale=1):
    assert set(world.hexes.index) == {grid.spell(*at) for at in drawn.centres}
    for at, (x, y) in drawn.centres.items():
        miss = math.dist(world.picture.centre(grid.spell(*at)), (x * scale, y * scale))
        assert miss < drawn.spacing * scale / 10


@pytest.fixture
def files(tmp_path):
    return write(tmp_path / "files", map_png=MAP, key_csv=key_of(DRAWN, Grid()))


def test_a_short_key_and_its_picture_give_hexes_in_map_order(tmp_path):
    key = key_of(DRAWN, Grid(), [(5, 4), (2, 3)])
    world = hexnb.read_world(write(tmp_path / "files", map_png=MAP, key_csv=key))
    assert list(world.hexes.index) == [Grid().spell(*at) for at in sorted(DRAWN.terrain)]
    assert world.hexes.terrain["0504"] == NAMES[DRAWN.terrain[5, 4]]


def test_an_export_enlarges_a_picture_no_more_than_its_names_need(files, tmp_path):
    world = hexnb.read_world(files)
    with Image.open(hexnb.export_map(world, tmp_path / "out.jpg", bare=True)) as image:
        assert image.format == "JPEG"
        assert image.width == pytest.approx(DRAWN.image.width * 70 / DRAWN.spacing, rel=0.15)


@pytest.mark.parametrize(
    ("grid", "first"),
    [
        (Grid(), 1),
        (Grid("pointy", "odd"), 0),
        (Grid(parity="odd", numbering="RRCC"), 1),
        (Grid(numbering="CC.RR"), 1),
        (Grid("pointy", numbering="AR"), 1),
    ],
)
def test_a_key_gives_the_picture_its_printed_numbers(tmp_path, grid, first):
    drawn = drawn_map(grid=grid, first=first)
    write(tmp_path, map_png=saved(drawn.image), key_csv=key_of(drawn, grid))
    world = hexnb.read_world(tmp_path / "map.png", key=tmp_path / "key.csv")
    assert world.grid == grid
    assert_placed(world, drawn, grid)
    assert not any("Check the grid" in notice for notice in world.notices)
    assert world.players_picture is None


def test_a_picture_alone_gives_unpainted_hexes_and_says_how_it_was_numbered(files):
    world = hexnb.read_world(files / "map.png")
    assert_placed(world, DRAWN, Grid())
    assert set(world.hexes.terrain) == {"unpainted"}
    assert "numbered from 0101" in repr(world)


def test_a_key_of_a_few_places_leaves_the_rest_to_the_picture(files):
    write(files, key_md="## 0101 Old Mill\nRats.\n\n## 1108 Tower\nOwls.")
    world = hexnb.read_world(files / "map.png", key=files / "key.md")
    assert_placed(world, DRAWN, Grid())
    assert list(world.features.hex) == ["0101", "1108"]


@pytest.mark.parametrize("key", ["key.csv", "hexes.csv"])
@pytest.mark.parametrize("packed", [False, True])
def test_a_folder_or_zip_holds_the_picture_and_its_key(files, key, packed):
    (files / "key.csv").rename(files / key)
    write(files, cover_png=HANDOUT)
    world = hexnb.read_world(shutil.make_archive(files, "zip", files) if packed else files)
    assert_placed(world, DRAWN, Grid())
    assert any(notice.startswith("cover.png: Left out") for notice in world.notices)


@pytest.mark.parametrize("picture", [HANDOUT, b"not a picture"])
def test_a_stray_picture_changes_nothing_in_a_folder_that_has_its_map(tmp_path, picture):
    write(tmp_path, hexes_csv="hex,terrain\n0101,forest\n0102,hills", map_png=picture)
    world = hexnb.read_world(tmp_path)
    assert (len(world.hexes), world.picture) == (2, None)


def test_a_picture_whose_other_columns_are_shifted_is_left_out_of_a_folder(tmp_path):
    odd = saved(drawn_map(grid=Grid(parity="odd")).image)
    settings = "setting,value\norientation,flat\nparity,even\n"
    write(tmp_path, hexes_csv=key_of(DRAWN, Grid()), settings_csv=settings, map_png=odd)
    world = hexnb.read_world(tmp_path)
    assert world.picture is None
    assert any("its hexes aren't these" in notice for notice in world.notices)


def test_a_page_of_a_pdf(tmp_path):
    blank = Image.new("RGB", (200, 200), "white")
    blank.save(tmp_path / "book.pdf", save_all=True, append_images=[DRAWN.image], quality=95)
    world = hexnb.read_world(tmp_path / "book.pdf", page=2)
    scale = Image.open(io.BytesIO(world.picture.image)).width / DRAWN.image.width
    assert_placed(world, DRAWN, Grid(), scale)
    with pytest.raises(StorageError, match="page"):
        hexnb.read_world(tmp_path / "book.pdf", page=3)


def test_centres_give_the_numbers(files):
    grid = Grid(numbering="RR.CC")
    centres = {grid.spell(*at): DRAWN.centres[at] for at in [(2, 1), (11, 7)]}
    assert_placed(hexnb.read_world(files / "map.png", centres=centres), DRAWN, grid)


@pytest.mark.parametrize(
    ("centres", "why"),
    [({"0101": 5}, "x and y"), ({"0101": (5, 9000)}, "off the picture"), ({"?": (5, 5)}, "0507")],
)
def test_bad_centres_are_refused(files, centres, why):
    with pytest.raises(PlaceError, match=why):
        hexnb.read_world(files / "map.png", centres=centres)


def test_a_picture_with_no_grid_needs_one_laid(tmp_path):
    path = write(tmp_path, map_png=saved(Image.new("RGB", (400, 300), "tan"))) / "map.png"
    with pytest.raises(WorldError, match="No hex grid"):
        hexnb.read_world(path)
    assert hexnb.read_world(path, across=8).hexes.index[-1].startswith("08")


def test_a_broken_picture_is_refused_by_name(tmp_path):
    with pytest.raises(StorageError, match=r"map\.png is damaged"):
        hexnb.read_world(write(tmp_path, map_png=MAP[:2000]) / "map.png")


def test_a_huge_file_is_kept_as_a_jpeg_of_the_same_size(tmp_path, monkeypatch):
    monkeypatch.setattr(picture_files, "MAX_STORED", 200_000)
    write(tmp_path, huge_png=saved(DRAWN.image.convert("RGBA"), compress_level=0))
    world = hexnb.read_world(tmp_path / "huge.png")
    assert world.picture.name.endswith(".jpg")
    assert_placed(world, DRAWN, Grid())


@pytest.mark.parametrize(
    ("file", "title"),
    [
        ("vale_of_mists.png", "Vale of mists"),
        ("vale-of-mists (1).pdf", "Vale of mists"),
        ("maps/King's Half-Moon Bay.jpg", "King's Half-Moon Bay"),
    ],
)
def test_a_title_is_made_from_the_files_name(file, title):
    assert picture_files.title_from(file) == title


def test_a_new_world_is_named_after_its_picture(files):
    main(["new", str(files / "new"), "--picture", str(files / "map.png")])
    assert hexnb.read_world(files / "new").config.name == "Map"


def test_the_command_line(files, capsys):
    picture, key = str(files / "map.png"), str(files / "key.csv")
    main(["new", str(files / "new"), "--picture", picture, "--key", key, "--name", "Vale"])
    assert_placed(world := hexnb.read_world(files / "new"), DRAWN, Grid())
    assert world.config.name == "Vale"
    centres = [f"--centre=A{r}={x},{y}" for r in (1, 8) for x, y in [DRAWN.centres[1, r]]]
    main(["convert", picture, str(files / "vale.xlsx"), *centres])
    assert_placed(hexnb.read_world(files / "vale.xlsx"), DRAWN, Grid(numbering="AR"))
    main(["check", picture, "--key", key])
    assert "88 hexes" in capsys.readouterr().out


# A world's images


SHEETS = {
    "hexes_csv": "hex,terrain\n0101,forest\n0102,hills",
    "features_csv": "hex,name,picture\n0101,Mill,Mill.PNG",
    "people_csv": "name,picture\nAda,faces\\ada.png",
}


@pytest.fixture
def game(files):
    write(files, mill_png=HANDOUT, features_csv=SHEETS["features_csv"])
    game = hexnb.Campaign.create(None, hexnb.read_world(files), seed=1)
    game.set_picture(files / "map.png", players=True)
    return game


@pytest.mark.parametrize("packed", [False, True])
def test_a_sheet_names_a_file_beside_it(tmp_path, packed):
    folder = write(tmp_path / "vale", mill_png=HANDOUT, **SHEETS)
    write(folder / "faces", ada_png=MAP)
    world = hexnb.read_world(shutil.make_archive(folder, "zip", folder) if packed else folder)
    assert world.image(world.features.picture.iloc[0]) == HANDOUT
    assert world.image(world.people.picture.iloc[0]) == MAP
    assert (world.picture, world.notices) == (None, ())


def test_a_key_names_a_handout_which_is_then_not_the_map(tmp_path):
    write(tmp_path, key_csv="Hex,Terrain,Feature,Picture\n0101,forest,Mill,mill.png")
    write(tmp_path, mill_png=HANDOUT)
    world = hexnb.read_world([tmp_path / "key.csv", tmp_path / "mill.png"])
    assert (world.image(world.features.picture.iloc[0]), world.picture) == (HANDOUT, None)


def test_a_workbook_names_a_file_beside_it(tmp_path):
    world = hexnb.read_world(write(tmp_path / "sheets", **SHEETS))
    hexnb.write_world(world, tmp_path / "vale.xlsx")
    (tmp_path / "Mill.PNG").write_bytes(HANDOUT)
    assert list(hexnb.read_world(tmp_path / "vale.xlsx").images.values()) == [HANDOUT]


@pytest.mark.parametrize("name", ["../out.png", "..\\out.png", "{out}", "link.png", "up/out.png"])
def test_a_name_never_reads_outside_the_folder(tmp_path, name):
    out = write(tmp_path, out_png=HANDOUT) / "out.png"
    features = f"hex,name,picture\n0101,Mill,{name.format(out=out)}"
    folder = write(tmp_path / "vale", hexes_csv=SHEETS["hexes_csv"], features_csv=features)
    (folder / "link.png").symlink_to(out)
    (folder / "up").symlink_to(tmp_path)
    world = hexnb.read_world(folder)
    assert not world.images
    assert any("is left out" in notice for notice in world.notices)


@pytest.mark.parametrize("form", ["folder", "zip", "workbook", "libreoffice"])
def test_images_survive_export(game, tmp_path, form):
    path = game.export_world(tmp_path / ("vale" if form in {"folder", "zip"} else "vale.xlsx"))
    if form == "zip":
        path = shutil.make_archive(tmp_path / "packed", "zip", tmp_path, "vale")
    if form == "libreoffice":
        if not shutil.which("soffice"):
            pytest.skip("LibreOffice is not installed")
        profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
        command = ["soffice", profile, "--headless", "--convert-to", "xlsx", "--outdir", "saved"]
        subprocess.run([*command, path], cwd=tmp_path, check=True, capture_output=True)
        path = tmp_path / "saved" / "vale.xlsx"
    world = hexnb.read_world(path)
    assert world == game.world
    assert world.named_images == game.world.named_images
    assert set(world.images.values()) == {MAP, HANDOUT}
    assert game.update_world(path).heading == game.update_world(game.world).heading


def test_writing_over_an_export_backs_up_no_image(game, tmp_path):
    for _ in range(2):
        game.export_world(tmp_path / "vale", overwrite=True)
    assert len(list((tmp_path / "vale").rglob("*.png"))) == 2


@pytest.mark.parametrize("lost", ["*.png", "pictures.csv"])
def test_an_update_without_the_picture_keeps_it(game, tmp_path, lost):
    before, folder = game.world, game.export_world(tmp_path / "vale")
    for file in list(folder.glob(lost)):
        file.unlink()
    game.update_world(folder)
    assert game.world == before


def test_an_update_keeps_a_handout_whose_file_was_not_sent(game, files):
    before = game.world
    (files / "mill.png").unlink()
    (files / "map.png").unlink()
    game.update_world(files)
    assert game.world == before


def test_an_update_shares_a_picture_only_if_the_gm_picks_that(game, files, tmp_path):
    folder = game.export_world(tmp_path / "vale")
    other = hexnb.Campaign.create(None, hexnb.read_world(files), seed=1)
    assert list(other.update_world(folder).clashes.index) == ["pictures players"]
    assert other.world.players_picture is None
    other.update_world(folder, prefer="file")
    assert other.world.players_picture.image == MAP


def test_an_update_with_the_first_files_keeps_what_was_painted_since(files):
    game = hexnb.Campaign.create(None, hexnb.read_world(files / "map.png"), seed=1)
    game.paint_like({"0101": "forest"})
    later = hexnb.Campaign.create(None, game.world, seed=1)
    later.update_world(files / "map.png")
    assert later.world == game.world


def test_a_zip_names_nothing_outside_itself(tmp_path):
    write(tmp_path, mill_png=HANDOUT)
    with zipfile.ZipFile(tmp_path / "vale.zip", "w") as archive:
        archive.writestr("hexes.csv", SHEETS["hexes_csv"])
        archive.writestr("features.csv", "hex,name,picture\n0101,Mill,mill.png")
    assert not hexnb.read_world(tmp_path / "vale.zip").images
