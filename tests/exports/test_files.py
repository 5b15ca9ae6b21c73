import re
from html.parser import HTMLParser
from xml.etree import ElementTree

import pandas as pd
import pytest
from PIL import Image

import hexnb
from hexnb.cli import main
from hexnb.exports import gazetteer
from hexnb.rules.events import NoteAdded
from tests.worlds import make_game, make_world

ATTACK = '<script>alert(1)</script><img src="http://example.com/x">'
SECRET = {"hex": "0505", "name": "Cult Shrine", "visibility": "secret"}
MILL = {"hex": "0505", "name": "Vampire Mill", "seen_as": "Mill", "visibility": "overt"}


class Tags(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.found = []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.found.append((tag, dict(attrs)))

    def values(self, name):
        return {attrs[name] for _, attrs in self.found if name in attrs}


@pytest.fixture
def game(tmp_path):
    with make_game(features=[SECRET, MILL], path=tmp_path / "game.hexnb") as game:
        yield game


@pytest.mark.parametrize(
    "world", [hexnb.sample_world, lambda: hexnb.generate_world(20, 15, seed=5), make_world]
)
def test_every_link_in_a_gazetteer_leads_somewhere_in_it(world):
    tags = Tags(gazetteer.gazetteer(world()))
    assert tags.values("href") <= {f"#{id}" for id in tags.values("id")}
    assert not tags.values("src")


def test_a_gazetteer_holds_everything_that_is_written():
    world = hexnb.sample_world()
    words = "".join(re.sub(r"<[^>]*>|&#\d+;|\W", "", gazetteer.gazetteer(world)))
    for texts in (world.hexes.key, world.features.notes, world.rumors.text, world.tables.result):
        assert all(re.sub(r"\W", "", text) in words for text in texts)


def test_a_gazetteer_gives_the_rules_as_they_are_played():
    game = make_game()
    game.add_rule(on="move", when="swamp", dice="d6", hit="1", then="add 1 fever", notes=ATTACK)
    game.remove_rule("navigation")
    game.set_setting("dark_torches", 7)
    html = gazetteer.gazetteer(game.world).partition('id="rules"')[2]
    house, _, rest = html.partition("<h3>Actions</h3>")
    assert "When the party moves in swamp, roll d6: on 1, add 1 fever." in house
    assert "Switched off:</b> navigation." in house
    assert "<b>Navigation.</b>" not in rest
    assert "spend 7 torches" in rest
    assert "dark_torches</span></td><td>7</td>" in rest
    assert ATTACK not in html


def test_a_gazetteer_shows_text_as_text():
    world = make_world(
        at={"0101": {"key": f"{ATTACK} [[0202|{ATTACK}]]", "name": ATTACK, ATTACK: ATTACK}},
        settings={"name": ATTACK, "license": ATTACK},
        features=[{"hex": "0101"} | dict.fromkeys(("name", "notes", "read_aloud"), ATTACK)],
        regions=[{"name": ATTACK, "centre": "0101"}],
        rumors=[{"text": ATTACK, "truth": ATTACK, "hex": "0101"}],
        factions=[{"name": ATTACK, "goal": ATTACK}],
        tables=[{"table": ATTACK, "roll": "1-6", "result": ATTACK}],
    )
    assert not {"script", "img"} & {tag for tag, _ in Tags(gazetteer.gazetteer(world)).found}


def test_a_large_map_is_a_picture_inside_the_gazetteer(monkeypatch):
    monkeypatch.setattr(gazetteer, "_MOST_LINKED_HEXES", 10)
    monkeypatch.setattr(gazetteer, "_PICTURE_PIXELS", 200)
    (source,) = Tags(gazetteer.gazetteer(make_world())).values("src")
    assert source.startswith("data:image/png")


def test_the_players_map_has_only_what_they_know(game, tmp_path):
    def written(**options):
        root = ElementTree.parse(game.export_map(tmp_path / "m.svg", overwrite=True, **options))
        return " ".join(root.getroot().itertext()).replace("\xa0", " ")

    assert "Vampire" in written()
    assert "0101" in written()
    for fog in (False, True):
        players = written(players=True, fog=fog)
        assert "Mill" in players
        assert not re.search("Vampire|Cult|0101", players)


def test_a_bare_png_has_the_hex_size_asked_for(game, tmp_path):
    with Image.open(game.export_map(tmp_path / "m.PNG", bare=True, hex_pixels=50)) as image:
        assert 9.5 * 50 <= image.height < 10.5 * 50


def test_the_frames_workbook_has_every_frame_and_keeps_text_as_text(game, tmp_path):
    game.change_supplies(rations=1, reason="=1+1")
    tabs = pd.read_excel(game.export_frames(tmp_path / "f.xlsx"), sheet_name=None, dtype=str)
    assert {name: len(tab) for name, tab in tabs.items()} == {
        name: len(frame) for name, frame in game.frames.items()
    }
    assert tabs["resources"].reason.iloc[-1] == "=1+1"


def test_the_exported_world_has_the_edits(game, tmp_path):
    game.grow_map("west", 2)
    assert hexnb.read_world(game.export_world(tmp_path / "w.xlsx")) == game.world


@pytest.mark.parametrize(
    ("what", "name"),
    [("map", "a.svg"), ("gazetteer", "a.html"), ("frames", "a.xlsx"), ("world", "a.xlsx")],
)
def test_nothing_is_overwritten_unasked_and_a_campaign_never(game, tmp_path, what, name):
    export, file = getattr(game, f"export_{what}"), tmp_path / name
    file.write_bytes(b"mine")
    with pytest.raises(hexnb.StorageError, match="already there"):
        export(file)
    assert file.read_bytes() == b"mine"
    assert export(file, overwrite=True).read_bytes() != b"mine"
    with pytest.raises(hexnb.StorageError, match=r"game\.hexnb"):
        export(game.path, overwrite=True)


@pytest.mark.parametrize("name", ["m.svg", "g.html", "f.xlsx", "r.md", "vale"])
def test_the_command_line_goes_by_the_ending(game, tmp_path, name, capsys):
    game.start_expedition()
    assert main(["export", str(game.path), str(tmp_path / name)]) == 0
    assert (tmp_path / name).exists()
    assert name in capsys.readouterr().out


def test_the_command_line_exports_a_world(tmp_path):
    vale = hexnb.write_world(make_world(features=[SECRET]), tmp_path / "vale")
    for name in ("m.svg", "g.html"):
        assert main(["export", str(vale), str(tmp_path / name)]) == 0
        assert "Cult" in (tmp_path / name).read_text(encoding="utf-8")
    assert main(["export", str(vale), str(tmp_path / "p.svg"), "--players"]) == 1


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["g.html", "--players"], "secrets"),
        (["f.xlsx", "--players"], "secrets"),
        (["vale", "--players"], "secrets"),
        (["map.gif"], "End it in"),
    ],
)
def test_the_command_line_refuses_what_it_can_t_mean(game, tmp_path, arguments, message, capsys):
    target = tmp_path / arguments[0]
    assert main(["export", str(game.path), str(target), *arguments[1:]]) == 1
    assert message in capsys.readouterr().err
    assert not target.exists()


def test_the_gazetteer_gives_the_gms_notes_under_their_hexes():
    game = make_game()
    game.note(f"The ford is out; see [[0102]]. {ATTACK}", "0303")
    html = gazetteer.gazetteer(game.world, notes=game.journal.facts(NoteAdded))
    entry = html.partition('id="hex-0303"')[2].partition("</article>")[0]
    assert "Note, day 1:</span> The ford is out" in entry
    assert 'href="#hex-0102"' in entry
    assert 'id="hex-0102"' in html
    assert ATTACK not in html
