import pytest

from tests.console.driving import box, buttons, click, fill, live_widgets, pages, text
from tests.creatures.bestiary import hp, numbers, with_bestiary
from tests.rules.scenes import pc


@pytest.fixture
def seat(table):
    return with_bestiary(table, party=[pc("Wren")])


def hit(console, typed):
    fill(console, "Damage", typed)
    click(console, "Hit")


def test_a_fight_from_the_card(seat):
    game, console = seat
    game.force_encounter("3 war dogs and a bandit")
    card = console.encounter.widget
    assert "War dog ×3" in text(card)
    assert 'data-do="free_roll" data-text="1d8"' in "".join(page.html for page in pages(card))
    click(card, "Say “3 lean hounds and a bandit”", "Hit…", "−2", "Down", "−1")
    assert hp(game)[:3] == [0, 5, 6]
    hit(console, "+1")
    hit(console, "2-3:4")
    hit(console, "4 =20")
    assert hp(game) == [0, 2, 2, 20]
    hit(console, "lots")
    assert "is no hit" in text(console.notice)

    click(card, "Fought")
    assert (box(card, "Loot").value, box(card, "XP").value) == ("", "20")
    fill(card, "Loot", "a collar")
    click(card, "End the fight")
    assert game.encounters.seen_as[1] == "3 lean hounds and a bandit"
    assert list(game.loot.item) == ["collar", "XP"]


def test_hits_dont_bury_the_rest(seat):
    game, console = seat
    game.force_encounter("3 war dogs")
    assert "Down" not in buttons(console)
    click(console, "Hit…", "−1", "−2", "−1", "↶ Undo")
    assert hp(game) == [3, 6, 6]
    click(console, "Log")
    assert text(console.tabs.widget).count("Creatures' HP") == 1
    click(console, "Undo all hits")
    assert (hp(game), game.journal.undoable("play")) == ([6, 6, 6], "Encounter forced")


def test_an_ending_without_a_fight_takes_one_click_and_no_loot(seat):
    game, console = seat
    game.force_encounter("A troll")
    click(console, "Fled")
    game.force_encounter("2 bandits")
    click(console, "Loot…", "Parleyed")
    assert game.loot[["item", "change", "encounter"]].to_numpy().tolist() == [
        ["sp", 6, 2],
        ["XP", 20, 2],
    ]


def test_surprise_is_a_click_for_each_side(seat):
    game, console = seat
    game.force_encounter("A cat")
    game.update_encounter(surprise="party")
    click(console.encounter.widget, "They")
    assert game.open_encounter.surprise == "both"
    click(console.encounter.widget, "Party")
    assert game.open_encounter.surprise == "creatures"


def test_a_horde_costs_no_widgets_and_is_shown_by_the_page(seat):
    game, console = seat
    game.force_encounter("2 dogs")
    before = live_widgets()
    game.update_encounter(creatures={"Dog": 300})
    click(console, "Hit…")
    hit(console, "290:1")
    assert "281–300 of 300" in text(console.encounter.widget)
    assert live_widgets() == before


def test_a_lairs_creature_is_met_in_a_click(table):
    key = "Den of 2d4 [[Wolf|wolves]], who fear the [[Troll]]. A dog barks far off."
    game, console = with_bestiary(table, at={"0505": {"key": key}})
    assert {b for b in buttons(console) if "Meet" in b} == {"Meet 2d4 wolves", "Meet 1 Troll"}
    click(console, "Meet 2d4 wolves")
    assert 2 <= numbers(game)["Wolf"] <= 8


def test_the_creatures_panel(seat):
    game, console = seat
    click(console, "Creatures", "New")
    for hint, value in (
        ("Name", "<b>Ogre</b>"),
        ("HD", "4"),
        ("Another", "AC"),
        ("Its value", "5"),
    ):
        fill(console, hint, value)
    click(console, "Add")
    assert "<b>Ogre</b> HD 4 AC 5" in text(console.tabs.widget)
    click(console, "Change")
    fill(console, "Name", "Ogre")
    click(console, "Save")
    fill(console, "How many", "2")
    click(console, "Meet")
    assert len(hp(game)) == 2

    click(console, "Creatures")
    fill(console, "Find a creature", "dogs")
    assert "Ogre" not in text(console.tabs.panels["Creatures"].widget)
    click(console, "Dog", "Join the encounter")
    assert numbers(game) == {"Ogre": 2, "Dog": 1}
    click(console.encounter.widget, "Ogre")
    click(console, "Remove")
    assert "Ogre" not in list(game.world.creatures.name)


def test_the_loot_panel(seat):
    game, console = seat
    click(console, "Loot")
    fill(console, "What: 120", "100 gp, [hoard]")
    click(console, "Gain", "tin crown, bent", "Spend")
    fill(console, "XP", "50")
    fill(console, "Why", "the barrow")
    click(console, "Award")
    assert game.state.loot == {"gp": 100}
    assert "Wren 50" in text(console.tabs.widget)
    assert game.loot.reason.iloc[-1] == "the barrow"
