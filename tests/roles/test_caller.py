import pytest

import hexnb
from hexnb.world import stock
from tests.console.driving import box, buttons, click, text
from tests.console.procedures import six_watch_game
from tests.players.games import HOSTILE, QUIET, go_astray
from tests.roles.phones import Phones, seated_game


def card(console):
    return text(console.proposals.widget)


def test_a_proposal_is_seconded_accepted_and_back_after_undo(seated):
    game, console, phones = seated()
    revision = game.revision
    assert phones.propose("move", direction="N") == "stored"
    proposal = phones.last_id
    assert phones.send("Ana", "second", proposal=proposal) == "refused"
    for player in ("Bo", "Cy", "Bo"):
        assert phones.send(player, "second", proposal=proposal) == "stored"
    phones.send("Cy", "second", proposal=proposal, seconded=False)
    assert game.revision == revision
    assert "Ana proposes Move N" in card(console)
    assert "Seconded by Bo Accept" in card(console)
    click(console, "Rumors", "Accept")
    assert (game.hex, card(console), phones.table.proposal) == ("0504", "", None)
    assert game.log.action.iloc[-1] == "move"
    game.undo()
    assert "Seconded by Bo" in card(console)
    assert phones.table.proposal.words == "Move N"


def test_it_lapses_with_the_clock_and_cannot_arrive_late(seated):
    game, console, phones = seated()
    phones.propose("hunt")
    accept, morning = buttons(console)["Accept"], game.watch
    game.camp()
    assert (card(console), phones.table.proposal) == ("", None)
    assert phones.propose("hunt", watch=morning) == "refused"
    accept.click()
    assert "has lapsed" in text(console.notice)


def test_the_gm_accepts_what_was_on_the_screen(seated):
    game, console, phones = seated()
    phones.propose("move", direction="N")
    accept = buttons(console)["Accept"]
    phones.propose("move", direction="S")
    phones.send("Cy", "choice", choice="forage", answer="none")
    accept.click()
    assert game.hex == "0504"
    assert game.journal.entries(last=1)[0].params["forage"] == "wood"
    assert box(console, "Forage").value == "none"


def test_only_the_caller_proposes_changes_or_withdraws(seated):
    game, console, phones = seated()
    assert phones.propose("camp", player="Bo") == "refused"
    phones.propose("camp")
    proposal = phones.last_id
    assert phones.send("Bo", "withdrawal", proposal=proposal) == "refused"
    assert phones.send("Ana", "withdrawal", proposal=proposal) == "stored"
    assert card(console) == ""
    phones.propose("hunt", choices={"favourable": "yes"})
    assert list(game.proposals.proposal) == ["Hunt, Favourable ground"]
    click(console, "Decline")
    assert card(console) == ""
    assert "The GM declined it" in phones.own_parts("Bo")


@pytest.mark.parametrize(
    "fields",
    [
        {"action": "place"},
        {"action": "night_camp"},
        {"action": "move", "direction": "E"},
        {"action": "move", "direction": "N", "choices": {"forage": "none"}},
        {"action": "move", "direction": "N", "choices": {"pace": "warp"}},
        {"action": "camp", "direction": "N"},
        {"action": "explore", "place": "Hidden cave"},
        {"hexes": ["0505", "0503"]},
        {"hexes": ["0504", "0503"]},
        {"hexes": ["0505"]},
    ],
)
def test_what_the_phone_does_not_offer_is_refused(fields):
    cave = {"hex": "0505", "name": "Hidden cave", "visibility": "hidden"}
    assert Phones(seated_game(features=[cave])).propose(**fields) == "refused"


def test_a_refusal_is_told_to_the_gm_alone(seated):
    game, console, phones = seated(barriers=[{"kind": "cliff", "hexes": "0503-0502"}])
    assert phones.propose(hexes=["0505", "0504", "0503", "0502"]) == "stored"
    assert "cliff" in card(console)
    assert buttons(console)["Accept"].disabled
    assert "cliff" in game.proposals.refusal.iloc[0]
    with pytest.raises(hexnb.RuleError, match="cliff"):
        game.accept_proposal()
    assert "Waiting for the GM" in phones.own_parts("Ana")


@pytest.mark.parametrize("rules", stock.PROCEDURES)
def test_every_action_on_offer_can_be_proposed_and_put_to_the_rules(rules):
    phones = Phones(game := seated_game(rules=rules))
    done = 0
    for action in phones.table.actions:
        aim = {"direction": "N"} if action.target in {"direction", "steps"} else {}
        aim = {"to": "0503"} if action.target == "hex" else aim
        assert phones.propose(action.name, **aim) == "stored"
        if not game.proposals.refusal.iloc[0]:
            game.accept_proposal()
            assert game.journal.entries("play", last=1)[0].action == action.name
            assert game.proposals.empty
            game.undo()
            done += 1
    assert done >= 4


@pytest.mark.parametrize("rules", stock.PROCEDURES)
def test_a_route_goes_the_way_that_was_tapped(rules):
    game = seated_game(rules=rules)
    game.update_member("Wren", traits="guide")
    detour = ["0505", "0605", "0604", "0504"]
    Phones(game).propose(hexes=detour)
    game.accept_proposal(rolls=QUIET | {"forage": 2})
    assert list(map(game.world.grid.label, game.state.chart.trail[-4:])) == detour


def test_travel_goes_as_far_as_the_watch_and_the_land_allow():
    game = seated_game(rules="classic", barriers=[{"kind": "cliff", "hexes": "0503-0502"}])
    phones = Phones(game)
    for hexes, end in ((None, "0503"), (1, "0504")):
        phones.propose("travel", direction="N", hexes=hexes)
        game.accept_proposal(rolls=QUIET)
        assert game.hex == end
        game.undo()


def test_a_lost_partys_route_goes_by_its_believed_directions(seated):
    game, console, phones = seated("forest", settings={"lost_moderate": 1})
    go_astray(game)
    assert phones.view.hex == "0504" != game.hex
    phones.propose("move", direction="N")
    assert not game.proposals.refusal.iloc[0]
    game.accept_proposal(rolls=QUIET)
    grid, here = game.world.grid, game.state.cell
    phones.propose(hexes=["0504", "0503"])
    north = grid.label(grid.step(here, "N"))
    assert north != "0503"
    assert f"really leads to {north}" in card(console)
    game.accept_proposal(rolls=QUIET)
    assert (game.hex, phones.view.hex) == (north, "0503")


def test_a_lost_party_goes_on_or_back_across_the_hex_that_it_believes_in():
    phones = Phones(game := seated_game("swamp", settings={"lost_hard": 1}))
    go_astray(game)
    true = game.hex
    assert (phones.view.hex, phones.view.known.map.origin) == ("0504", "0505")
    for fields, end in (({"action": "move"}, true), ({"hexes": ["0504", "0505"]}, "0505")):
        assert phones.propose(**fields) == "stored"
        game.accept_proposal(rolls=QUIET)
        assert game.hex == end
        game.undo()


def test_with_the_map_held_or_unshared_only_directions_count():
    phones = Phones(game := seated_game("hills", settings={"lost_moderate": 1}))
    go_astray(game, lost_map="held")
    game.share_map(False)
    assert phones.propose(hexes=["0505", "0504"]) == "refused"
    assert "Move <b>N</b>" in phones.own_parts("Ana")
    phones.propose("move")
    game.accept_proposal(rolls=QUIET)
    game.share_map(True)
    north = game.world.grid.step(game.state.cell, "N")
    phones.propose(hexes=["0505", "0504"])
    game.accept_proposal(rolls=QUIET)
    assert game.state.cell == north


def test_a_console_in_another_notebook_catches_up(seated, tmp_path):
    with seated_game(path=tmp_path / "vale.hexnb") as served:
        _, console, _ = seated(game=hexnb.Campaign.open(served.path))
        Phones(served).propose("camp")
        console.catch_up()
        assert "Ana proposes Camp" in card(console)


def test_a_place_goes_by_the_name_that_players_have(seated):
    lair = {"hex": "0505", "name": "Ogre lair", "seen_as": HOSTILE, "visibility": "overt"}
    game, console, phones = seated(features=[lair])
    assert phones.propose("explore", place=HOSTILE) == "stored"
    assert "<img" not in console.proposals.widget.html + phones.own_parts("Ana")
    click(console, "Accept")
    assert game.features.visited.all()


def test_what_a_search_finds_is_still_asked_of_the_gm(seated):
    game, console, phones = seated(
        features=[{"hex": "0505", "name": "Cave", "visibility": "hidden"}]
    )
    phones.propose("explore")
    click(console, "Accept", "Find Cave")
    assert game.features.known.all()
    assert game.submissions.outcome.iloc[-1] == "accepted"


def test_a_procedure_of_ones_own_with_a_choice_of_members(seated):
    game, console, phones = seated(game=six_watch_game())
    phones.propose("ride", direction="N", choices={"gait": "hard"})
    assert "Ride N, Pressing on" in card(console)
    phones.propose("march", direction="N", choices={"gait": "hard", "scout": "Osk"})
    click(console, "Accept")
    assert game.journal.entries("play", last=1)[0].params["scout"] == "Osk"
    assert box(console, "Gait").value == "hard"
