import json

import pytest

import hexnb
from hexnb.sharing.receiving import PER_MINUTE, Receiver


def note(id="note-0001", **fields):
    return json.dumps({"kind": "note", "id": id, "hex": "0304", "text": "Ford"} | fields)


@pytest.fixture
def game(tmp_path):
    with hexnb.Campaign.create(tmp_path / "vale.hexnb", hexnb.sample_world(), seed=1) as game:
        game.assign_roles(mapper="Ana", chronicler="Bo")
        yield game


def test_it_is_kept_with_its_author_and_outdates_no_click(game):
    revision = game.revision
    assert Receiver(game.journal).receive("Ana", note()) == "stored"
    assert game.revision == revision
    game.undo()
    with hexnb.Campaign.open(game.journal.path) as other:
        [kept] = other.journal.submissions()
    assert (kept.author, kept.day, kept.content.text) == ("Ana", 1, "Ford")


def test_a_repeat_is_stored_once_even_after_the_role_has_moved(game):
    Receiver(game.journal).receive("Ana", note())
    game.rotate_roles()
    assert Receiver(game.journal).receive("Ana", note()) == "stored"
    assert len(game.journal.submissions()) == 1


def test_a_hex_beyond_the_map_is_taken_like_any_other(game):
    assert Receiver(game.journal).receive("Ana", note(hex="9090")) == "stored"


@pytest.mark.parametrize(
    ("player", "sent"),
    [
        ("Bo", note()),
        ("", note()),
        ("Ana", note(text="x" * 501)),
        ("Ana", note(text="\0")),
        ("Ana", note(hex="the mill")),
        ("Ana", note(kind="move")),
        ("Ana", note(author="Bo")),
        ("Ana", '{"kind": "decision", "id": "decision-1", "about": 1, "outcome": "removed"}'),
        ("Ana", b"\xff"),
        ("Ana", "[" * 50_000),
    ],
    ids=range(10),
)
def test_every_refusal_is_alike(game, player, sent):
    assert Receiver(game.journal).receive(player, sent) == "refused"
    assert not game.journal.submissions()


def test_a_flood_must_wait_and_holds_up_no_one_else(game):
    now = 0
    receiver = Receiver(game.journal, lambda: now)
    for _ in range(PER_MINUTE):
        receiver.receive("Ana", "")
    assert receiver.receive("Ana", note()) == "later"
    assert receiver.receive("Bo", note()) == "refused"
    now = 60
    assert receiver.receive("Ana", note()) == "stored"
