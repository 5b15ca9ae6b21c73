"""Given the same public events, no published byte changes with what the party doesn't know."""

import random
from contextlib import suppress
from functools import cache

import pandas as pd
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import hexnb
from hexnb.sharing.map_choice import without_map
from hexnb.sharing.news import news
from hexnb.sharing.ownership import public_id
from hexnb.sharing.publishing import Share
from tests.map_pictures import encoded, give_picture, lattice_for, painted
from tests.people.handout_files import give_handout, with_secrets
from tests.players.games import MARKER, RULES, SEED, marked_game
from tests.roles.phones import Phones

DIRECTIONS = st.sampled_from(["N", "NE", "SE", "S", "SW", "NW"])
LAND = ["plains", "plains", "forest", "hills", "swamp"]
CORE = [f"{x}{y}" for x in range(11, 30) for y in range(11, 30)]
NEAR = [f"{x}{y}" for x in range(18, 23) for y in range(18, 23)]
ROAD = [f"20{y}" for y in range(11, 30)]
PHONES = ("propose", "propose", "bearings")


def dice(**fixed):
    """Faces that mean the same however dangerous the region is."""
    faces = {"encounter": (1, 6), "event": (1, 4, 6), "navigation": (1, 6, 6), "forage": (1, 6)}
    faces |= {"veer": (1, 6), "hunt": (1, 6), "yield": (2, 5), "heal": (1,), "weather": (1, 6)}
    return st.fixed_dictionaries({k: st.sampled_from(v) for k, v in (faces | fixed).items()})


def script(deeds, rolls):
    deed = st.tuples(st.sampled_from(deeds), DIRECTIONS, st.sampled_from(NEAR), rolls)
    return st.lists(deed, min_size=4, max_size=12)


def world_of(hexes, secret, **sheets):
    """`secret` decides all that the GM alone knows, and the order of each sheet."""

    def word():
        return f"w{secret.getrandbits(50)}"

    def gms(rows):
        column = word()
        rows = [row | {"notes": word(), "id": word(), column: word()} for row in rows]
        return secret.sample(rows, len(rows))

    tables = [{"table": "weather", "roll": f"{n}", "result": f"Sky {n}"} for n in range(1, 7)]
    for name in ("wilds", "deep", "hazards", "reaction", "feature"):
        tables += [{"table": name, "roll": f"{n}", "result": word()} for n in range(1, 7)]
    rumors = [{"text": text, "heard": "yes"} for text in ("Gold", "Ghosts")]
    rumors += [{"text": word()} for _ in range(secret.randrange(3))]
    rows = {name: gms(each) for name, each in sheets.items()} | {
        "hexes": [
            {"hex": label, "key": word(), **hexes[label]}
            for label in secret.sample(list(hexes), len(hexes))
        ],
        "settings": [{"setting": "start", "value": "2020"}, {"setting": "lost", "value": "veer"}],
        "tables": tables,
        "rumors": gms([r | {"truth": word(), "hex": secret.choice(NEAR)} for r in rumors]),
        "party": [
            {"name": "Wren", "hp": 3, "max_hp": 9, "id": word(), "traits": word(), word(): word()}
        ],
        "creatures": [
            {"name": row["result"], "hp": f"{secret.randint(1, 9)}d8", "xp": secret.randrange(99)}
            | {column: word() for column in ("treasure", "seen_as", "notes", word())}
            for row in tables[6:18]
        ],
        "people": [
            {"name": word(), "seen_as": f"Stranger {n}", "known": f"[[{word()}|Tall]]"}
            | {column: word() for column in ("role", "place", "faction", "notes", word())}
            | {"hex": secret.choice(NEAR)}
            for n in secret.sample(range(3), 3)
        ],
        "calendar": [
            {"kind": "month", "name": "Thaw", "days": secret.randint(90, 999), "notes": word()},
            {"kind": "month", "name": word(), "days": 9},
            {"kind": "moon", "name": word(), "days": secret.randint(4, 40)},
        ],
        "events": [
            {"name": word(), "repeat": f"{secret.randint(1, 3)} days", "read_aloud": word()}
            for _ in range(secret.randint(1, 3))
        ],
        "regions": [
            {"name": word(), "centre": secret.choice(NEAR), "table": "deep"}
            | {"dangerous": secret.choice(["yes", "no"])}
        ],
        "factions": [
            {"name": word(), "hex": secret.choice(NEAR), "goal": word(), "clock": 2}
            for _ in range(secret.randint(1, 3))
        ],
    }
    frames = {name: pd.DataFrame(sheet, dtype=object) for name, sheet in rows.items()}
    return hexnb.World.from_frames(**frames)


def meet(game, seen_as, secret):
    """Shows a person, and a picture whose name, metadata and invisible pixels are secret."""
    name = next(person.name for person in game.world.own.people if person.seen_as == seen_as)
    game.meet_person(name)
    give_handout(game, name, with_secrets(f"w{secret.random()}"))
    game.show_handout(name)
    game.update_person(name, name=f"w{secret.random()}", known=f"{secret.random()}")
    game.update_member("Wren", level=secret.randrange(10**9))


def play(game, deeds, secret):
    """Yields after each public deed, with the GM's private ones between."""
    four, phones = game.rules.name == "four-watch", Phones(game)
    for deed, direction, hex, rolls in deeds:
        if secret.random() < 0.3:
            game.note(f"{secret.random()}")
            game.roll(secret.choice(["4d6kh3", "wilds"]))
            game.update_creature(next(iter(game.world.own.creatures)).name, seen_as=hex)
            game.key_hex(hex, f"{secret.random()}")
            game.add_event(f"{secret.random()}", days=1)
            for due in list(game.state.reminders)[:1]:
                secret.choice([game.mark_done, game.put_off])(due)
            game.force_encounter()
            game.dismiss_encounter()
            game.reveal_hex(secret.choice(CORE), radius=2, features=True)
            game.undo()
        with suppress(hexnb.RuleError):
            match deed:
                case "go" | "search" | "hunt" if four and game.watch == "night":
                    game.night_camp(rolls=rolls)
                case "go" if four:
                    game.move(None if game.state.position.origin else direction, rolls=rolls)
                case "go":
                    game.travel(direction, rolls=rolls)
                case "follow":
                    ahead = hexnb.grid.disk(game.state.cell, 1)
                    route = sorted(map(game.world.grid.label, ahead))[int(hex) % 7]
                    game.follow([route], watches=1, rolls=rolls)
                case "search":
                    game.explore(rolls=rolls)
                case "hunt":
                    game.act("hunt" if four else "supply", rolls=rolls)
                case "visit":
                    here = game.world.features_at(game.state.cell)
                    for feature in (f for f in here if f.id in game.state.chart.known):
                        game.explore(go_to=feature.id, rolls=rolls)
                        game.enter_site()
                        game.pass_turn(1, rolls=rolls | {"wandering": 6})
                case "rumor":
                    truth, where = secret.random() < 0.5, secret.choice(CORE)
                    game.hear_rumor(f"Talk of {hex}", truth=truth, hex=where)
                    game.pin_rumor(f"Talk of {hex}", hex)
                    game.tell_players(f"News of {hex}", next(iter(game.state.reminders), None))
                case "propose":
                    phones.propose(way := "move" if four else "travel", direction=direction)
                    phones.send("Bo", "second", proposal=phones.last_id)
                    phones.send("Bo", "note", hex=hex, text=way)
                    if int(hex) % 2:
                        game.accept_proposal(rolls=rolls)
                case "bearings":
                    game.give_bearings()
                case "meet":
                    meet(game, f"Stranger {int(hex) % 3}", secret)
                case "hide":
                    game.hide_hex(hex, radius=2)
                case "expedition":
                    game.end_expedition()
                    game.start_expedition(["Wren"])
        if game.open_encounter:
            game.update_encounter(surprise=secret.choice(["party", "creatures"]))
            if game.open_encounter.individuals:
                game.change_creature_hp(1, -secret.randrange(9))
            game.resolve("fought", seen_as="Shapes", loot="3 gp", xp=10, rolls=rolls)
        yield


def begin(world, rules, secret):
    game = hexnb.Campaign.create(None, world, rules, secret.getrandbits(60), rolls={"weather": 1})
    game.start_expedition()
    return game


def all_that_players_get(game, before):
    view = game.player_view()
    share = Share(game.journal, "/no/such/players", remote="https://github.com/gm/players")
    files = share.files(view)
    # Two campaigns differ in their random ids, which only the manifest and the page may show.
    for name in ("published.json", "index.html"):
        files[name] = files[name].replace(public_id(game.journal).encode(), b"")
    assert without_map(view) == game.player_view(map=False)
    # The news is two views, and its picture is drawn from them alone.
    files["news"] = game.watch_news(), game.watch_news().text
    files["phones"] = view.phones, Phones(game).own_parts("Ana").replace(view.campaign, "")
    return files, game.draft_report(), news(before, view.known), game.player_view(map=False)


def feature(hex, visibility, secret):
    """Its true name is secret, as are the columns that only steer the GM."""
    row = {"hex": hex, "name": f"{secret.random()}", "seen_as": f"Thing at {hex}"}
    return row | {"visibility": visibility, "tier": secret.choice(["major", "minor"])}


@settings(max_examples=24)
@given(
    rules=st.sampled_from(RULES),
    deeds=script(
        [*("go", "go", "follow", "search", "hunt", "visit", "rumor", "hide", "meet"), *PHONES],
        dice(),
    ),
    seeds=st.lists(st.integers(0, 2**32), min_size=3, max_size=3, unique=True),
)
def test_nothing_published_depends_on_a_secret(rules, deeds, seeds):
    public, one, other = map(random.Random, seeds)
    hexes = {label: {"terrain": public.choice(LAND), "name": f"At {label}"} for label in CORE}
    placed = {hex: public.choice(["overt", "hidden"]) for hex in public.sample(NEAR, 12)}
    features = [feature(hex, how, one) | {"read_aloud": hex} for hex, how in placed.items()]
    world = world_of(
        hexes, one, features=features, paths=[{"kind": "road", "hexes": "-".join(ROAD)}]
    )
    first, label = begin(world, rules, one), world.grid.label
    opening = first.player_view().known
    seen, found, reached, trodden = set(), set(), set(), {"2020"}

    def take_stock():
        chart, by_id = first.state.chart, world.own.features
        seen.update(map(label, chart.seen))
        trodden.update(map(label, chart.trail))
        found.update(label(by_id[id].hex) for id in chart.known)
        reached.update(label(by_id[id].hex) for id in chart.visited)

    take_stock()
    for _ in play(first, deeds, one):
        take_stock()

    # The second world agrees with the first only in what the party came to know. Its map has
    # another size, and its road other ends and the other direction.
    hides = {label(c) for _, _, hex, _ in deeds for c in hexnb.grid.disk(world.cell(hex), 2)}
    wider = [f"{x:02}{y:02}" for x in range(other.randint(1, 10), 33) for y in range(11, 30)]
    changed = {
        hex: hexes[hex] if hex in seen else {"terrain": other.choice(LAND), "name": "Other"}
        for hex in wider
    }
    assume(hides <= changed.keys() and not any(hex[:2] in ("11", "29") for hex in seen))
    features = [
        feature(hex, placed[hex], other) | {"read_aloud": hex if hex in reached else "Other"}
        for hex in found
    ]
    features += [feature(hex, "secret", other) for hex in other.sample(NEAR, other.randint(1, 9))]
    features += [feature(hex, "hidden", other) for hex in sorted(seen - trodden)[::2]]
    features += [feature(hex, "overt", other) for hex in sorted(changed.keys() - seen)[::7]]
    stretch = [n for n, hex in enumerate(ROAD) if hex in seen]
    paths = [{"kind": "road", "hexes": "-".join(ROAD[stretch[0] : stretch[-1] + 1][::-1])}]
    paths += [{"kind": "river", "hexes": "3211-3212", "name": "Other"}]
    second = begin(world_of(changed, other, features=features, paths=paths), rules, other)
    list(play(second, deeds, other))
    if not second.open_encounter:
        second.force_encounter()

    assert all_that_players_get(first, opening) == all_that_players_get(second, opening)


@cache
def crowded_forest(seed):
    secret = random.Random(seed)
    features = [feature(hex, "overt", secret) for hex in CORE[::2] if hex != "2020"]
    features += [feature(hex, "hidden", secret) for hex in CORE]
    return world_of({hex: {"terrain": "forest"} for hex in CORE}, secret, features=features)


@settings(max_examples=16)
@given(
    rules=st.sampled_from(RULES),
    deeds=script(["go", "go", "search", "hunt", "rumor", "hide", "expedition", "meet"], dice()),
    headings=st.lists(DIRECTIONS, min_size=12, max_size=12),
    pictured=st.booleans(),
)
def test_nothing_published_depends_on_where_an_astray_party_is(rules, deeds, headings, pictured):
    elsewhere = [(deed, way, *rest) for way, (deed, _, *rest) in zip(headings, deeds, strict=False)]
    got = []
    for veer, rest in ((1, deeds), (6, elsewhere)):
        secret, world = random.Random(veer), crowded_forest(veer)
        game = begin(world, rules, secret)
        game.set_setting("lost_map", "believed" if pictured else "held")
        game.reveal_hex("2020", radius=3 - 2 * pictured)
        if pictured:
            lattice = lattice_for(world.grid, 6)
            give_picture(game, encoded(painted(world, lattice)), lattice, "players")
        opening = game.player_view().known
        rolls = {"navigation": 1, "veer": veer, "encounter": 1, "event": 1, "forage": 1}
        list(play(game, [("go", "N", "2020", rolls), *rest], secret))
        assert game.astray
        got.append(all_that_players_get(game, opening))
    assert got[0] == got[1]


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("shares_map", [True, False])
def test_no_marker_reaches_a_published_file(tmp_path, rules, shares_map):
    game = marked_game(rules, tmp_path / f"{MARKER}.hexnb")
    assert MARKER in game.log["text"].str.cat()
    game.publish(tmp_path / "players", map=shares_map)
    game.export_report(tmp_path / "players" / "report.md")
    files = [file for file in (tmp_path / "players").rglob("*") if file.is_file()]
    everything = b"".join(file.read_bytes() + file.name.encode() for file in files).lower()
    assert b"plain inn" in everything
    for secret in (MARKER, str(SEED), game.id, str(tmp_path).lower(), '"0909"'):
        assert secret.encode() not in everything
    assert MARKER not in game.watch_news().text
    assert MARKER not in "".join(news(None, game.player_view().known))
