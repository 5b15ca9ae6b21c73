"""Updates where the console and the file have both changed the rules or a table."""

import pandas as pd
import pytest

import hexnb
from tests.worlds import make_game, make_world


def edit(file, where, **values):
    """Set some cells of the row that matches `where`."""
    sheet = pd.read_csv(file, dtype=str, keep_default_na=False)
    row = (sheet[list(where)] == pd.Series(where)).all(axis=1)
    sheet.loc[row, list(values)] = list(values.values())
    sheet.to_csv(file, index=False)


@pytest.fixture
def game(tmp_path):
    rules = hexnb.write_procedure("classic", tmp_path / "mine")
    return hexnb.Campaign.create(None, make_world(), rules=rules)


def test_changes_to_different_cells_of_a_procedures_rule_are_both_kept(game, tmp_path):
    folder = game.export_world(tmp_path / "w")
    game.update_rule("hunt", notes="Mine.", rolled_by=None)
    edit(folder / "rules.csv", {"id": "hunt"}, dice="d8", says="")
    assert not game.update_world(folder).clashing
    hunt = game.rules.rules["hunt"]
    assert (hunt.dice, hunt.says, hunt.notes, hunt.rolled_by) == ("d8", "", "Mine.", None)
    assert not game.review_world(folder)


@pytest.mark.parametrize("changed_before", [False, True])
def test_a_rule_switched_off_in_the_console_and_changed_in_the_file_clashes(
    game, tmp_path, changed_before
):
    if changed_before:
        game.update_rule("hunt", notes="Mine.")
    folder = game.export_world(tmp_path / "w")
    game.remove_rule("hunt")
    edit(folder / "rules.csv", {"id": "hunt"}, dice="d8")
    (clash,) = game.update_world(folder).clashing
    assert clash.why == "Removed in the console, but changed in the file."
    assert "hunt" not in game.rules.rules
    game.update_world(folder, prefer="file")
    assert (game.rules.rules["hunt"].on, game.rules.rules["hunt"].dice) == (("hunt",), "d8")
    assert not game.review_world(folder)


def test_a_table_is_reviewed_by_the_entries_that_differ(tmp_path):
    rows = pd.DataFrame({"roll": ["1", "2", "3-4"], "result": ["Owls", "Bats", "Rats"]})
    game = make_game()
    game.set_table("wilds", rows)
    folder = game.export_world(tmp_path / "w")
    edit(folder / "tables.csv", {"roll": "2"}, result="Wolves", threat="3")
    assert list(map(str, game.review_world(folder).changed)) == [
        "Table “wilds”, roll 2: Bats → Wolves",
        "Table “wilds”, roll 2, threat: (blank) → 3",
    ]
    game.set_table("wilds", rows.replace("Rats", "Cats"))
    review = game.review_world(folder)
    assert review.heading == "1 clash to settle."
    assert review.clashing[0].sides == {
        "console": ["roll 2: Bats", "roll 2, threat: (blank)", "roll 3-4: Cats"],
        "file": ["roll 2: Wolves", "roll 2, threat: 3", "roll 3-4: Rats"],
    }


def test_a_long_text_is_reviewed_where_it_differs(tmp_path):
    start = " ".join(f"word{n}" for n in range(100))
    game = make_game()
    game.key_hex("0101", f"{start} gold")
    folder = game.export_world(tmp_path / "w")
    edit(folder / "hexes.csv", {"hex": "0101"}, key=f"{start} lead")
    end = "… word96 word97 word98 word99"
    assert str(game.review_world(folder).changed[0]) == f"Hex 0101, key: {end} gold → {end} lead"
    game.key_hex("0101", f"{start} tin")
    (clash,) = game.review_world(folder).clashing
    assert clash.sides == {"console": [f"{end} tin"], "file": [f"{end} lead"]}
