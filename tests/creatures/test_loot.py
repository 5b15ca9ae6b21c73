import pytest

from hexnb.rules.loot import items_in
from tests.creatures.bestiary import with_bestiary
from tests.rules.scenes import pc, refused

PARTY = [pc("Wren"), pc("Osgood"), pc("Ilse", status="home"), pc("Dob", kind="hireling")]


@pytest.fixture
def game():
    return with_bestiary(party=PARTY)


@pytest.mark.parametrize(
    ("text", "items"),
    [
        ("1,200 gp, 30sp, rope", [(1200, "gp"), (30, "sp"), (1, "rope")]),
        ("a tin crown, bent, and 2 gems", [(1, "tin crown, bent"), (2, "gems")]),
        ("Bow and arrows; garnet x3", [(1, "Bow and arrows"), (3, "garnet")]),
        ("3 gems (10 gp, 20 gp; 30 gp)", [(3, "gems (10 gp, 20 gp; 30 gp)")]),
        ("-5 gp\n10-foot pole", [(-5, "gp"), (1, "10-foot pole")]),
        ("a map to [[Secret Vault|somewhere]]", [(1, "map to somewhere")]),
    ],
)
def test_loot_as_it_is_typed(text, items):
    assert items_in(text) == items


def test_spoils_are_for_those_defeated(game):
    game.force_encounter("4 bandits and 2 war dogs")
    assert game.spoils == ("12 sp", 80, 6)
    game.change_creature_hp([1, 2], hp=0)
    assert game.spoils == ("6 sp", 20, 2)


def test_treasure_is_rolled_and_recorded_only_when_given(game):
    game.force_encounter("A troll")
    loot, xp, _ = game.spoils
    coins, crown = items_in(loot)
    assert coins[0] in range(20, 121, 10)
    assert (crown, xp, game.spoils.loot) == ((1, "tin crown, bent"), 1800, loot)
    game.resolve("fought")
    assert game.loot.empty
    game.undo()
    game.resolve("fought", loot=loot, xp=xp)
    assert game.loot[["item", "change", "reason", "encounter"]].to_numpy().tolist() == [
        ["gp", coins[0], "A troll", 1],
        ["tin crown, bent", 1, "A troll", 1],
        ["XP", 1800, "A troll", 1],
    ]
    assert game.loot.iloc[-1][["members", "each"]].tolist() == ["Wren, Osgood", 900]


def test_totals_and_spending(game):
    game.add_loot("100 gp, a garnet", "the barrow")
    game.add_loot("2 Garnets, 5 GP")
    game.spend_loot("30 gp", "lodging")
    assert game.state.loot == {"gp": 75, "garnet": 3}
    for items, words in (
        ("1 garnet, 76 gp", "only 75"),
        ("a garnt", "Did you mean “garnet”"),
        ("1.5 gp", "whole numbers"),
        ("12", "Say what"),
        ("0 gp", "comes to nothing"),
        ("[nowhere]", "No table"),
    ):
        with refused(game, words):
            game.spend_loot(items)
    game.undo()
    assert list(game.loot.balance) == [100, 1, 3, 105]


def test_creatures_and_loot_are_searched_and_exported(game):
    game.add_loot("a lean purse", "the barrow")
    assert game.search("lean")[["kind", "name"]].to_numpy().tolist() == [
        ["creature", "War dog"],
        ["loot", "Day 1"],
    ]
    assert list(game.frames["loot"].item) == ["lean purse"]


def test_the_gazetteer_has_the_bestiary(game, tmp_path):
    game.key_hex("0101", "A den of [[Wolf|wolves]]")
    page = game.export_gazetteer(tmp_path / "key.html").read_text(encoding="utf-8")
    assert 'href="#creature-wolf"' in page
    entry = page.partition('id="creature-wolf"')[2].partition("</article>")[0]
    assert "2+2" in entry
    assert "#hex-0101" in entry


def test_players_get_what_was_gained_and_no_more(game, tmp_path):
    game.start_expedition(["Wren", "Osgood"])
    game.force_encounter("A troll")
    game.resolve("fought", seen_as="Something big", loot="90 gp, [[Troll|a tooth]]", xp=100)
    game.correct_encounter(1, seen_as="A giant")
    game.spend_loot("10 gp", "a [[Troll|toll]]")
    game.end_expedition()
    game.award_xp(20, "coming home")
    view = game.player_view()
    assert view.known.loot_totals == {"gp": 80, "tooth": 1, "XP": 120}
    assert list(view.loot.reason) == [*["A giant"] * 3, "a toll", "coming home"]
    report = game.draft_report()
    assert "- Day 1, A giant: +90 gp; +1 tooth; +100 XP\n- Day 1, a toll: −10 gp" in report
    assert "XP earned: Wren 60 and Osgood 60." in report
    game.publish(tmp_path / "players")
    page = (tmp_path / "players" / "index.html").read_text(encoding="utf-8")
    assert "Wren 50, Osgood 50" in page
    assert b"Troll" not in view.to_json() + page.encode()


def test_xp_goes_to_those_who_were_out(game):
    game.start_expedition(["Wren", "Ilse", "Dob"])
    game.end_expedition()
    game.award_xp(101, "the hoard")
    game.award_xp(10, members="Dob")
    game.add_loot("20 xp")
    earned = {m.name: dict(m.stats).get("xp") for m in game.state.members}
    assert earned == {"Wren": 60, "Osgood": None, "Ilse": 60, "Dob": 10}
    assert game.state.xp == 131
