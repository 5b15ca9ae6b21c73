import pytest

from tests.worlds import make_game


@pytest.fixture
def game():
    game = make_game(
        at={
            "0101": {"key": "A track leads to the old\nmill in 0303."},
            "0202": {"key": "An old well, far from any mill.", "Loot": "A jade frog"},
            "0404": {"name": "Café Noir"},
        },
        features=[
            {"hex": "0909", "name": "Old Mill Pond", "notes": "The miller’s ghost."},
            {"hex": "0303", "name": "Old Mill", "seen_as": "A stump"},
        ],
        regions=[{"name": "Brine Fells", "centre": "0707"}],
        paths=[{"kind": "road", "hexes": "0501-0502", "name": "Salt Road"}],
        rumors=[{"text": "Eels talk.", "hex": "0808"}],
        factions=[{"name": "Wolves", "hex": "0102", "goal": "Eat the moon"}],
        tables=[{"table": "fells", "roll": "1-6", "result": "A basilisk"}],
    )
    game.note("Wren owes a crown", "0606")
    game.pin("0504", "Quicksand")
    game.hear_rumor("Swans lie.", hex="0103")
    return game


@pytest.mark.parametrize(
    ("text", "kind", "hex"),
    [
        ("jade FROG", "hex", "0202"),
        ("cafe", "hex", "0404"),
        ("miller's", "feature", "0909"),
        ("stump", "feature", "0303"),
        ("brine", "region", "0707"),
        ("salt", "road", "0501"),
        ("eels", "rumor", "0808"),
        ("swans", "rumor", "0103"),
        ("moon", "faction", "0102"),
        ("owes", "note", "0606"),
        ("quicksand", "mapper", "0504"),
        ("basilisk", "table", ""),
        (707, "hex", "0707"),
    ],
)
def test_everything_written_can_be_found(game, text, kind, hex):
    assert game.search(text).fillna("")[["kind", "hex"]].to_numpy().tolist() == [[kind, hex]]


def test_names_come_before_phrases_and_those_before_scattered_words(game):
    assert list(game.search("old mill").hex) == ["0303", "0909", "0101", "0202"]


def test_a_hex_comes_before_what_mentions_it(game):
    assert list(game.search("0303").hex) == ["0303", "0101"]


def test_search_follows_edits_and_their_undoing(game):
    game.search("frog")
    game.key_hex("0101", "A toad.")
    game.update_feature("Old Mill", seen_as="A toad-shaped rock")
    assert list(game.search("toad").hex) == ["0303", "0101"]
    assert game.search("track").empty
    game.undo_edit()
    game.undo_edit()
    assert game.search("toad").empty


def test_a_limit_keeps_the_count(game):
    found = game.search("plains", limit=5)
    assert (len(found), found.attrs["total"]) == (5, 81)


@pytest.mark.parametrize("text", ["", "  ", ".*", "(", "9999"])
def test_nothing_found_is_an_empty_frame_of_the_same_types(game, text):
    assert game.search(text).empty
    assert game.search(text).dtypes.equals(game.search("mill").dtypes)


def test_a_long_text_is_cut_to_the_part_that_matches(game):
    game.key_hex("0101", "Mud. " * 200 + "A needle. " + "Hay. " * 200)
    (text,) = game.search("needle").text
    assert "needle" in text
    assert len(text) < 200
