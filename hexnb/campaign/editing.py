"""Editing the map. Each edit is saved at once, and `undo_edit` takes it back."""

from collections.abc import Iterable
from typing import Any, TypeAlias

from pandas.api.types import is_list_like

from hexnb.campaign.base import as_texts
from hexnb.campaign.report import Report
from hexnb.campaign.searching import Searching
from hexnb.campaign.updating import Updating
from hexnb.commands.arguments import Where
from hexnb.world.fields import as_text

HexOrHexes: TypeAlias = Where | Iterable[Where]


def _hexes(*given: Any) -> list[str]:
    """Hexes given one by one, or as a list, a Series or an index."""
    return [as_text(hex) for each in given for hex in (each if is_list_like(each) else [each])]


def _route(route: HexOrHexes | None) -> list[str] | str | None:
    return route if route is None or isinstance(route, str) else _hexes(route)


class Editing(Updating, Searching):
    # Terrain

    def paint(
        self, hexes: HexOrHexes, terrain: str, radius: int = 0, *, grow: bool = False
    ) -> Report:
        """Paint a hex or many, and all within `radius`. With `grow`, hexes off the map join it."""
        return self._act("paint", hexes=_hexes(hexes), terrain=terrain, radius=radius, grow=grow)

    def class_terrain(self, terrain: str, like: str | None = None, **details: object) -> Report:
        """Say what an unfamiliar or a new terrain means: `class_terrain("ash", like="barren")`.

        Any column of the `terrains` sheet can be given too, and so can those that the procedure
        adds, such as a cost. `going` stands for `class`.
        """
        details |= {} if like is None else {"like": like}
        return self._act("class_terrain", terrain=terrain, details=as_texts(details))

    def grow_map(self, edge: str, by: int = 1, terrain: str | None = None) -> Report:
        """Add hexes to the north, east, south, west or all edges. No hex changes its number.

        They carry on the terrain at the edge, unless one is given.
        """
        return self._act("grow_map", edge=edge, by=by, terrain=terrain)

    # Paths

    def draw_path(self, kind: str, *hexes: HexOrHexes, name: str = "", seen_as: str = "") -> Report:
        """Draw a path of any kind in the setting `paths`, in straight lines between waypoints.

        `name` is yours. Players know the path as `seen_as`, or by no name.
        """
        return self._act("draw_path", kind=kind, hexes=_hexes(*hexes), name=name, seen_as=seen_as)

    def draw_road(self, *hexes: HexOrHexes, name: str = "", seen_as: str = "") -> Report:
        """Draw a road through some waypoints, as `draw_path` does."""
        return self.draw_path("road", *hexes, name=name, seen_as=seen_as)

    def draw_trail(self, *hexes: HexOrHexes, name: str = "", seen_as: str = "") -> Report:
        """Draw a trail through some waypoints, as `draw_path` does."""
        return self.draw_path("trail", *hexes, name=name, seen_as=seen_as)

    def draw_river(self, *hexes: HexOrHexes, name: str = "", seen_as: str = "") -> Report:
        """Draw a river through some waypoints, as `draw_path` does."""
        return self.draw_path("river", *hexes, name=name, seen_as=seen_as)

    def erase_path(self, kind: str, *hexes: HexOrHexes) -> Report:
        """Erase a kind of path between two hexes, or all of it in one hex, or one by its name."""
        return self._act("erase_path", kind=kind, hexes=_hexes(*hexes))

    def erase_road(self, *hexes: HexOrHexes) -> Report:
        """Erase the road between two hexes, all roads in one hex, or a whole road by its name."""
        return self.erase_path("road", *hexes)

    def erase_trail(self, *hexes: HexOrHexes) -> Report:
        """Erase a trail, as `erase_road` does a road."""
        return self.erase_path("trail", *hexes)

    def erase_river(self, *hexes: HexOrHexes) -> Report:
        """Erase a river, as `erase_road` does a road."""
        return self.erase_path("river", *hexes)

    # Barriers

    def add_barrier(self, a: Where, b: Where, kind: str = "cliff", **details: object) -> Report:
        """Put a barrier on the edge between two hexes, with any `cost`, `seen_as` and `notes`.

        With no cost it blocks the way. A road, a trail or flight passes it either way.
        """
        given = as_texts(details | {"kind": kind})
        return self._act("add_barrier", hexes=_hexes(a, b), details=given)

    def update_barrier(self, a: Where, b: Where, **details: object) -> Report:
        """Change the barrier between two hexes. With `cost=None` it blocks the way."""
        return self._act("update_barrier", hexes=_hexes(a, b), details=as_texts(details))

    def remove_barrier(self, a: Where, b: Where) -> Report:
        """Take away the barrier between two hexes."""
        return self._act("remove_barrier", hexes=_hexes(a, b))

    # Keys and features

    def update_hex(
        self, hex: Where, *, key: str | None = None, name: str | None = None, **details: object
    ) -> Report:
        """Set a hex's own numbers: `update_hex("0507", encounter_chance=3)`. None clears one.

        They come before its region's. Its `key` and `name` can be given too.
        """
        return self._act("update_hex", hex=hex, key=key, name=name, details=as_texts(details))

    def roll_key(self, hex: Where | None = None, seed: int | None = None) -> Report:
        """Key a hex, by default the party's, from tables. It adds to what is written there.

        Another `seed` rolls another key.
        """
        # The rules can't see the generator, so what it rolls reaches them as plain facts.
        return self.act(
            "stock_hex", **self.rolled_key(self.state.cell if hex is None else hex, seed)
        )

    def rolled_key(self, hex: Where, seed: int | None = None) -> dict[str, Any]:
        """The `key` and `features` that `roll_key` would give a hex. Nothing is changed."""
        from hexnb.generate import roll_key

        world = self.world
        found = world.hex(world.cell(hex))
        key, features = roll_key(world, found.cell, f"{self.journal.seed}/{seed or 0}/{found.key}")
        return {"hex": found.label, "key": key, "features": list(map(as_texts, features))}

    def add_feature(self, hex: Where, name: str, **details: object) -> Report:
        """Add a feature, with any columns of the `features` sheet. It is hidden unless they say."""
        return self._act("add_feature", hex=hex, name=name, details=as_texts(details))

    def update_feature(self, feature: str, **details: object) -> Report:
        """Change any of a feature's columns; None clears one. A party that knew it still does."""
        return self._act("update_feature", feature=feature, details=as_texts(details))

    def move_feature(self, feature: str, hex: Where) -> Report:
        """Put a feature in another hex. Players keep it where it was until they find it again."""
        return self.update_feature(feature, hex=hex)

    def remove_feature(self, feature: str) -> Report:
        """Take a feature out of the world, and off the players' map."""
        return self._act("remove_feature", feature=feature)

    # Regions

    def place_region(
        self,
        name: str,
        centre: Where | None = None,
        *,
        hexes: HexOrHexes | None = None,
        dangerous: bool = False,
        table: str | None = None,
        **details: object,
    ) -> Report:
        """Place a region on the 19 hexes around a `centre`, or on any `hexes`, or on both.

        Without a table it rolls the one of its name, or `wilds`. It can have its own numbers, such
        as `encounter_chance`.
        """
        given = as_texts({"dangerous": dangerous, "table": table} | details)
        listed = None if hexes is None else _hexes(hexes)
        return self._act("place_region", name=name, centre=centre, hexes=listed, details=given)

    def paint_region(
        self, hexes: HexOrHexes, region: str, radius: int = 0, *, remove: bool = False
    ) -> Report:
        """Add a hex or many, and all within `radius`, to a region; or `remove` them from it."""
        return self._act(
            "paint_region", hexes=_hexes(hexes), region=region, radius=radius, remove=remove
        )

    def update_region(
        self, region: str, *, hexes: HexOrHexes | None = None, **details: object
    ) -> Report:
        """Change a region's `name`, `centre`, `dangerous`, `table` or numbers, or all its `hexes`.

        With `centre=None` it keeps the hexes that it has.
        """
        listed = None if hexes is None else _hexes(hexes)
        return self._act("update_region", region=region, hexes=listed, details=as_texts(details))

    def remove_region(self, region: str) -> Report:
        """Give a region's hexes back to the regions around them, or to the wilds."""
        return self._act("remove_region", region=region)

    # The world's rumors and factions

    def add_rumor(self, text: str, **details: object) -> Report:
        """Prepare a rumor, with its `truth`, `hex` and `notes`. `hear_rumor` tells it."""
        return self._act("add_rumor", text=text, details=as_texts(details))

    def update_rumor(self, rumor: str, **details: object) -> Report:
        """Change a rumor, named by its id or some of its words. What was heard stays as heard."""
        return self._act("update_rumor", rumor=rumor, details=as_texts(details))

    def remove_rumor(self, rumor: str) -> Report:
        """Take a rumor out of the world."""
        return self._act("remove_rumor", rumor=rumor)

    def add_faction(
        self, name: str, *, route: HexOrHexes | None = None, **details: object
    ) -> Report:
        """Add a faction with its `hex`, `pace`, `goal` and `clock`. A route may be waypoints."""
        return self._act("add_faction", name=name, details=as_texts(details), route=_route(route))

    def update_faction(
        self, faction: str, *, route: HexOrHexes | None = None, **details: object
    ) -> Report:
        """Change a faction, which keeps its place and progress; `set_faction` changes those."""
        return self._act(
            "update_faction", faction=faction, details=as_texts(details), route=_route(route)
        )

    def remove_faction(self, faction: str) -> Report:
        """Take a faction out of the world."""
        return self._act("remove_faction", faction=faction)
