import pytest

import hexnb
from hexnb.analysis.roll_secrecy import why_kept_secret
from hexnb.dice import RollNeeded, parse_dice
from hexnb.dice.natural import natural_dice
from hexnb.sharing.live_sharing import live_sharing_for
from hexnb.widgets.console.attempt import Attempt
from hexnb.widgets.console.console import Console
from hexnb.world import stock
from tests.console.driving import buttons, click, fill, text
from tests.journal.old_files import old_games
from tests.roles.phones import Phones, seated_game


def real_dice(seated, *args, **kwargs):
    game, console, phones = seated(*args, **kwargs)
    fill(console, "Real dice", True)
    return game, console, phones


def test_a_players_die_fills_the_gms_question_and_play_goes_on(seated):
    game, console, phones = real_dice(seated)
    click(console, "N")
    assert phones.table.roll is None
    click(console, "6")
    asked = phones.table.roll
    assert (asked.title, asked.dice, asked.player) == ("Forage", "d6", "Cy")
    assert "Let it roll" in phones.own_parts("Cy")
    assert "waiting for Cy" in phones.own_parts("Ana")
    game.note("An edit asks nothing anew")
    assert phones.table.roll == asked
    revision = game.revision
    assert [phones.roll("Ana", 1), phones.roll("Cy", 7), phones.roll("Cy", 0)] == ["refused"] * 3
    assert phones.send("Cy", "roll", request="not-asked", value=1) == "refused"
    assert game.revision == revision
    assert phones.roll("Cy", 1) == "stored"
    assert (game.hex, game.supplies["wood"], phones.table.roll) == ("0504", 11, None)
    assert "Cy rolled forage 1" in text(console)
    assert phones.send("Cy", "roll", request=asked.id, value=2) == "refused"


def test_only_the_last_of_a_routes_rolls_are_named(seated):
    _, console, phones = real_dice(seated)
    console.attempt(Attempt("follow_route", {"route": "0909"}))
    for face in (1, 2, 3, 4):
        while not phones.table.roll:
            click(console, "6")
        phones.roll("Cy", face)
    assert "Cy rolled forage 2, forage 3, forage 4." in text(console.dice.widget)


@pytest.mark.parametrize("gm_does", ["3", "Roll the rest", "Cancel"])
def test_the_gm_can_always_answer_instead(seated, gm_does):
    _, console, phones = real_dice(seated)
    click(console, "N", "6")
    asked = phones.table.roll
    click(console, gm_does)
    assert phones.table.roll is None
    assert phones.send("Cy", "roll", request=asked.id, value=1) == "refused"


def test_let_it_roll_gives_the_seeded_die_and_no_other(seated):
    game, console, phones = real_dice(seated)
    twin = game.copy()
    twin.hunt(rolls={"encounter": 6})
    click(console, "Hunt", "Ordinary ground")
    phones.roll("Bo", None)
    assert console.dice.asking
    click(console, "Roll the rest")
    hunts = [each.rolls.query("name == 'hunt'").value.item() for each in (game, twin)]
    assert hunts[0] == hunts[1]
    assert not game.rolls.typed.any()


def test_dice_that_are_left_to_hexnb_keep_their_places_along_a_route(tmp_path):
    game = seated_game()
    game.follow("0502", rolls={"forage": [None, 1, None], "encounter": 6})
    with game.copy(tmp_path / "vale.hexnb"), hexnb.Campaign.open(tmp_path / "vale.hexnb") as again:
        assert list(again.rolls.query("name == 'forage'").typed) == [False, True, False]


def test_hexnb_rolls_a_veer_that_waiting_phones_would_notice(seated):
    settings = {"lost_moderate": 1, "lost": "veer"}
    game, console, _ = real_dice(seated, "forest", settings=settings)
    live_sharing_for(game.journal).choose(port=0)
    game.start_server()
    try:
        click(console, "N", "1")
        assert "Encounter" in text(console.dice.widget)
        click(console, "Roll the rest")
    finally:
        game.stop_server()
    assert game.astray


@pytest.mark.parametrize(
    ("when", "asked"),
    [
        ("not quicksand", False),
        ("plains", False),
        ('terrain == "plains"', False),
        ('going == "clear"', False),
        ("not difficult", False),
        ("not path.ley", False),
        ("not road", False),
        ("not (forest or river)", True),
    ],
)
def test_no_roll_is_asked_that_tells_a_disguise_from_the_real_thing(when, asked):
    game = seated_game(
        at={"0101": "quicksand"},
        terrains=[{"terrain": "quicksand", "class": "hard", "seen_as": "plains"}],
        paths=[{"kind": "ley", "hexes": "0101-0102", "seen_as": "road"}],
        settings={"paths": "road trail river ley"},
    )
    game.add_rule(on="interact", when=when, dice="d6", hit="1", then="harm 1", rolled_by="players")
    with pytest.raises(RollNeeded) as needed:
        game.act("interact", ask=True)
    assert bool(game.ask_players(needed.value)) == asked


def test_a_second_notebook_leaves_the_question_on_phones(seated, tmp_path):
    game, console, phones = real_dice(seated, path=tmp_path / "vale.hexnb")
    click(console, "N", "6")
    with game, hexnb.Campaign.open(game.path) as other:
        Console(other).close()
        console.catch_up()
        assert phones.roll("Cy", 1) == "stored"
        assert game.hex == "0504"
        console.close()


def test_the_forage_cannot_be_changed_on_seeing_the_die(seated):
    game, console, phones = real_dice(seated)
    click(console, "N", "6")
    phones.send("Cy", "choice", choice="forage", answer="rations")
    phones.roll("Cy", 1)
    assert game.journal.entries(last=1)[0].params["forage"] == "wood"
    assert console.chosen["forage"] == "rations"


def test_each_save_goes_to_its_members_player_without_the_dc(seated):
    game, console, phones = real_dice(seated, rules="5e")
    fill(console, "Hours", 9)
    phones.propose("travel", direction="N", hexes=1, choices={"hours": "9"})
    click(console, "Accept")
    assert "Accept" not in buttons(console)
    asked = []
    while console.dice.asking:
        if roll := phones.table.roll:
            asked.append((roll.title, roll.player))
            assert "DC" not in phones.own_parts(roll.player)
            phones.roll(roll.player, roll.highest)
        else:
            click(console, max((name for name in buttons(console) if name.isdecimal()), key=int))
    assert asked[:3] == [("Save for Wren", "Ana"), ("Save for Osk", "Bo"), ("Forage", "Cy")]
    assert asked[3] == ("Yield of rations", "Cy")
    assert game.proposals.empty


def test_a_route_keeps_the_dice_of_its_earlier_watches(seated):
    game, console, phones = real_dice(seated)
    phones.propose(hexes=["0505", "0504", "0503", "0502"])
    click(console, "Accept")
    for face in (1, 6, 1):
        click(console, "6")
        assert phones.roll("Cy", face) == "stored"
    assert (game.hex, game.supplies["wood"], console.dice.asking) == ("0502", 12, False)


def test_a_modifier_stays_with_the_gm():
    rule = {"id": "r", "on": "camp", "then": "gain 10d6+7 wood", "rolled_by": "players"}
    game = seated_game(rules="four-watch")
    game.add_rule(**{name: text for name, text in rule.items() if name != "id"})
    phones = Phones(game)
    with pytest.raises(RollNeeded) as needed:
        game.act("camp", ask=True, rolls={"encounter": 6})
    asked = game.ask_players(needed.value)
    assert (phones.table.roll.dice, phones.table.roll.faces) == ("10d6", ())
    assert asked.answer() is None
    assert [phones.roll("Bo", 67), phones.roll("Bo", 30)] == ["refused", "stored"]
    assert asked.answer()[:2] == ("Bo", 37)


@pytest.mark.parametrize(
    ("written", "bare", "rolled", "total"),
    [
        ("d4x3", "d4", 2, 6),
        ("7-d6", "d6", 1, 6),
        ("d6+d4-1", "d6+d4", 5, 4),
        ("d66", "d66", 35, 35),
    ],
)
def test_natural_dice(written, bare, rolled, total):
    natural = natural_dice(parse_dice(written))
    assert (str(natural.dice), natural.totals[rolled]) == (bare, total)
    assert natural_dice(parse_dice("d6-d4")) is None


@pytest.mark.parametrize("rules", stock.PROCEDURES)
def test_no_stock_roll_that_is_the_players_reads_a_secret(rules):
    world = seated_game(rules=rules).world
    theirs = [rule for rule in world.ruleset.rules if rule.rolled_by]
    assert not {rule.roll for rule in theirs} & {"encounter", "event", "search"}
    assert [rule.id for rule in theirs if why_kept_secret(world, rule.id)] == ["navigation"]


@pytest.mark.parametrize(("lost_map", "asked"), [("believed", False), ("held", True)])
def test_navigation_is_asked_only_where_it_is_open(seated, lost_map, asked):
    settings = {"lost_moderate": 1, "lost": "veer", "lost_map": lost_map}
    _, console, phones = real_dice(seated, "forest", settings=settings)
    click(console, "N")
    assert bool(phones.table.roll) == asked
    click(console, "1")
    assert "Veer" in text(console.dice.widget)
    assert phones.table.roll is None


@pytest.mark.parametrize(
    ("rule", "asked"),
    [
        ({}, True),
        ({"rolled_by": ""}, False),
        ({"when": "not dangerous"}, False),
        ({"then": "add 1 secret_curse"}, False),
        ({"then": "lost"}, False),
    ],
)
def test_a_house_rules_roll_is_asked_only_if_that_tells_nothing(rule, asked):
    game = seated_game()
    usual = {"on": "interact", "dice": "d6", "hit": "1", "then": "harm 1", "rolled_by": "players"}
    game.add_rule(**usual | rule)
    with pytest.raises(RollNeeded) as needed:
        game.act("interact", ask=True)
    assert bool(game.ask_players(needed.value)) == asked


def test_the_house_rule_form_says_who_rolls(seated):
    game, console, _ = seated()
    click(console, "Rulings", "Add a house rule")
    for hint, value in (("Roll", "d6"), ("Then", "harm"), ("Rolled by", "players")):
        fill(console, hint, value)
    click(console, "Save the rule")
    assert [rule.rolled_by for rule in game.world.own.rules] == ["players"]


def test_a_campaign_in_format_1_asks_for_the_forage(tmp_path):
    with hexnb.Campaign.open(old_games(tmp_path)) as game:
        assert game.rules.rules["forage for wood"].rolled_by == "quartermaster"


@pytest.mark.parametrize(
    ("then", "stays"),
    [
        (lambda game: game.camp(), False),
        (lambda game: game.undo(), False),
        (lambda game: game.place("0101"), False),
        (lambda game: game.force_encounter("Wolves"), False),
        (lambda game: game.hear_rumor("Talk of wolves"), True),
        (lambda game: game.key_hex("0101", "Reeds."), True),
    ],
)
def test_a_question_lapses_when_play_moves_on(then, stays):
    game = seated_game()
    game.camp()
    phones = Phones(game)
    with pytest.raises(RollNeeded) as needed:
        game.act("hunt", ask=True)
    asked = game.ask_players(needed.value)
    then(game)
    assert bool(phones.table.roll) == stays
    receipt = phones.send("Ana", "roll", request=asked.request.id, value=1)
    assert receipt == ("stored" if stays else "refused")


def test_a_question_left_by_a_restart_is_taken_back(seated, tmp_path):
    game = seated_game(path=tmp_path / "vale.hexnb")
    with pytest.raises(RollNeeded) as needed:
        game.act("hunt", ask=True)
    game.ask_players(needed.value)
    game.close()
    with hexnb.Campaign.open(tmp_path / "vale.hexnb") as again:
        assert Phones(again).table.roll
        _, console, phones = seated(game=again)
        assert phones.table.roll is None
        console.close()
