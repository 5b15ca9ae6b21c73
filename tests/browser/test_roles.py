"""The Caller's, the Quartermaster's and the Chronicler's forms, and a real die, on phones."""

import pytest
from playwright.sync_api import expect

from hexnb.dice import RollNeeded
from tests.browser.test_players import PHONE, middle, visit  # noqa: F401
from tests.roles.phones import seated_game

pytestmark = pytest.mark.browser


def tap(page, name):
    page.get_by_role("button", name=name, exact=True).tap()


def test_a_watch_is_proposed_bought_for_rolled_and_reported(visit, tmp_path):  # noqa: F811
    game = seated_game(path=tmp_path / "vale.hexnb")
    game.assign_roles(caller="Ana", quartermaster="Ana", chronicler="Ana")
    game.start_expedition()
    game.start_server()
    try:
        page = visit(game.player_links()["Ana"].url, **PHONE)
        tap(page, "Tap a route…")
        page.touchscreen.tap(*middle(page, "0507")[:2])
        tap(page, "Propose")
        expect(page.locator(".hp-pinned")).to_contain_text("route to 0507, 2 hexes")
        tap(page, "Move SE")
        expect(page.locator(".hp-pinned")).to_contain_text("Move SE")
        tap(page, "rations")
        page.fill("#purchase [name=amount]", "2")
        page.fill("#purchase [name=supply]", "rope")
        tap(page, "Propose the purchase")
        expect(page.locator("#quartermaster")).to_contain_text("Buy 2 rope")
        assert list(game.proposals.proposal) == ["Move SE", "Buy 2 rope"]
        assert game.player_choices == {"forage": "rations"}

        with pytest.raises(RollNeeded) as needed:
            game.accept_proposal(rolls={"encounter": 6}, ask=True)
        asked = game.ask_players(needed.value)
        tap(page, "4")
        expect(page.locator(".hp-roll")).to_have_count(0)
        assert asked.answer().total == 4

        page.tap("#write-report > summary")
        expect(page.locator(".hp-draft")).to_be_attached()
        page.fill("#report-1 textarea", "Wet.")
        tap(page, "Add the draft")
        tap(page, "Save the report")
        expect(page.locator("#write-report")).to_contain_text("saved")
        assert game.player_view().expedition().report_by("Ana").startswith("Wet.\n\n# Expedition 1")
    finally:
        game.stop_server()
