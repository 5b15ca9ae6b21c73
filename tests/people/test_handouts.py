import io
import random

import pytest
from PIL import Image

import hexnb
from hexnb.pictures.handouts import MOST_BYTES, players_copy
from hexnb.players.reading import decode
from hexnb.sharing.live_sharing import live_sharing_for
from hexnb.sharing.news import news
from tests.people.handout_files import as_file, give_handout, plain, with_secrets
from tests.sharing.phones import Phone, get
from tests.worlds import make_game


@pytest.fixture
def game(tmp_path):
    return make_game(
        features=[{"hex": "0505", "name": "Tomb of Ash", "seen_as": "A mound"}],
        creatures=[{"name": "Wolf", "seen_as": "a grey shape"}],
        people=[{"name": "Edda"}],
        settings={"encounter_chance": 0},
        path=tmp_path / "a.hexnb",
    )


def opened(data):
    return Image.open(io.BytesIO(data))


def reds(game):
    return [opened(data).getpixel((5, 5))[0] > 128 for data in game.player_view().handouts.image]


def test_players_get_only_what_is_shown_newest_first(game):
    for subject in ("Tomb of Ash", "Wolf", "Edda"):
        give_handout(game, subject, plain("red"))
    before = game.player_view().known
    assert not before.handouts
    game.show_handout("Tomb of Ash")
    assert news(before, game.player_view().known) == ["Picture: A mound"]
    game.show_handout("Wolf")
    game.show_handout("Edda", "[[Edda|A stranger]]")
    assert game.player_view().handouts.caption.tolist() == ["A stranger", "a grey shape", "A mound"]
    game.undo()
    game.update_creature("Wolf", name="Warg")
    game.hide_handout("Warg")
    assert game.handouts.name.tolist() == ["Tomb of Ash"]
    game.remove_feature("Tomb of Ash")
    game.hide_handout("A mound")
    assert game.player_view().known == before


def test_a_replaced_picture_waits_to_be_shown_even_after_reopening(game):
    give_handout(game, "Edda", plain("red"))
    seen = game.world.person("Edda").picture
    game.show_handout("Edda", "The miller")
    give_handout(game, "Edda", plain("blue"))
    game = hexnb.Campaign.open(game.path)
    assert (reds(game), game.handouts.current.tolist()) == ([True], [False])
    with pytest.raises(hexnb.RuleError, match="has just changed"):
        game.act("show_handout", subject="Edda", picture=seen)
    game.show_handout("Edda")
    assert (reds(game), game.handouts.caption.tolist()) == ([False], ["The miller"])
    game.set_handout("Edda", None)
    game = hexnb.Campaign.open(game.path)
    game.undo()
    assert reds(game) == [True]


@pytest.mark.parametrize("size", [(60, 40), (3400, 300)])
def test_a_copy_depends_on_the_visible_pixels_alone(size):
    one, other = (players_copy(with_secrets(secret, size)) for secret in ("lich", "vampire"))
    assert one == other
    assert one[12:16] == b"VP8 "  # A simple WebP has no room for metadata or transparency.


def test_a_photo_is_turned_upright_and_kept_small():
    exif = Image.Exif()
    exif[0x0112] = 6
    noise = Image.frombytes("RGB", (1800, 1200), random.Random(1).randbytes(1800 * 1200 * 3))
    copy = players_copy(as_file(noise, "JPEG", exif=exif))
    assert len(copy) <= MOST_BYTES
    assert opened(copy).height > opened(copy).width


def test_nothing_published_names_the_file_and_a_move_encodes_nothing(game, tmp_path, monkeypatch):
    give_handout(game, "Wolf", with_secrets("lich"))
    game.show_handout("Wolf")
    monkeypatch.setattr(Image.Image, "save", None)
    game.move("N")
    game.publish(tmp_path / "players", map=False)
    files = (tmp_path / "players" / name for name in ("index.html", "state.json"))
    for text in (file.read_text(encoding="utf-8") for file in files):
        assert game.player_view().known.handouts[0].webp in text
        assert "unmasked" not in text
        assert game.state.handouts[0].source not in text


def test_what_is_refused(game, tmp_path):
    with pytest.raises(hexnb.RuleError, match="Edda has no picture"):
        game.show_handout("Edda")
    with pytest.raises(hexnb.StorageError, match="not a PNG"):
        give_handout(game, "Edda", b"words")
    game.add_person("Wolf")
    with pytest.raises(hexnb.RuleError, match='kind="creature" or "person"'):
        give_handout(game, "Wolf", plain("red"))
    give_handout(game, "Wolf", plain("red"), kind="person")
    assert not game.world.creature("Wolf").picture


def test_a_running_table_gets_a_picture_at_once_and_nothing_else(game):
    give_handout(game, "Edda", plain("red"))
    live = live_sharing_for(game.journal)
    live.choose(follow=False, port=0)
    live.start_server().result()
    try:
        with Phone(live.server) as phone:
            game.meet_person("Edda")
            game.show_handout("Edda")
            phone.until(lambda: "image/webp" in phone.parts["handouts"])
            assert "Edda" not in phone.parts["people"]
        known = decode(get(live.server, "/state.json").body, "")
    finally:
        live.stop_server().result()
    assert (len(known.handouts), known.people) == (1, ())
