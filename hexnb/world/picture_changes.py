"""Changes to the `pictures` sheet."""

from hexnb.pictures.lattice import Lattice
from hexnb.world.edits import Change, amend
from hexnb.world.map_picture import lattice_text
from hexnb.world.world import World


def picture_change(audience: str, name: str, lattice: Lattice, unnumbered: bool = False) -> Change:
    row = {"audience": audience, "picture": name, "grid": lattice_text(lattice)}
    return Change("pictures", audience, (row | ({"unnumbered": "yes"} if unnumbered else {}),))


def has_second_picture(world: World) -> bool:
    """Whether players get a picture that isn't the GM's."""
    ours, theirs = world.picture, world.players_picture
    return bool(theirs and theirs.image != (ours and ours.image))


def placing_changes(world: World, audience: str, name: str, lattice: Lattice) -> list[Change]:
    """Players who have the GM's own picture go on having it."""
    shared = world.players_picture and not has_second_picture(world)
    audiences = dict.fromkeys([audience, "players"] if shared else [audience])
    theirs = world.own.pictures.get("players")
    unnumbered = bool(theirs and theirs.unnumbered and theirs.picture == name)
    return [picture_change(a, name, lattice, unnumbered and a == "players") for a in audiences]


def sharing_change(world: World, *, shared: bool) -> Change:
    """Give players the GM's own picture, or none."""
    if shared and (picture := world.picture):
        return picture_change("players", picture.name, picture.lattice)
    return Change("pictures", "players")


def numbers_change(world: World, *, printed: bool) -> Change:
    """Say whether the players' picture has hex numbers. A new picture is taken to have them."""
    return amend(world, "pictures", "players", {"unnumbered": "" if printed else "yes"})
