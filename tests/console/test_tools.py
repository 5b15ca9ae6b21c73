from tests.console.driving import box, buttons, click, fill, point, text, visible

SECRET = {"hex": "0503", "name": "Vault", "visibility": "secret", "seen_as": "a slab"}


def type_in_editor(console, words):
    next(each for each in visible(console) if hasattr(each, "rows")).value = words


def test_a_clicked_hex_shows_its_key_region_distance_and_history(table):
    game, console = table(
        at={"0503": {"key": "A path leads to 0707."}},
        features=[SECRET],
        regions=[{"name": "Fells", "centre": "0502", "dangerous": "yes"}],
    )
    game.note("They buried Osk's boots.", "0503")
    console.map.click(game.world.cell("0503"))
    shown = text(console)
    for words in ("Fells dangerous", "2 hexes (12 miles)", "A path leads", "Vault", "Osk's boots"):
        assert words in shown
    click(console, "0707")
    assert console.selected == game.world.cell("0707")
    console.map.click(game.world.locate("1515"))
    assert "1515 is off the map" in text(console)


def test_a_clicked_hex_shows_its_paths_and_barriers(table):
    _, console = table(
        paths=[{"kind": "trail", "hexes": "0303-0304", "name": "Goat Way"}],
        barriers=[{"kind": "cliff", "hexes": "0303-0302", "notes": "Loose rock."}],
    )
    point(console, "0303")
    assert "Goat Way (trail) Cliff towards 0302: blocks the way. Loose rock." in text(console)


def test_the_gm_has_the_last_word_on_a_hex(table):
    game, console = table(features=[SECRET])
    console.map.click(game.world.cell("0503"))
    click(console, "Grant the clue")
    assert game.features.clue.tolist() == [True]
    click(console, "Reveal", "Give its true name")
    assert set(game.state.named) == set(game.state.chart.known) == {"vault-0503"}
    click(console, "Hide", "Reveal hex")
    assert game.world.cell("0503") in game.state.chart.seen
    click(console, "Hide hex")
    assert game.world.cell("0503") not in game.state.chart.seen
    click(console, "Put party here")
    assert game.hex == "0503"


def test_a_key_being_typed_stays_with_its_hex_and_has_its_own_undo(table):
    game, console = table()
    console.map.click(game.world.cell("0101"))
    click(console, "Write a key")
    type_in_editor(console, "Standing stones.")
    console.map.click(game.world.cell("0202"))
    click(console, "Save", "N")
    assert game.world.hexes.key["0101"] == "Standing stones."
    click(console, "Hex", "↶ Undo edit")
    assert (game.world.hexes.key["0101"], game.hex) == ("", "0504")


def test_an_unkeyed_hex_is_keyed_from_the_tables(table):
    game, console = table()
    click(console, "Key it", "Roll a key")
    assert game.world.hexes.key["0505"] in text(console)
    assert len(game.world.hexes.key["0505"]) > 20


def test_the_party_panel(table):
    game, console = table()
    click(console, "Party", "−", "Add a member")
    fill(console, "Name", "Mule")
    fill(console, "Traits", "grazes")
    fill(console, "HP", "lots")
    click(console, "Save")
    assert "whole number" in text(console)
    fill(console, "HP", "4")
    click(console, "Save", "Change")
    fill(console, "Player", "Ana")
    click(console, "Save")
    fill(console, "Encumbered", True)
    click(console, "Set")
    assert game.party.hp.to_dict() == {"Wren": 7, "Osk": 2, "Mule": 4}
    assert (game.party.player["Wren"], game.party.traits["Mule"]) == ("Ana", "grazes")
    assert game.state.encumbered


def test_the_quartermaster_buys_and_drops_any_consumable(table):
    game, console = table()
    click(console, "Supplies", "−")
    fill(console, "What", "Rope")
    click(console, "Buy", "Buy", "Drop or use")
    assert game.supplies == {"rations": 19, "wood": 10, "torches": 5, "rope": 1}
    assert "+1 rope bought 2" in text(console)


def test_rumors_are_dealt_added_pinned_and_settled_on_arrival(table):
    game, console = table(rumors=[{"text": "Gold in the hills"}])
    click(console, "Rumors", "Deal one at random")
    console.map.click(game.world.cell("0909"))
    click(console, "Pin on 0909")
    fill(console, "A new rumor", "A wolf speaks")
    fill(console, "Hex it points to", "0504")
    click(console, "Add", "✕ Back to play", "N")
    assert "Settle the rumor about this hex?" in text(console)
    click(console, "False")
    assert game.rumors.status.tolist() == ["pending", "false"]
    assert game.rumors.pin.iloc[0] == "0909"
    game.downtime(30)
    click(console, "Not now")
    assert "days old" not in text(console)


def test_the_mapper_pins_a_note(table):
    game, console = table()
    click(console, "Mapper")
    console.map.click(game.world.cell("0303"))
    type_in_editor(console, "Bad water")
    console.map.click(game.world.cell("0404"))
    assert "not yet pinned: 0303" in text(console)
    click(console, "0303", "Pin the note")
    assert dict(game.journal.now.prep.pins.items()) == {game.world.cell("0303"): "Bad water"}
    click(console, "Remove")
    assert not game.journal.now.prep.pins


def test_sessions_expeditions_roles_and_downtime(table):
    game, console = table()
    click(console, "Group")
    fill(console, "Caller", "Ana")
    fill(console, "Mapper", "Bo")
    click(console, "Assign", "Start session 1", "Start expedition 1…", "✓ Osk")
    console.map.click(game.world.cell("0202"))
    click(console, "Set out")
    assert (game.hex, game.party.status.tolist()) == ("0202", ["out", "home"])
    click(console, "End the expedition", "End the session", "Pass the days", "✕ Back to play")
    assert (game.day, game.party.hp["Osk"]) == (8, 9)
    click(console, "Rotate roles")
    game.start_expedition(["Wren"])
    assert "Caller: Bo" in text(console)


def test_rulings(table):
    game, console = table(factions=[{"name": "Reavers", "hex": "0101", "clock": 6}])
    click(console, "Rulings", "Pass time", "+", "Move to 0505")
    assert game.watch == "afternoon"
    assert game.factions.iloc[-1][["hex", "progress"]].tolist() == ["0505", 1]
    fill(console, "or your own words", "2 owls")
    click(console, "Force", "Parleyed", "Rulings")
    fill(console, "What it was", "2 larks")
    fill(console, "A note of your own", "Owls were larks")
    click(console, "Correct", "Add note", "✕ Back to play", "Log")
    assert game.encounters.result.tolist() == ["2 larks"]
    assert "Owls were larks" in text(console)


def test_the_next_expedition_starts_where_the_last_did_and_roles_are_offered(table):
    game, console = table()
    game.assign_roles(caller="Ana", mapper="Bo")
    game.start_expedition()
    game.move("N")
    console.map.click(game.world.cell("0909"))
    click(console, "Group")
    assert buttons(console)["Rotate"].disabled
    click(console, "End the expedition", "Rotate roles", "Start expedition 2…", "Set out")
    assert (game.hex, game.roles["caller"]) == ("0505", "Bo")


def test_the_next_expedition_starts_with_the_last_ones_members_ticked(table):
    game, console = table()
    game.start_expedition(["Wren"])
    click(console, "Group", "End the expedition", "Start expedition 2…", "Set out")
    assert game.party.status.to_dict() == {"Wren": "out", "Osk": "home"}


def test_the_strip_offers_an_expedition_while_everyone_is_home(table):
    game, console = table()
    assert "Start an expedition…" not in buttons(console)
    game.start_expedition()
    game.end_expedition()
    click(console, "Start an expedition…", "Set out")
    assert (game.state.expedition.number, len(game.state.out)) == (2, 2)
    assert "Start an expedition…" not in buttons(console)


def test_a_plain_calendars_heading_does_not_read_as_a_date(table):
    game, console = table()
    game.pass_time(days=3)
    click(console, "Calendar")
    assert "Spring, year 1" in text(console)


def test_a_chosen_rumor_is_told_and_its_secret_can_be_gone_to(table):
    rumors = [{"text": "Fish"}, {"text": "A vault", "id": "v"}]
    game, console = table(rumors=rumors, features=[SECRET | {"hex": "0505", "unlocked_by": "v"}])
    assert "Go to it" not in text(console)
    click(console, "Rumors")
    console.tabs.panels["Rumors"]._form["unheard"].value = "v"
    click(console, "Tell this one", "✕ Back to play", "Go to it")
    assert game.features.visited.tolist() == [True]


def test_a_rule_setting_is_changed_in_play(table):
    game, console = table()
    click(console, "Rulings")
    assert game.rules.settings["danger_multiplier"].meaning in text(console)  # Not a formula.
    fill(console, "Setting", "lost")
    assert "stay or veer" in text(console)
    fill(console, "Its value", "wander")
    click(console, "Change")
    assert "Choose from stay or veer" in text(console)
    fill(console, "Its value", "veer")
    click(console, "Change")
    assert game.rules.settings["lost"].value == "veer"


def test_the_tables_words_reach_players_only_if_the_gm_says(table):
    game, console = table()
    game.force_encounter("2 doppelgangers")
    click(console, "Avoided")
    game.force_encounter("3 crows")
    click(console, "As written", "Avoided")
    assert game.encounters.seen_as.tolist() == ["", "3 crows"]


def test_buying_less_than_one_is_refused(table):
    game, console = table()
    click(console, "Supplies", "+")
    assert "+1 ration ruling" in text(console)
    next(each for each in visible(console) if "hx-number" in each._dom_classes).value = -5
    click(console, "Buy")
    assert "at least 1, not -5" in text(console)
    assert game.supplies["rations"] == 21


def test_the_encounter_offered_for_correction_is_the_newest(table):
    game, console = table()
    for result in ("2 owls", "3 crows"):
        game.force_encounter(result)
        click(console, "Avoided", "Rulings")
        assert box(console, "What it was").value == result


def test_while_astray_a_note_and_a_pin_go_where_the_players_believe(table):
    game, console = table(
        "forest", settings={"lost": "veer", "lost_moderate": 6, "lost_map": "held"}
    )
    game.hear_rumor("Gold")
    game.move("N", rolls={"veer": 1})
    assert game.state.astray
    assert game.hex != "0505"
    click(console, "Mapper")
    type_in_editor(console, "Bad water")
    click(console, "Pin the note", "✕ Back to play")
    point(console, game.hex)
    click(console, "Rumors", "Pin on 0505")
    assert list(game.journal.now.prep.pins) == [game.world.cell("0505")]


def test_a_search_result_opens_its_hex(table):
    _, console = table(at={"0101": {"key": "Standing stones"}})
    click(console, "Search")
    fill(console, "A hex number", "stones")
    console.tabs.panels["Search"].results.click({"do": "go", "hex": "0101"})
    assert console.tabs.open_name == "Hex"
    assert "Standing stones" in text(console)


def test_the_gm_sees_both_positions_and_can_give_the_bearings(table):
    game, console = table("forest", settings={"lost": "veer", "lost_moderate": 6})
    game.move("N", rolls={"navigation": 1, "veer": 1, "encounter": 6})
    assert console.map.scene.party.believed == game.world.cell("0504")
    assert "their 0504" in text(console)
    click(console, "In 0404, believes 0504: give bearings")
    assert game.player_view().hex == "0404"
