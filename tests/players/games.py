"""Campaigns for the tests of what players get."""

from dataclasses import replace

from PIL import Image
from PIL.ExifTags import Base

import hexnb
from hexnb.world.images import digest_of, image_name
from hexnb.world.raw import SHEETS
from tests.map_pictures import encoded
from tests.worlds import make_world

RULES = ("four-watch", "three-watch")
QUIET = {"encounter": 6, "event": 6, "navigation": 6, "forage": 6}
SECRET_THREAT = 918273
MARKER = "xyzzy"
"""In every field that is the GM's. Lower case, so that folding a name can't hide it."""
SEED = 987654321987654321
HOSTILE = "<img src=x onerror=alert(1)></script></title><b>\"'&amp; $5 or $6 {{7*7}} **b** [a](b)"


def step(game, direction, **rolls):
    """One watch of travel, after camping through any night, under either ruleset."""
    if game.rules.name == "three-watch":
        return game.travel(direction, rolls=QUIET | rolls)
    if game.watch == "night":
        game.night_camp(rolls=QUIET)
    return game.move(None if game.state.position.origin else direction, rolls=QUIET | rolls)


def go_astray(game, direction="N", veer=1, lost_map=None):
    game.set_setting("lost", "veer")
    if lost_map:
        game.set_setting("lost_map", lost_map)
    step(game, direction, navigation=1, veer=veer)
    assert game.astray


def played_sample(rules="four-watch", path=None):
    """A few days on the sample world, with something in every panel."""
    game = hexnb.Campaign.create(path, hexnb.sample_world(), rules=rules, seed=3)
    game.assign_roles(caller="Ana", mapper="Bo", quartermaster="Cy", chronicler="Di")
    game.start_session()
    game.start_expedition(name="East along the shore", supplies={"rations": 40})
    for direction in ("SE", "SE", "SE", "NE", "N", "N"):
        step(game, direction)
    game.force_encounter()
    game.resolve("parleyed", seen_as="Figures in the mist")
    game.hear_rumor("Gold under the falls", hex="1203", pin=True, truth=False, source="a tinker")
    game.pin(game.hex, "Good water here")
    game.write_report(game.draft_report())
    return game


def marked_game(rules="four-watch", path=None, public="Plain"):
    """`MARKER` in all that is the GM's, and `public` in all the text that players get."""
    m = MARKER
    secret = {"notes": m, m: m}
    rated = secret | {"threat": SECRET_THREAT}
    features = [
        {"hex": "0505", "name": f"{m} lair", "seen_as": public, "read_aloud": m, "id": f"{m}1"},
        {"hex": "0504", "name": f"{public} inn", "read_aloud": public, "id": f"{m}2"},
        {"hex": "0101", "name": f"{m} far", "seen_as": m, "read_aloud": m},
    ]
    unfound = [
        {"hex": "0505", "name": f"{m} hidden", "visibility": "hidden", "seen_as": m},
        {"hex": "0504", "name": f"{m} secret", "visibility": "secret", "unlocked_by": f"{m}2"},
    ]
    exif = Image.Exif()
    exif[Base.ImageDescription] = m
    image = encoded(Image.new("RGB", (200, 200), "teal"), exif=exif)
    picture = image_name(m, image, "png")
    tables = [m, "wilds", "distance", "reaction", "hazards", "feature"]
    sheets = {
        "features": [row | {"visibility": "overt"} | secret for row in features] + unfound,
        "paths": [
            {"kind": "road", "hexes": "0506-0505-0504-0503-0502-0501", "name": public, "id": m},
            {"kind": "river", "hexes": "0101-0102", "name": m, m: m},
            {"kind": m, "hexes": "0505-0405", "name": m, "seen_as": public, m: m},
        ],
        "barriers": [
            {"kind": m, "hexes": "0505-0605", "cost": 1, "seen_as": public} | secret,
            {"kind": "cliff", "hexes": "0101-0201", "seen_as": m} | secret,
        ],
        "regions": [
            {"name": m, "centre": "0505", "dangerous": "yes", "table": m, m: m},
            {"name": f"{m} shore"},
        ],
        "tables": [{"table": name, "roll": "1-6", "result": m} | rated for name in tables],
        "party": [{"name": public, "player": public, "hp": 5, "traits": m, "id": m, m: m}],
        "rumors": [
            {"text": public, "truth": m, "hex": "0909", "heard": "yes", "id": f"{m}3"} | secret,
            {"text": m, "truth": "true"},
        ],
        "factions": [{"name": m, "hex": "0504", "goal": m, "clock": 1, m: m}],
        "terrains": [{"terrain": m, "class": "hard", m: m}, {"terrain": "plains", m: m}],
        "supplies": [{"supply": "rope", "start": 1} | secret],
        "choices": [{"choice": m, "answers": f"{m}; other", "label": m} | secret],
        "actions": [{"action": m, "label": m, "kind": "stay"} | secret],
        "rules": [{"id": m, "on": "watch", "roll": m, "then": f'tell "{m}"'} | secret],
        "creatures": [{"name": m, "hp": 5, "xp": 5, "treasure": m, "seen_as": m} | rated],
        "calendar": [
            {"kind": "month", "name": "Plain", "days": 300} | secret,
            {"kind": "month", "name": m, "days": 30},
            {"kind": "moon", "name": f"{m} moon", "days": 9},
        ],
        "events": [{"name": m, "repeat": "daily", "read_aloud": m} | secret],
        "people": [{"name": m} | secret],
        "pictures": [{"audience": "players", "picture": picture, "grid": "0 0 15 9 0 18", m: m}],
    }
    assert {*sheets, "hexes", "settings"} == set(SHEETS), "a new sheet needs markers"
    at = {
        "0505": {
            "name": f"[[{m}|{public}]]" if public.isalpha() else public,
            "key": m,
            "region": m,
            m: m,
        },
        "0101": {"terrain": m, "name": m, "key": m},
        "0404": {"region": f"{m} shore"},
    }
    settings = {"name": public, "license": m, "paths": f"road trail river {m}"}
    world = make_world(at=at, settings=settings, **sheets)
    world = replace(world, images={digest_of(image): image})
    game = hexnb.Campaign.create(path, world, rules=rules, seed=SEED)
    game.assign_roles(chronicler=public)
    game.start_expedition(name=public)
    game.note(m)
    game.key_hex("0504", m)
    game.force_encounter()
    game.change_creature_hp(1, -1)
    game.resolve("fought", seen_as=public, loot=f"[[{m}|gold]]", xp=5)
    game.add_loot(public, public)
    game.force_encounter(f"2 [[{m}|sheep]]")
    game.update_creature(m, name=f"{m} two", seen_as="")
    game.resolve("fled", seen_as=game.default_wording)
    game.update_creature(f"{m} two", name=m)
    game.roll(m)
    game.update_member(public, columns={f"{m} too": m})
    game.meet_person(m, name=f"[[{m}|Someone]]", known=f"[[{m}|Tall\nand [d6] feet]]")
    game.update_person(m, name=f"{m} renamed")
    game.force_encounter(m)
    game.dismiss_encounter()
    step(game, "N", event=2)
    game.explore(go_to=f"{m}2", rolls=QUIET)
    game.enter_site()
    game.pass_turn(rolls={"wandering": 6})
    game.leave_site()
    game.follow("0909", watches=1, rolls=QUIET | {"navigation": 6})
    game.undo()
    game.hear_rumor(f"{public} again", truth=m, hex="0909", source=public)
    game.reveal_feature(f"{m} far")
    game.undo()
    game.pin("0504", public)
    game.change_supplies({public: 2}, reason=public)
    game.write_report(f"{game.draft_report()}\n\n{public}")
    game.force_encounter(m)
    return game
