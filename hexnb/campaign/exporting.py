"""Files made from a campaign. None replaces another unless told to `overwrite`."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import pandas as pd

from hexnb.campaign.base import Base
from hexnb.errors import RuleError
from hexnb.for_players import player_view
from hexnb.for_players.mapper_work import mapper_work
from hexnb.paths import as_path
from hexnb.progress import begin, showing_progress
from hexnb.rules.events import NoteAdded

if TYPE_CHECKING:
    from hexnb.drawing import Scene

FRAMES = (
    *("party", "resources", "encounters", "rumors", "features"),
    *("factions", "weather", "log", "rolls", "events", "turns", "loot", "people", "handouts"),
    "submissions",
)


class Exporting(Base):
    @showing_progress()
    def export_map(
        self,
        path: str | Path,
        *,
        players: bool = False,
        bare: bool = False,
        fog: bool = False,
        picture: bool = True,
        hex_pixels: int | None = None,
        overwrite: bool = False,
    ) -> Path:
        """Write the GM's whole map, or just what the `players` know, as `.svg`, `.png` or `.jpg`.

        With the map unshared, the players' is the one that the Mapper has painted.

        A `bare` map has no title, legend or scale. `fog` shades what the party hasn't seen on the
        GM's. `hex_pixels` is the distance from one hex's centre to the next. With
        `picture=False`, a map that has a picture is drawn in hexnb's own art.
        """
        from hexnb.exports.maps import MAP_SUFFIXES, map_bytes, suffix_of
        from hexnb.formats.files import write_file

        suffix = suffix_of(as_path(path), "A map", *MAP_SUFFIXES)
        scene = self._scene(players)
        drawn = map_bytes(
            scene, suffix, bare=bare, fog=fog or players, picture=picture, hex_pixels=hex_pixels
        )
        return write_file(path, drawn, overwrite)

    def _scene(self, players: bool) -> "Scene":
        from hexnb.drawing.mapper_scene import with_mapper_work
        from hexnb.drawing.player_scene import player_scene
        from hexnb.gm_map.gm_scene import gm_scene

        now = self.journal.now
        work = mapper_work(self.journal, now)
        if players and not self.journal.shares_map and work.own_map.is_blank:
            raise RuleError("The map isn't shared, so players have none. Share it first.")
        if players:
            return player_scene(player_view(self.journal))
        return with_mapper_work(gm_scene(now.prep, now.state), work.notes, work.drawings)

    def export_gazetteer(
        self, path: str | Path, *, picture: bool = True, overwrite: bool = False
    ) -> Path:
        """Write the key, secrets and all, as one linked HTML file that prints well.

        With `picture=False`, its map is in hexnb's own art, even if the world has a picture.
        """
        from hexnb.exports.gazetteer import export_gazetteer

        now = self.journal.now
        known = {f.id for f in now.prep.world.own.features if now.state.chart.knows(f)}
        notes = self.journal.facts(NoteAdded)
        return export_gazetteer(
            now.prep.world,
            as_path(path),
            picture=picture,
            overwrite=overwrite,
            known=known,
            notes=notes,
            state=now.state,
        )

    @property
    def frames(self) -> dict[str, pd.DataFrame]:
        """Every frame of play by name, all as of one moment."""
        with self.journal.reading():
            return {name: getattr(self, name) for name in FRAMES}

    @showing_progress()
    def export_frames(self, path: str | Path, *, overwrite: bool = False) -> Path:
        """Write `frames` as a workbook with a tab for each. It holds the GM's secrets."""
        from hexnb.exports.maps import suffix_of
        from hexnb.formats.files import write_file
        from hexnb.formats.workbook import workbook_bytes

        suffix_of(as_path(path), "A workbook", ".xlsx")
        begin("Reading the journal")
        # What it replaces may be a world's workbook, which can't be made again.
        return write_file(path, workbook_bytes(self.frames), overwrite, backup=True)

    @showing_progress()
    def export_world(self, path: str | Path, *, overwrite: bool = False) -> Path:
        """Write the world with every edit, as a `.xlsx` workbook or else a folder of CSV files.

        The file says which state it came from, so `update_world` takes just what you change in it.
        It names a stock procedure, and holds any other whole.
        """
        from hexnb.formats.writing import write_world

        path, world = as_path(path), self.world
        return write_world(replace(world, origin=self.journal.name_export(world)), path, overwrite)
