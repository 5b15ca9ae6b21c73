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
        expect(page.get_by_role("button", name="Withdraw")).to_have_count(1)  # The purchase's.
        tap(page, "4")
        expect(page.locator(".hp-roll")).to_have_count(0)
        assert asked.answer().total == 4

        page.tap("#write-report > summary")
        expect(page.locator(".hp-draft")).to_be_attached()
        page.fill("#report-1 textarea", "Wet.")
        tap(page, "Add the draft")
        title = page.locator("#write-report-1 > summary")
        expect(title).to_have_text("Expedition 1 not saved", use_inner_text=True)
        tap(page, "Save the report")
        expect(title).to_have_text("Expedition 1 saved", use_inner_text=True)
        assert game.player_view().expedition().report_by("Ana").startswith("Wet.\n\n# Expedition 1")
    finally:
        game.stop_server()


def test_nothing_moves_or_covers_a_players_buttons(visit, tmp_path):  # noqa: F811
    barrow = {"hex": "0504", "name": "Barrow", "visibility": "overt", "read_aloud": "Grass. " * 50}
    game = seated_game(path=tmp_path / "vale.hexnb", features=[barrow])
    game.assign_roles(caller="Ana", mapper="Ana")
    game.start_server()
    try:
        page = visit(game.player_links()["Ana"].url, **PHONE)
        expect(page.locator("#player")).to_have_text("Ana Caller, Mapper")
        card = page.locator("#card")
        height = card.bounding_box()["height"]
        game.move("N")
        game.interact("Barrow")
        expect(card).to_contain_text("Grass. Grass.")
        assert card.bounding_box()["height"] == height
        card.tap()
        assert card.bounding_box()["height"] > height

        tap(page, "Camp")
        tap(page, "Draw")
        page.reload()
        page.wait_for_function("() => hexnb.connected")
        expect(page.locator("#mapper-hint")).to_contain_text("Tap a hex")
        proposal, tray = (page.locator(it).bounding_box() for it in (".hp-pinned", "#mapper-tray"))
        assert proposal["y"] + proposal["height"] < tray["y"]

        game.stop_server()
        expect(page.locator("#silent")).to_be_visible()
        assert page.locator("#mapper-tray").bounding_box() == tray
        game.revoke_link("Ana")
        game.start_server()
        expect(page.locator("#caller")).to_be_hidden()
    finally:
        game.stop_server()
