"""What players get of the GM's Markdown."""

from dataclasses import dataclass, fields, is_dataclass
from typing import get_args

from hexnb.exports.page import page
from hexnb.players.known import Known
from hexnb.players.public_record import PublicRecord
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
    links = "[[Lich Lair|a cave]]", "[[No|a cave]]", "[a cave](Lich%20Lair.md#Door)"
    views = list(map(known_to_players, [*links, "[[A|[[B|[[C|[[D|a cave]]]]]]]]", "a cave"]))
    assert all(view.known == views[-1].known for view in views)
    assert views[0].known.places[0].read_aloud
    shown = page(views[0])
    assert "<strong>Cold</strong>, like a cave." in shown
    assert "<li>2d6 steps</li>" in shown


def records_in(hint):
    if isinstance(hint, type) and is_dataclass(hint):
        return {hint}.union(*(records_in(field.type) for field in fields(hint)))
    return set().union(*map(records_in, get_args(hint)))


def test_only_what_players_wrote_is_published_with_its_brackets():
    as_written = {each.__name__ for each in records_in(Known) if not issubclass(each, PublicRecord)}
    assert as_written == {"Note", "Drawing", "PaintedHex", "OwnMap", "PlayerReport"}


def test_a_new_field_of_text_loses_its_links():
    @dataclass(frozen=True, slots=True)
    class Omen(PublicRecord):
        text: str | None
        signs: tuple[tuple[str, int], ...]

    omen = Omen("[[Lich|A shape]]", (("[[Lich|ash]]", 2),))
    assert (omen.text, omen.signs) == ("A shape", (("ash", 2),))
