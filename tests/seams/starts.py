"""The campaigns that the machine starts from."""

import shutil

import hexnb
from tests.journal.old_files import FIXTURES
from tests.rules.scenes import feature, pc, road
from tests.worlds import make_world

SECRET = "xyzzy"
"""In every text that is the GM's alone."""
STARTS = (*hexnb.procedures().name, "format 1 four-watch", "format 1 three-watch")

WORLD = make_world(
    size=(7, 7),
    at={"0403": "forest", "0604": "swamp", "0202": "water", "0506": "hills", "0404": "forest"},
    settings={"start": "0505"},
    party=[
        pc("Wren", player="Ann", level=2),
        pc("Osk", 2, player="Bo"),
        pc("Ida", status="home"),
        pc("Mule", kind="mount", notes=SECRET),
    ],
    paths=[road("0505-0504-0503-0502") | {"name": SECRET}],
    barriers=[{"kind": "cliff", "hexes": "0504-0604", "notes": SECRET}],
    features=[
        feature("Inn", hex="0503", haven="yes", notes=SECRET),
        feature(f"{SECRET} den", "hidden", "0505", seen_as="A cave", dark="yes"),
        feature("Vault", "secret", "0504", unlocked_by=f"{SECRET} den"),
    ],
    regions=[{"name": f"{SECRET} fen", "centre": "0603", "dangerous": "yes"}],
    rumors=[{"text": "Gold", "hex": "0304", "truth": SECRET}, {"text": "Wolves"}],
    factions=[{"name": f"{SECRET} cult", "route": "0504-0505-0506", "clock": 3}],
)


def begin(start, path, seed):
    if start.startswith("format 1"):
        shutil.copy(FIXTURES / "format-1" / f"{start.split()[-1]}.hexnb", path)
        game = hexnb.Campaign.open(path)
        game.start_expedition(["Wren", "Osk"])
        return game
    game = hexnb.Campaign.create(path, WORLD, start, seed)
    game.assign_roles(caller="Ann", mapper="Bo")
    game.start_expedition(["Wren", "Osk"])
    return game
