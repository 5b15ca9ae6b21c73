"""One kernel runs the server, and the GM plays in another."""

import pytest

import hexnb
from hexnb.errors import ConflictError
from hexnb.sharing import live_sharing
from tests.players.mapping import send
from tests.sharing.phones import Phone, until
from tests.sharing.test_live import serve


@pytest.fixture
def second_kernel(game, monkeypatch):
    """Starts the server, and returns it with the campaign as a kernel with no server has it."""
    with hexnb.Campaign.open(game.path) as other:

        def start(**choices):
            live = serve(game, **choices)
            monkeypatch.setattr(live_sharing, "_by_campaign", {})
            return live, other

        yield start


def test_pages_follow_its_play_and_its_answers(game, second_kernel):
    send(game, "note", hex="0505", text="Rude")
    live, other = second_kernel()
    with Phone(live.server) as page:
        assert "Rude" in str(page.heard)
        other.remove_submission(1)
        until(lambda: not live._view.known.map.notes)
        other.change_supplies(rope=3)
        page.until(lambda: "rope" in page.parts["status"].lower())


@pytest.mark.parametrize("by", ["show_players", "publish"])
def test_show_players_shows_its_own_moment_and_nothing_later(second_kernel, monkeypatch, by):
    live, other = second_kernel(follow=False)
    with monkeypatch.context() as slow:
        slow.setattr(live, "refresh", lambda: None)
        other.change_supplies(rope=3)
        other.pin("0505", "Shown")
        other.show_players() if by == "show_players" else other.publish(live.folder, push=False)
        shown = other.player_view()
        other.change_supplies(rope=1)
        other.pin("0505", "Held back")
    live.refresh()
    until(lambda: "rope" in live._view.supplies)
    assert live._view == shown


def test_pages_and_the_notebook_go_back_with_a_restored_backup(game, second_kernel):
    game.change_supplies(rope=3)
    live, other = second_kernel()
    assert "rope" in other.player_view().supplies
    with Phone(live.server) as page:
        page.until(lambda: "rope" in page.parts["status"].lower())
        with hexnb.Campaign.restore(game.path, game.backups[0]) as restored:
            page.until(lambda: "rope" not in page.parts["status"].lower())
            with pytest.raises(ConflictError):
                other.change_supplies(nails=1)
            other.change_supplies(nails=1)
            assert other.player_view().supplies == restored.player_view().supplies
