"""What must hold of any world that is called ready to play, whether written or generated."""

import itertools
import re

import hexnb
from hexnb.grid import disk, shortest_path


def sentences(key):
    return len(re.findall(r"[.!?]['”’)]?(?:\s+|$)", key))


def start_of(world):
    return world.cell(world.config.start)


def keyed_share_of_home(world):
    home = [cell for cell in disk(world.region_at(start_of(world)).centre, 2) if cell in world]
    return sum(bool(world.hex(cell).key) for cell in home) / len(home)


def kinds(world):
    return {(feature.tier, feature.visibility) for feature in world.own.features}


EVERY_KIND = set(itertools.product(("major", "minor"), ("overt", "hidden", "secret")))


def chains(world):
    """Each run of features that unlock one another, from first to last."""
    features = world.own.features
    keys = {feature.unlocked_by for feature in features}
    found = []
    for last in features:
        if last.unlocked_by in features and last.id not in keys:
            chain = [last]
            while chain[0].unlocked_by in features:
                chain.insert(0, features[chain[0].unlocked_by])
            found.append(chain)
    return found


def majors_without_a_rumor(world):
    pointed = {rumor.hex for rumor in world.own.rumors}
    return [f.name for f in world.own.features if f.tier == "major" and f.hex not in pointed]


def secrets_given_away(world):
    """The names of hidden and secret places that turn up in what players learn unasked."""
    overt = [feature for feature in world.own.features if feature.visibility == "overt"]
    public = "\n".join(
        [
            world.config.name,
            *world.sheet("hexes").columns["name"],
            *(path.seen_as for path in world.own.paths),
            *(rumor.wording for rumor in world.own.rumors),
            *(f"{f.seen_as or f.name}\n{f.read_aloud}" for f in overt),
        ]
    ).casefold()
    return [
        feature.name
        for feature in world.own.features
        if feature.visibility != "overt" and feature.name.casefold() in public
    ]


def way_on_foot(world, start, goal):
    def cost(here, there):
        dry = there in world and world.terrain_at(there).going != "water"
        return 1 if dry or world.road(here, there) else None

    return shortest_path(world.grid, start, goal, cost)


def _spend_watch(game, action):
    """Do one thing by daylight, sleeping first if it is night, and meet whatever comes."""
    for step in [game.night_camp] * (game.watch == "night") + [action]:
        step()
        if game.open_encounter:
            game.resolve("avoided")


def play_chain(world, chain):
    """Walk a chain from the start, with no ruling. Gives the names of what is then known."""
    game = hexnb.Campaign.create(None, world, seed=5)
    if clue := world.own.rumors.get(chain[0].unlocked_by):
        while clue.wording not in set(game.rumors["text"]):
            game.deal_rumor()
    for link, feature in enumerate(chain):
        if link:
            assert feature.name not in known_names(game), "it was found without its clue"
        for cell in way_on_foot(world, world.cell(game.hex), feature.hex):
            heading = world.grid.heading(world.cell(game.hex), cell)
            while world.cell(game.hex) != cell or game.journal.now.state.position.origin:
                _spend_watch(game, lambda heading=heading: game.move(heading))
        for _ in world.features_at(feature.hex) if feature.visibility == "hidden" else ():
            _spend_watch(game, game.explore)
        _spend_watch(game, lambda feature=feature: game.explore(go_to=feature.id))
    return known_names(game)


def known_names(game):
    features = game.features
    return set(features.loc[features["known"], "name"])


def faults(game):
    """What `check` reports, but for remote hidden features that unlock nothing."""
    return [each for each in game.check()["message"] if not each.startswith("It is hidden,")]


def p_hungry_there_and_back(world):
    """For each major location and each secret, since a rumor or a clue leads to all of them."""
    led_to = world.features.query("tier == 'major' or visibility == 'secret'")
    atlas = hexnb.Campaign.create(None, world).atlas(back=True)
    return led_to.join(atlas["p_hungry"], on="hex").set_index("name")["p_hungry"]
