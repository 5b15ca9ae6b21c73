"""Until it sees a contradiction, a lost party gets the very bytes of a party that isn't lost."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import hexnb
from hexnb.exports.page import page_bytes
from hexnb.grid import disk
from hexnb.rules.events import BearingsFound, GotLost
from hexnb.sharing.news import news
from hexnb.sharing.ownership import public_id
from hexnb.world.stock import PROCEDURES
from tests.players.twins import Reckoning, twin_games

OTHER_DEEDS = ["reveal", "hide", "meet", "note", "rumor", "visit", "search", "expedition"]
DEED = st.tuples(
    st.sampled_from(["go"] * 6 + ["back out"] + OTHER_DEEDS),
    st.integers(0, 5),
    st.sampled_from([0, 0, -1, 1]),
)
EVERY_DEED = [
    *[("go", 0, 1), ("go", 0, 0), ("back out", 1, -1), ("go", 0, -1)],
    *((deed, 2, 0) for deed in OTHER_DEEDS),
    ("go", 1, 0),
]


def action_of(game, kind):
    return next((row.key for row in game.rules.actions if row.kind == kind), None)


def storm_bound(game):
    return game.rules.name == "cairn" and any(
        "this weather" in (action.refusal or "") for action in game.actions
    )


def act(game, name, veer=0, **params):
    """One watch, after any night, with whatever it brings up ended."""
    navigation = 1 if veer else 20 if game.rules.name == "5e" else 6
    rolls = {"navigation": navigation, "veer": 1 if veer < 0 else 6}
    while game.watch == "night" or storm_bound(game):
        game.pass_time(1)
    game.act(name, rolls=rolls, **params)
    while game.state.waiting:
        if game.open_encounter:
            game.resolve("avoided", seen_as="Shapes")
        else:
            game.answer(game.state.questions[0].answers[0][0])


def watches(game, deed, direction, veer, beside, n):
    """Yields after each command. `beside` is the hex that way: really, and as players have it."""
    grid, cross = game.world.grid, action_of(game, "cross")
    true, believed = map(grid.label, beside)
    match deed:
        case "go" | "back out" if cross:
            yield act(game, cross, veer, direction=direction)
            back = deed == "back out" and action_of(game, "turn back")
            while game.state.position.origin:
                yield act(game, back or cross)
        case "go" | "back out":
            start = game.hex
            while game.hex == start:
                yield act(game, action_of(game, "travel"), veer, steps=[direction])
        case "reveal":
            yield game.reveal_hex(true, radius=1, features=True)
        case "hide":
            yield game.hide_hex(true, radius=n % 2)
        case "meet":
            game.meet_person(f"Stranger {n}")
            game.force_encounter("Wolves")
            yield game.resolve("fought", seen_as="Wolves")
        case "note":
            yield game.pin(believed, f"Note {n}")
        case "rumor":
            game.hear_rumor(f"Talk {n}", hex=grid.label(game.state.cell), pin=True)
            game.hear_rumor(f"Word {n}")
            yield game.pin_rumor(f"Word {n}", believed)
        case "visit" | "search":
            for feature in game.world.features_at(game.state.cell):
                with suppress(hexnb.RuleError):
                    game.reveal_feature(feature.id)
                if deed == "visit":
                    game.enter_site(feature.id)
                    game.leave_site()
            yield None
        case "expedition":
            game.end_expedition()
            yield game.start_expedition(["Wren", "Osk"])


def published(game, before):
    view = game.player_view()
    words = game.watch_news().text, game.draft_report(), news(before, view.known)
    return view.to_json(), view.phones, game.player_view(map=False).to_json(), words


def page(game):
    return page_bytes(game.player_view()).replace(public_id(game.journal).encode(), b"")


def in_step(lost, twin, veers):
    """The rules may forbid a veer, and a veer loses any distance that the twin carries over."""
    veered = sum(fact.event.veered for fact in lost.journal.facts(GotLost))
    return veered == veers and len(lost.state.chart.trail) == len(twin.state.chart.trail)


def hide_the_same_names(lost, twin, hidden):
    """A name or a place that is hidden goes from wherever a lost party has it, and not only there.

    So the twin's GM hides those too. Nothing else may be missing from the lost party's map.
    """
    hexes = {lost.world.hex(cell).name for cell in hidden}
    places = {place.seen_as for cell in hidden for place in lost.world.features_at(cell)}
    known = lost.player_view().known
    for land in set(twin.player_view().known.map.land) - set(known.map.land):
        assert land.name in hexes - {""}
        twin.hide_hex(land.hex)
    for place in set(twin.player_view().known.places) - set(known.places):
        assert place.name in places
        twin.hide_feature(f"twin {place.hex}")


def find_a_place_only_once(lost, twin, true, believed):
    """A hidden place that the party has found isn't found again, whatever hex it takes that for.

    To players, that is a hex where a search finds nothing. So the twin's is made one.
    """
    for place in lost.world.features_at(true):
        if place.visibility == "hidden":
            wanted = "secret" if lost.state.chart.knows(place) else "hidden"
            for copy in twin.world.features_at(believed):
                if copy.visibility != wanted:
                    twin.update_feature(copy.id, visibility=wanted)


def compare(rules, orientation, parity, deeds, seed):
    """Returns how many deeds were compared while the party was astray."""
    lost, twin = twin_games(rules, orientation, parity, deeds, seed)
    grid, opening, compared = lost.world.grid, twin.player_view().known, 0
    party, veers = Reckoning(grid), 0
    for n, (deed, way, veer) in enumerate(deeds):
        direction, moves = grid.directions[way], deed in {"go", "back out"}
        believed = grid.step(party.believed, direction)
        true = party.true_of(believed)
        # After a hide, players may have that land only from before the veer.
        theirs = lost.state.belief.number_of(true) if lost.state.belief else believed
        if deed == "reveal" and theirs != believed:
            return compared  # The twin's world was not made to look so there.
        believed = theirs if deed == "hide" else believed
        first = watches(lost, deed, direction, veer, (true, believed), n)
        second = watches(twin, deed, direction, 0, (believed, believed), n)
        if moves and not (deed == "back out" and action_of(lost, "turn back")):
            find_a_place_only_once(lost, twin, party.true, party.believed)
            party.step(direction, veer)
            find_a_place_only_once(lost, twin, party.true, party.believed)
        veers += bool(moves and veer)
        for _ in zip(first, second, strict=False):
            if lost.journal.facts(BearingsFound) or not in_step(lost, twin, veers):
                return compared
            if deed == "hide":
                hide_the_same_names(lost, twin, disk(true, n % 2))
            assert published(lost, opening) == published(twin, opening)
        if (lost.state.cell, twin.state.cell) != (party.true, party.believed):
            return compared
        compared += lost.astray
    assert page(lost) == page(twin)
    return compared


@settings(max_examples=15)
@given(
    rules=st.sampled_from(list(PROCEDURES)),
    orientation=st.sampled_from(["flat", "pointy"]),
    parity=st.sampled_from(["even", "odd"]),
    first=st.tuples(st.just("go"), st.integers(0, 5), st.sampled_from([-1, 1])),
    deeds=st.lists(DEED, min_size=3, max_size=7),
    seed=st.integers(0, 2**32),
)
def test_a_lost_party_is_given_what_its_twin_is(rules, orientation, parity, first, deeds, seed):
    compare(rules, orientation, parity, [first, *deeds], seed)


@pytest.mark.parametrize("rules", PROCEDURES)
def test_every_kind_of_deed_is_compared_while_astray(rules):
    assert compare(rules, "pointy", "odd", EVERY_DEED, seed=1) == len(EVERY_DEED)


def test_a_hidden_place_that_is_passed_twice_gives_nothing_away():
    there_and_back = [("go", 1, -1), ("search", 0, 0), ("go", 1, 0), ("go", 5, -1), ("go", 0, 0)]
    assert compare("three-watch", "flat", "even", [*there_and_back, ("go", 2, 1)], seed=582) == 6
