"""What players get of the GM's Markdown."""

from hexnb.exports.page import page
from tests.worlds import make_game


def known_to_players(link):
    shrine = {"hex": "0505", "name": "Shrine", "visibility": "overt"}
    game = make_game(
        features=[
            shrine | {"read_aloud": f"**Cold**, like {link}.\n- 2d6 steps"},
            {"hex": "0909", "name": "Lich Lair", "visibility": "secret"},
        ],
        rumors=[{"text": f"Gold in {link}", "heard": "yes"}],
    )
    game.interact("Shrine", rolls={"encounter": 6})
    game.force_encounter("A ghoul")
    game.resolve("avoided", seen_as=f"A *thing* from {link}")
    game.change_supplies(rations=1, reason=f"found in {link}")
    game.pin("0505", f"Near {link}")
    return game.player_view()


def test_a_link_leaves_no_trace_whether_or_not_it_leads_anywhere():
    links = "[[Lich Lair|a cave]]", "[[No|a cave]]", "[a cave](Lich%20Lair.md#Door)", "a cave"
    views = list(map(known_to_players, links))
    assert all(view.known == views[-1].known for view in views)
    assert views[0].known.places[0].read_aloud
    shown = page(views[0])
    assert "<strong>Cold</strong>, like a cave." in shown
    assert "<li>2d6 steps</li>" in shown
