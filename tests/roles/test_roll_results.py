"""What phones are told while real dice are rolled."""

import pytest

import hexnb
from hexnb.dice import RollNeeded
from hexnb.widgets import form
from tests.console.driving import click, fill
from tests.roles.phones import Phones, seated_game
from tests.roles.test_phone_dice import real_dice


@pytest.mark.parametrize(
    ("answer", "roller"),
    [
        (None, "Cy let it roll"),
        (2, "rolled by Cy"),
        ("3", "given by the GM"),
        ("Roll the rest", "the GM let it roll"),
    ],
)
def test_the_face_is_shown_whoever_answers(seated, answer, roller):
    game, console, phones = real_dice(seated)
    click(console, "N", "6")
    assert phones.table.rolled == ()
    click(console, answer) if isinstance(answer, str) else phones.roll("Cy", answer)
    face = game.rolls.query("name == 'forage'").value.item()
    assert [(r.title, r.face, r.roller) for r in phones.table.rolled] == [("Forage", face, roller)]
    assert all(f"Forage, d6: <b>{face}</b>" in page for page in phones.every_page())
    game.camp()
    assert phones.table.rolled == ()


@pytest.mark.parametrize("clicks", [("Roll the rest",), ("6", "Cancel")])
def test_no_face_is_shown_of_a_roll_that_was_not_asked_or_not_made(seated, clicks):
    _, console, phones = real_dice(seated)
    click(console, "N", *clicks)
    assert phones.table.rolled == ()


@pytest.mark.parametrize(
    ("dice", "total"),
    [("d20/2", lambda face: face // 2), ("3d6+d4+7", lambda face: face + 7), ("d66", int)],
)
def test_a_seeded_face_is_shown_once_and_without_its_modifier(dice, total):
    game = seated_game()
    game.add_rule(on="interact", dice=dice, hit="11", then="harm 1", rolled_by="players")
    phones = Phones(game)
    with pytest.raises(RollNeeded) as needed:
        game.act("interact", ask=True)
    asked = game.ask_players(needed.value)
    phones.roll("Bo", None)
    assert asked.answer() == asked.answer() == ("Bo", None)
    (shown,) = phones.table.rolled
    assert total(shown.face) == game.act("interact").rolls[0].value


def test_phones_cannot_tell_that_the_gm_is_rolling_for_a_proposal(seated):
    game, console, phones = real_dice(seated)
    phones.propose("move", direction="N")
    waiting = phones.every_page()
    click(console, "Accept")
    assert console.dice.asking
    assert phones.every_page() == waiting
    click(console, "6")
    assert phones.table.roll
    click(console, "Cancel")
    assert phones.every_page() == waiting
    click(console, "Accept", "Roll the rest")
    assert phones.table.proposal is None
    game.undo()
    assert "Waiting for the GM" in phones.own_parts("Ana")


def test_a_restart_keeps_real_dice(seated, tmp_path, monkeypatch):
    game, console, _ = real_dice(seated, path=tmp_path / "vale.hexnb")
    for ticked in (True, False):
        console.close()
        game.close()
        monkeypatch.setattr(form, "_drafts", {})
        game, console, _ = seated(game=hexnb.Campaign.open(tmp_path / "vale.hexnb"))
        assert console.controls.real_dice == ticked
        fill(console, "Real dice", False)
    console.close()
    game.close()
