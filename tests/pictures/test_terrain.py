import pytest

from hexnb.pictures.finding import find_grid
from hexnb.pictures.terrain import describe_hexes
from tests.pictures.drawn_maps import drawn_map, recompressed


@pytest.fixture(scope="module")
def drawn():
    return recompressed(drawn_map(spacing=56), 80)


@pytest.fixture(scope="module")
def looks(drawn):
    copy = drawn.copy()
    lattice = find_grid(copy).lattice
    return describe_hexes(
        copy, lattice, {h: lattice.hex_at(*at) for h, at in drawn.centres.items()}
    )


def one_of_each(drawn, but=""):
    return {
        h: name for name, h in {name: h for h, name in drawn.terrain.items()}.items() if name != but
    }


def clearly_coloured(drawn, hexes):
    return {h for h in hexes if drawn.terrain[h] not in ("hills", "downs")}


def test_one_example_of_each_terrain_paints_the_map(drawn, looks):
    guess = looks.guess(one_of_each(drawn))
    wrong = {h for h, name in drawn.terrain.items() if guess.terrain[h] != name}
    assert len(wrong) <= 0.05 * len(drawn.terrain)
    assert not clearly_coloured(drawn, [*wrong, *guess.doubtful])


def test_hexes_like_no_example_are_doubtful(drawn, looks):
    doubtful = looks.guess(one_of_each(drawn, but="sea")).doubtful
    assert clearly_coloured(drawn, doubtful) == {
        h for h, name in drawn.terrain.items() if name == "sea"
    }


def test_an_example_keeps_its_terrain_and_casts_doubt_on_its_like(drawn, looks):
    odd = next(h for h, name in drawn.terrain.items() if name == "sea")
    guess = looks.guess(one_of_each(drawn) | {odd: "lake", (99, 99): "moon"})
    assert (guess.terrain[odd], guess.terrain[99, 99]) == ("lake", "moon")
    assert {drawn.terrain[h] for h in clearly_coloured(drawn, guess.doubtful)} == {"sea"}
    assert odd not in guess.doubtful


def test_with_no_example_every_hex_is_doubtful(drawn, looks):
    assert looks.guess({}) == ({}, list(drawn.terrain))


@pytest.mark.parametrize("hexes", [{}, {"far off": (500, 500)}])
def test_hexes_may_be_none_or_off_the_picture(drawn, hexes):
    copy = drawn.copy()
    looks = describe_hexes(copy, find_grid(copy).lattice, hexes)
    assert looks.guess({"far off": "sea"}) == ({"far off": "sea"}, [])
