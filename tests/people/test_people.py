import pytest

import hexnb
from hexnb.exports.page import page
from hexnb.sharing.news import news
from tests.worlds import make_game

FEATURES = [{"hex": "0505", "name": "Mill", "visibility": "overt"}, {"hex": "0202", "name": "Cave"}]
PEOPLE = [
    {"name": "Edda", "seen_as": "A miller", "role": "Spy", "place": "Mill", "faction": "Crows"}
    | {"known": "Fears [[Cave|the dark]].", "notes": "Poisoner"},
    {"name": "Gault", "place": "[[Mill]]", "hex": "0505"},
    {"name": "Pell", "place": "0303"},
]


@pytest.fixture
def game():
    calm = {"encounter_chance": 0, "lost": "veer", "lost_map": "held"}
    factions = [{"name": "Crows", "hex": "0101"}]
    return make_game("forest", features=FEATURES, people=PEOPLE, factions=factions, settings=calm)


def told(game):
    return game.player_view().people[["name", "known"]].to_numpy().tolist()


def test_meeting_gives_players_a_record_that_no_edit_changes(game):
    game.start_expedition()
    before = game.player_view().known
    game.meet_person("edda")
    assert told(game) == [["A miller", "Fears the dark."]]
    assert news(before, game.player_view().known) == ["Met a miller (0505): “Fears the dark.”"]
    assert "- Day 1 (0505), met a miller: Fears the dark." in game.draft_report()

    shown = game.player_view().to_json()
    game.update_person("Edda", name="Queen", seen_as="The queen", known="Royal", hex="0101")
    assert game.people.loc["Queen", ["met", "known_as"]].tolist() == [True, "A miller"]
    game.remove_person("Queen")
    assert game.player_view().to_json() == shown
    game.hide_person("Edda")
    assert told(game) == []


def test_the_party_learns_more_and_each_step_is_one_undo(game):
    game.meet_person("Edda", "Old Nan", known="")
    game.learn_about("Edda", "Limps.")
    game.learn_about("Edda", "Owes [[Gault|someone]] money.", name="Edda")
    assert told(game) == [["Edda", "Limps.\n\nOwes someone money."]]
    assert game.search("owes").kind.tolist() == ["met"]
    game.undo()
    assert told(game) == [["Old Nan", "Limps."]]
    with pytest.raises(hexnb.RuleError, match="already met"):
        game.meet_person("Edda")
    with pytest.raises(hexnb.RuleError, match="hasn't met Pell"):
        game.learn_about("Pell", "Tall")


def test_players_get_no_hex_while_astray_or_without_the_map(game):
    game.meet_person("Edda")
    while not game.astray:
        game.move(None if game.state.position.origin else "N", rolls={"navigation": 1})
    game.meet_person("Pell")
    assert game.player_view().people.hex.isna().tolist() == [False, True]
    game.give_bearings()
    assert game.player_view().people.hex.tolist() == ["0505", game.hex]
    assert game.player_view(map=False).people.hex.isna().all()


def test_ties_follow_a_feature_and_a_faction(game):
    def ties():
        return game.people[["place", "hex", "faction"]].fillna("").to_numpy().tolist()[:2]

    assert game.people.hex.tolist() == ["0505", "0505", "0303"]
    assert game.search("poisoner")[["hex", "kind"]].to_numpy().tolist() == [["0505", "person"]]
    game.update_feature("Mill", name="Forge", hex="0606")
    game.update_faction("Crows", name="Rooks")
    assert ties() == [["Forge", "0606", "Rooks"], ["Forge", "0606", ""]]
    game.add_feature("0101", "Forge")
    assert ties()[0] == ["Forge", "0606", "Rooks"]
    game.remove_feature("mill-0505")
    game.remove_faction("Rooks")
    assert ties() == [["", "0606", ""], ["", "0606", ""]]
    game.undo_edit()
    assert ties()[0] == ["", "0606", "Rooks"]


def test_a_new_place_or_hex_ends_the_old_tie(game):
    game.update_person("Gault", place="Cave")
    game.update_person("Edda", hex="0909")
    assert game.people[["place", "hex"]].to_numpy().tolist()[:2] == [["", "0909"], ["Cave", "0202"]]


def read(folder, name, text):
    (folder / "hexes.csv").write_text("hex,terrain\n0101,forest\n0102,hills\n")
    (folder / f"{name}.csv").write_text(text)
    return hexnb.read_world(folder)


@pytest.mark.parametrize("name", ["People", "NPCs", "NPC list", "Vale - npcs (1)"])
def test_a_tab_reads_as_a_gm_keeps_it(tmp_path, name):
    world = read(
        tmp_path,
        name,
        "Folk of the vale\n\nNPC,Occupation,Location,Hex,Affiliation,Description,HP,Goal\n"
        "Edda,Smith,The inn,101,Guild,Tall,4,Gold\n"
        "Guard,,,varies,,,,\nGuard,,,?,,,,\n,Cook,,,,,,\n",
    )
    people = world.people
    assert people.name.tolist() == ["Edda", "Guard", "Guard (2)", "Someone"]
    first = people.loc[0, ["role", "place", "hex", "faction", "notes", "HP"]].tolist()
    assert first == ["Smith", "The inn", "0101", "Guild", "Tall", "4"]
    assert (people.place[1], people.seen_as[2]) == ("varies", "Guard")
    assert not any((world.own.party, world.own.factions, world.own.features))


@pytest.mark.parametrize(
    "text",
    [
        "Name\nAl\n",
        "Name,Role,Height,Weight\nAl,Smith,180,80\n",
        "#,Name,Goal\n1,Al,Gold\n",
        "#,Name,Role\n1,Al,Smith\n",
        ",Name,Role\n0,Al,Smith\n",
        "#,Name,Role\n1.0,Al,Smith\n",
        "No.,Name\n1.,Al\n",
    ],
)
def test_bare_names_body_weights_and_row_numbers_are_still_people(tmp_path, text):
    assert read(tmp_path, "NPCs", text).people.name.tolist() == ["Al"]


@pytest.mark.parametrize(
    "text", ["d4,Name,Role\n1,Al,Smith\n2-4,Bo,Cook\n", "Name,Role,Weight\nAl,Smith,2\nBo,Cook,1\n"]
)
@pytest.mark.parametrize("name", ["People", "NPCs"])
def test_a_roll_table_of_that_name_is_still_a_table(tmp_path, name, text):
    assert not read(tmp_path, name, text).own.people
    world = hexnb.read_world([tmp_path / "hexes.csv", tmp_path / f"{name}.csv"])
    by_column = {f"{name} Name", f"{name} Role"}
    assert set(world.tables.table) == (by_column if text.startswith("d4") else {name})


def test_ranges_under_a_number_sign_are_rolls(tmp_path):
    assert not read(tmp_path, "NPCs", "#,Name,Role\n1,Al,Smith\n2-4,Bo,Cook\n").own.people


def test_a_rumors_source_loses_its_capital_article_mid_sentence(game):
    before = game.player_view().known
    game.hear_rumor("Gold", source="A pedlar")
    view = game.player_view()
    assert news(before, view.known) == ["Rumor (pending, from a pedlar): “Gold”"]
    assert "Heard on day 1 from a pedlar" in page(view)
