import pytest

from hexnb.widgets.uploads import Upload
from tests.console.driving import box, click, fill, live_widgets, pages, point, text, visible
from tests.people.handout_files import give_handout, plain


@pytest.fixture
def seat(table):
    return table(
        features=[{"hex": "0505", "name": "Mill", "visibility": "overt"}],
        factions=[{"name": "Crows", "hex": "0101"}],
        creatures=[{"name": "Wolf", "hp": 5, "seen_as": "a grey shape"}],
        people=[
            {"name": "Edda", "seen_as": "A miller", "place": "Mill", "faction": "Crows"}
            | {"known": "Fears [[Wolf|dogs]]."}
        ],
    )


def test_meeting_someone_from_the_hex_tab(seat):
    game, console = seat
    point(console, "0505")
    click(console, "Edda")
    assert (box(console, "Name").value, box(console, "Known").value) == ("A miller", "Fears dogs.")
    click(console, "The party meets them")
    fill(console, "Known", "Fears dogs. Limps.")
    click(console, "Tell players")
    assert game.player_view().people.known.tolist() == ["Fears dogs. Limps."]
    click(console, "Rulings")
    assert "People: Edda met" in text(console)
    click(console, "Edda", "Remove", "Handouts", "Take back")
    assert game.player_view().people.empty


def test_adding_and_changing_someone(seat):
    game, console = seat
    click(console, "People", "New")
    for hint, words in {"Name": "Pell", "Place": "Mill", "Another": "Wants", "Its": "Tea"}.items():
        fill(console, hint, words)
    click(console, "Add", "Change")
    fill(console, "Wants", "Company")
    click(console, "Save")
    assert game.people.loc["Pell", ["hex", "Wants"]].tolist() == ["0505", "Company"]
    fill(console, "Find a name", "crows")
    assert "Edda" in text(console.tabs.widget)
    assert "Pell" not in text(console.tabs.panels["People"].widget)


def test_a_roster_column_is_added_and_changed_in_members(seat):
    game, console = seat
    click(console, "Members", "Change")
    fill(console, "Another", "Class")
    fill(console, "Its value", "Ranger")
    click(console, "Save", "Change")
    fill(console, "Class", "Druid")
    click(console, "Save")
    assert "Class Druid" in text(console)
    assert game.party["class"].Wren == "Druid"


def test_a_picture_is_uploaded_captioned_shown_and_taken_back(seat):
    game, console = seat
    point(console, "0505")
    upload = next(each for each in visible(console.tabs.widget) if isinstance(each, Upload))
    piece = {"upload": "1", "about": "feature mill-0505", "name": "a.png"}
    upload._handle_custom_msg(piece | {"first": True, "last": True}, [plain("red")])
    click(console, "Show as “Mill”", "Caption…")
    fill(console, "Caption", "At dusk")
    click(console, "Show")
    assert game.handouts.caption.tolist() == ["At dusk"]
    click(console, "Remove picture")
    assert "players have an earlier picture" in text(console)
    click(console, "Take back")
    assert game.handouts.empty


def test_the_encounter_card_sends_a_picture_once(seat):
    game, console = seat
    give_handout(game, "Wolf", plain("red"))
    game.force_encounter("2 wolves")
    before = live_widgets()
    click(console, "Show as “a grey shape”", "Hit…", "−1")
    assert live_widgets() == before
    assert not any("base64" in page.html for page in pages(console.encounter.widget))
    assert game.handouts.name.tolist() == ["Wolf"]
