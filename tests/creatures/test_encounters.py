import pytest

import hexnb
from hexnb.dice import RollNeeded
from hexnb.world import stock
from tests.creatures.bestiary import hp, numbers, with_bestiary
from tests.rules.scenes import refused
from tests.worlds import make_game


@pytest.fixture
def game():
    return with_bestiary()


def test_each_creature_has_its_own_number_and_hp(game):
    game.force_encounter("1d4 bandits and 2 war dogs, with a ghost", rolls={"number": 3})
    assert numbers(game) == {"Bandit": 3, "War dog": 2, "Ghost": 1}
    assert hp(game)[3:] == [6, 6]
    assert all(1 <= each <= 8 for each in hp(game)[:3])


@pytest.mark.parametrize(("entry", "number"), [("Wolves", 4), ("Wolf", 4), ("A wolf", 1)])
def test_a_bare_name_takes_the_encounters_number(game, entry, number):
    game.force_encounter(entry, rolls={"number": 4})
    assert numbers(game) == {"Wolf": number}


def test_a_pack_is_as_many_as_its_stats_say(game):
    game.force_encounter("A pack of wolves")
    assert 3 <= numbers(game)["Wolf"] <= 18


def test_hit_dice_go_by_the_setting():
    game = with_bestiary(settings={"hit_die": 2})
    game.force_encounter("60 wolves")
    assert set(hp(game)) == {4, 5, 6}


def test_a_bestiary_shifts_no_die_and_the_seed_decides_hp():
    games = with_bestiary(), with_bestiary(), make_game()
    for game in games:
        game.force_encounter("2d4 wolves")
        game.resolve("avoided")
        game.force_encounter("2d4 bandits")
    assert games[0].state == games[1].state
    assert games[0].rolls.equals(games[2].rolls)


def test_real_dice_are_asked_only_for_what_they_were(game):
    rolls = {}
    for name in ("number", "distance", "reaction"):
        with pytest.raises(RollNeeded) as needed:
            game.act("force_encounter", result="2d4 wolves", rolls=rolls, ask=True)
        assert needed.value.ask.name == name
        rolls[name] = [4]
    game.act("force_encounter", result="2d4 wolves", rolls=rolls, ask=True)
    assert len(hp(game)) == 4


def test_hp_survives_undo_and_reopening(tmp_path):
    game = with_bestiary(path=tmp_path / "a.hexnb")
    game.force_encounter("3 war dogs")
    assert "War dog 2: 6 → 2 HP" in game.change_creature_hp(2, -4).heading
    game.change_creature_hp([1, 2], -3)
    game.change_creature_hp(1, 50)
    game.change_creature_hp(3, hp=9)
    with hexnb.Campaign.open(game.path) as other:
        assert hp(other) == [6, 0, 9]
    game.undo()
    game.undo()
    assert hp(game) == [3, 0, 6]
    with refused(game, "from 1 to 3"):
        game.change_creature_hp(4, -1)
    game.resolve("fought")
    assert game.encounters.loc[1, ["creatures", "down"]].tolist() == ["3 War dog", 1]
    game.close()


def test_creatures_join_and_leave(game):
    game.force_encounter("2 war dogs")
    game.change_creature_hp(1, -1)
    game.update_encounter(creatures={"war dogs": 3, "Dog": 1})
    assert (hp(game), game.open_encounter.number) == ([5, 6, 6, 2], 3)
    game.update_encounter(creatures={"War dog": 0})
    assert numbers(game) == {"Dog": 1}
    with refused(game, "Did you mean “Troll”"):
        game.update_encounter(creatures={"Trol": 1})


def test_a_horde_is_tracked_in_part(game):
    game.force_encounter("1000000 dogs and 2 trolls")
    assert (numbers(game)["Dog"], len(hp(game))) == (1000000, 502)


def test_a_stat_block_that_cant_be_rolled_refuses_no_encounter(game):
    game.update_creature("Dog", hp="999d999")
    game.force_encounter("2 dogs")
    assert (numbers(game), hp(game)) == ({"Dog": 2}, [])


@pytest.mark.parametrize("rules", stock.PROCEDURES)
def test_surprise_under_every_procedure(rules):
    game = make_game(rules=rules)
    game.force_encounter("A cat")
    found = {game.reroll_encounter().encounter.surprise for _ in range(60)}
    assert found == {"neither", "party", "creatures", "both"}


def test_surprise_follows_the_settings_and_the_gm():
    game = make_game(settings={"party_surprised": 6, "creatures_surprised": 0})
    assert "the party is surprised" in repr(game.force_encounter("A cat"))
    game.update_encounter(surprise="Both")
    assert game.encounters.surprise[1] == "both"
    game.resolve("avoided")
    game.correct_encounter(1, surprise="neither")
    assert game.encounters.surprise[1] == "neither"


def test_fleeing_is_a_fight_only_after_blows(game):
    game.force_encounter("2 dogs")
    game.resolve("fled")
    assert not game.state.today.fights
    game.force_encounter("2 dogs")
    game.change_creature_hp(1, -1)
    game.resolve("fled")
    assert game.state.today.fights == (2,)
    assert list(game.player_view().encounters.outcome) == ["fled", "fled"]


@pytest.mark.parametrize(
    ("entry", "text"),
    [
        ("1d3 bandits", "1 bandit"),
        ("1d3 [[Wolf|wolves]] and 1d3 hares, in burrows", "1 [[Wolf|wolf]] and 1 hare, in burrows"),
        ("1d3 hunters tracking wolves", "1 hunter tracking wolves"),
        ("1 hunter tracking wolves", "1 hunter tracking wolves"),
    ],
)
def test_one_creature_is_told_in_the_singular(game, entry, text):
    report = game.force_encounter(entry, rolls={"number": 1, "amount": 1})
    assert game.open_encounter.text == game.encounters.result[1] == text
    assert text in repr(report).replace(" (1d3)", "")


@pytest.mark.parametrize(
    ("entry", "wording"),
    [
        ("3 bandits and 2 war dogs, sent by the abbot", "3 bandits and 2 lean hounds"),
        ("A war dog that is really a prince", "a lean hound"),
        ("A [[Troll]] from [[0303]]", "A Troll"),
        ("A lame troll", "a troll"),
        ("1 Troll", "1 Troll"),
        ("4 pilgrims walking backward, who are spies", "4 pilgrims"),
        ("A salvager walking in a circle", "A salvager"),
        ("A lost halfling in a tree", "A lost halfling"),
        ("A pedlar with a cursed pack", "A pedlar"),
        ("Herons (AC 7, HD 1)", "2 Herons"),
        ("A scalding fog that cries", "A scalding fog"),
    ],
)
def test_the_default_wording(game, entry, wording):
    game.force_encounter(entry, rolls={"number": 2})
    assert game.default_wording == wording


def test_a_free_roll_is_in_the_singular_too():
    game = make_game(tables=[{"table": "road", "roll": "1-6", "result": "1d3 bandits"}])
    assert game.roll("road", rolls={"amount": 1}).text == "1 bandit"


def test_a_renamed_creature_is_still_met():
    game = with_bestiary(tables=[{"table": "pack", "roll": "1-6", "result": "2 wolves"}])
    game.force_encounter(table="pack")
    game.update_creature("wolf", name="Warg", hd="3")
    assert game.open_encounter.creatures[0].creature(game.world).name == "Warg"
    assert game.world.creature("Warg").extra["HD"] == "3"
    game.reroll_encounter()
    assert numbers(game) == {"Warg": 2}
    game.remove_creature("Warg")
    assert len(hp(game)) == 2
    with refused(game, "already among"):
        game.add_creature("troll")


def test_a_description_beside_the_notes_is_its_own_column():
    game = make_game(creatures=[{"name": "Orc", "notes": "Loud", "Description": "Green"}])
    game.update_creature("Orc", Description="Grey")
    game.add_creature("Elf", Description="Thin")
    assert game.world.creatures[["notes", "Description"]].fillna("").to_numpy().tolist() == [
        ["Loud", "Grey"],
        ["", "Thin"],
    ]


def test_a_rerun_repeats_a_fight_only_where_it_happens(game):
    game.force_encounter("2 war dogs")
    game.change_creature_hp(1, -6)
    game.resolve("fled", loot="a collar", xp=20)
    assert hexnb.rerun(game).loot.equals(game.loot)
    again = hexnb.rerun(game, seed=game.seed + 1, outcome="fled")
    assert again.encounters.loc[1, ["outcome", "down"]].tolist() == ["fled", 1]
    assert list(again.loot.item) == ["collar", "XP"]


@pytest.mark.parametrize(
    ("entry", "wording"),
    [
        ("2 [[Werewolf|peasants]]", "2 peasants"),
        ("A [[Werewolf|pedlar]], limping", "A pedlar"),
        ("3 shepherds", "3 shepherds"),
        ("2 [[Werewolf]]", "2 Werewolves"),
    ],
)
def test_the_default_wording_keeps_the_entrys_disguise(entry, wording):
    game = make_game(creatures=[{"name": "Werewolf", "aliases": "shepherd"}])
    game.force_encounter(entry)
    assert game.default_wording == wording


@pytest.mark.parametrize("effect", ["hazard", "roll"])
def test_any_table_that_a_rule_rolls_is_in_the_singular(effect):
    game = make_game(tables=[{"table": "road", "roll": "1-6", "result": "1d1 bandits"}])
    game.add_rule(on="watch", then=f"{effect} [road]")
    assert "1 bandit." in str(game.move("N"))
