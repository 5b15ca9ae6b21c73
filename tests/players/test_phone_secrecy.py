"""What phones offer, answer and ask is the same in worlds that differ only in their secrets."""

import pytest

from hexnb.dice import RollNeeded
from hexnb.sharing.player_links import players_of
from hexnb.world import stock
from tests.players.games import MARKER, QUIET, marked_game
from tests.roles.phones import Phones, seated_game

SECRETS = {
    "cliff": {"barriers": [{"kind": "cliff", "hexes": "0502-0501"}]},
    "edge": {"size": (9, 9)},
    "hidden": {"features": [{"hex": "0505", "name": "Cave", "visibility": "hidden"}]},
    "danger": {"regions": [{"name": "Deep", "centre": "0505", "dangerous": "yes"}]},
    "action": {"actions": [{"action": "pray", "kind": "stay", "asks": "god"}]}
    | {"choices": [{"choice": "god", "answers": "sun; moon", "shown": "always"}]},
    "encounter": {},
    "rule": {},
}
ROUTES = [["0505", "0504", "0503", "0502", "0501"], [f"05{row:02}" for row in range(5, 13)]]


def transcript(rules, secrets):
    sheets = {"size": (9, 14)} | {k: v for name in secrets for k, v in SECRETS[name].items()}
    phones = Phones(game := seated_game(rules=rules, **sheets))
    if "rule" in secrets:
        game.add_rule(on="watch", then='refuse "A curse"')
    if "encounter" in secrets:
        game.force_encounter("A thief who is following them")
    heard = [phones.table]
    for name in [*(row.key for row in game.rules.procedure.actions), "pray"]:
        for aim in ({}, {"direction": "N"}, {"place": "Cave"}, {"to": "0512"}):
            heard += [phones.propose(name, **aim), phones.table]
    for hexes in ROUTES:
        heard.append(phones.propose(hexes=hexes))
    return [*heard, phones.every_page()]


@pytest.mark.parametrize("rules", stock.PROCEDURES)
def test_proposing_tells_no_secret(rules):
    assert transcript(rules, SECRETS) == transcript(rules, ())


def asked_of_players(game, action, secret_dice, **params):
    """What phones show for each die of a watch that is played with real dice, and after it."""
    phones, rolls, shown = Phones(game), {}, []
    while True:
        try:
            game.act(action, ask=True, rolls=rolls, **params)
        except RollNeeded as needed:
            ask, asked = needed.ask, game.ask_players(needed)
            if asked:
                shown.append(phones.every_page())
                asked.cancel()
                asked.show_face(None)
                shown.append(phones.every_page())
            value = min(ask.dice.chances) if asked else secret_dice.get(ask.name)
            rolls.setdefault(ask.name, []).append(value)
        else:
            return [*shown, phones.every_page()]


@pytest.mark.parametrize(
    ("rules", "action", "params", "lost", "found"),
    [
        ("four-watch", "move", {"direction": "N"}, 1, 6),
        ("classic", "travel", {"steps": ["N"]}, 1, 6),
        ("5e", "travel", {"steps": ["N"], "hours": 9}, 1, 20),
    ],
)
def test_the_dice_that_are_asked_tell_of_no_veer_or_encounter(rules, action, params, lost, found):
    risky = {"lost_moderate": 1, "encounter_chance": 1} if rules == "four-watch" else {}
    games = [seated_game("forest", rules=rules, settings={"lost": "veer"} | risky) for _ in "ab"]
    unlucky = asked_of_players(games[0], action, {"navigation": lost, "encounter": 1}, **params)
    lucky = asked_of_players(games[1], action, QUIET | {"navigation": found}, **params)
    assert [(game.astray, bool(game.open_encounter)) for game in games] == [(1, 1), (0, 0)]
    assert "let it roll" in lucky[-1][0]
    assert "Travel: 0505" in lucky[-1][0] or "The party is in" in lucky[-1][0]
    assert unlucky == lucky


def test_no_marker_reaches_a_phone():
    phones = Phones(marked_game())
    assert MARKER not in f"{phones.table} {phones.every_page()} {phones.own_parts('Plain')}".lower()


def test_a_house_rules_action_is_offered_once_it_is_public():
    game = seated_game(actions=[{"action": "pray", "kind": "stay", "public": "yes"}])
    assert Phones(game).propose("pray") == "stored"


def test_no_name_gives_players_the_target_of_a_link():
    def link(words):
        return f"[[{MARKER}|{words}]]"

    choice = {"choice": "guard", "answers": "members", "shown": "always", "role": "quartermaster"}
    game = seated_game(
        settings={"name": link("Vale"), "seasons": link("Thaw")},
        actions=[
            {"action": "pray", "kind": "stay", "public": "yes", "asks": "guard"}
            | {"label": link("Pray")}
        ],
        choices=[choice | {"label": link("Guard")}],
        calendar=[{"kind": "month", "name": link("Frost"), "days": 30}],
        terrains=[{"terrain": "plains", "seen_as": link("moor")}],
    )
    game.add_member(link("Ida"), player=link("Ed"), hp=3)
    game.assign_roles(mapper=link("Ed"))
    game.start_expedition()
    game.change_supplies({link("rope"): 2})
    game.award_xp(30)
    save = {"dice": "d6", "hit": "1", "then": "harm 1", "rolled_by": "players"}
    game.add_rule(on="pray", who="max_hp == 3", **save)
    phones = Phones(game)
    assert phones.propose("pray") == "stored"
    with pytest.raises(RollNeeded) as needed:
        game.accept_proposal(ask=True)
    game.ask_players(needed.value)
    assert MARKER not in f"{phones.view.to_json()} {phones.table} {players_of(game.journal)}"
    assert (phones.table.roll.title, phones.table.roll.player) == ("Check for Ida", "Ed")
    assert phones.send("Ed", "note", hex="0505", text="Mine") == "stored"
