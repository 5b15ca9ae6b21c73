"""The map's picture: adding, replacing and sharing it, its grid, and terrain from it."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from hexnb.formats.picture_choices import UNSURE
from hexnb.formats.picture_files import NamedImage, image_from
from hexnb.formats.picture_grids import Fit, fit_to
from hexnb.formats.sources import PICTURES, File, on_disk
from hexnb.gm_map.whole_picture import backdrop_of
from hexnb.grid import Cell, Point
from hexnb.progress import begin
from hexnb.rules.believed_hexes import holds_map_for_picture
from hexnb.ui import kit
from hexnb.widgets.console_context import ConsoleContext
from hexnb.widgets.editing.tool import EditTool
from hexnb.widgets.picture.controls import PagePicker, ShareTick, UnnumberedTick
from hexnb.widgets.picture.grid_step import GridStep
from hexnb.widgets.picture.steps import Steps
from hexnb.widgets.picture.terrain_step import TerrainStep
from hexnb.widgets.progress_bar import ProgressBar
from hexnb.widgets.uploads import upload_button
from hexnb.world import Change, World, replay
from hexnb.world.picture_changes import (
    has_second_picture,
    numbers_change,
    picture_change,
    placing_changes,
    sharing_change,
)


class _TrialPicture(NamedTuple):
    """A picture or a grid that the GM is looking over, and that no player has."""

    audience: str
    image: NamedImage
    fit: Fit
    file: File | None = None
    """Kept only for its other pages."""
    page: int = 1


class PictureTool(EditTool):
    over_picture = "terrain"

    def __init__(self, context: ConsoleContext) -> None:
        super().__init__(context)
        guard, kinds = context.guard, ",".join(PICTURES)
        self._draft: _TrialPicture | None = None
        self._upload, self._upload_theirs = (
            upload_button(label, guard(partial(self._uploaded, audience)), only=kinds)
            for label, audience in (("", "gm"), ("Give them another picture", "players"))
        )
        self._remove = context.button("Remove the picture", self._take_away)
        self._tick, self._pages = ShareTick(guard(self._share)), PagePicker(guard(self._turn_to))
        self._unnumbered = UnnumberedTick(guard(self._say_unnumbered))
        self._progress = ProgressBar()
        self._about = self.page(check=self._check_theirs)
        self._grid = GridStep(context.map, guard, self._number)
        terrain = TerrainStep(context.map, guard, self._paint)
        self._steps = Steps({"Terrain": terrain, "Grid": self._grid}, guard)
        self._files = kit.row(self._upload, self._remove)
        self._sharing = kit.column(
            kit.row(self._tick.widget, self._upload_theirs), self._unnumbered.widget
        )
        self._deciding = kit.row(
            self._pages.widget,
            context.button("Keep this", self._save, primary=True),
            context.button("Cancel", self._drop_draft),
        )
        self.widget = kit.column(
            *(self._files, self._sharing, self._progress, self._about, self._deciding),
            self._steps.widget,
            self._grid.close_ups,
        )

    def _uploaded(self, audience: str, files: list[Path]) -> None:
        self._open(audience, on_disk(files[0]), 1)

    def _turn_to(self, page: int) -> None:
        if (draft := self._draft) and draft.file:
            self._open(draft.audience, draft.file, page)

    def _open(self, audience: str, file: File, page: int) -> None:
        with self._progress.running():
            image = image_from(file, page)
            fit = fit_to(self.world, image.data, {}, self.world.picture)
            # An upload's file is gone once this returns.
            kept = File(file.name, partial(bytes, file.load())) if image.pages > 1 else None
            begin("Drawing the map")
            self._look_over(_TrialPicture(audience, image, fit, kept, page))
        if fit.sure and not kept:
            self._save()

    def _check_theirs(self) -> None:
        if picture := self.world.players_picture:
            image = NamedImage(picture.name, picture.image)
            self._look_over(_TrialPicture("players", image, Fit(picture.lattice, sure=True)))

    def _number(self, centres: dict[str, Point]) -> None:
        if not (draft := self._draft) and (picture := self.world.picture):
            image = NamedImage(picture.name, picture.image)
            draft = _TrialPicture("gm", image, Fit(picture.lattice, sure=True))
        if draft:
            self._look_over(draft._replace(fit=fit_to(self.world, draft.image.data, centres)))

    def _look_over(self, draft: _TrialPicture) -> None:
        self.context.drop_question()
        self.context.game.journal.offer_images(draft.image.by_digest)
        self._steps.leave()
        self._draft, self._steps.name = draft, "Grid"
        self.refresh()
        self.context.map.show_whole()

    def _save(self) -> None:
        if not (draft := self._draft):
            return
        changes = placing_changes(self.world, draft.audience, draft.image.name, draft.fit.lattice)
        whose = "The map's" if draft.audience == "gm" else "The players'"
        self._set(changes, f"{whose} picture is set.")

    def _set(self, changes: list[Change], told: str) -> None:
        self.context.act("set_picture", changes=changes, told=told, then=self._drop_draft)

    def _drop_draft(self) -> None:
        self.context.drop_question()
        self._draft = None
        self.refresh()

    def _take_away(self) -> None:
        changes = [Change("pictures", audience) for audience in ("gm", "players")]
        self._set(changes, "Took the map's picture away.")

    def _share(self, shared: bool) -> None:
        self._tick.show(self.world)  # Until it is saved, which may wait on a question.
        told = "Players get the picture." if shared else "Players no longer get the picture."
        self._set([sharing_change(self.world, shared=shared)], told)

    def _say_unnumbered(self, unnumbered: bool) -> None:
        self._unnumbered.show(self.world)
        told = f"The players' picture has {'no ' * unnumbered}hex numbers."
        self._set([numbers_change(self.world, printed=not unnumbered)], told)

    def _paint(self, examples: dict[str, str]) -> None:
        self.context.act("paint_like", examples=examples, repeated=True)

    def refresh(self) -> None:
        world, draft = self.world, self._draft
        shown = world
        if draft:
            shown = replay(world, [picture_change("gm", draft.image.name, draft.fit.lattice)])
            self._pages.show(draft.page, draft.image.pages)
        self._show_on_map(shown)
        self._grid.doubt = UNSURE if draft and not draft.fit.sure else ""
        self._upload.description = "Replace the picture" if world.picture else "Add a picture"
        self._tick.show(world)
        self._unnumbered.show(world)
        self._about.fill(
            "picture/tool",
            draft=draft and draft.audience,
            has_picture=bool(world.picture),
            holds_map=holds_map_for_picture(world),
            second=has_second_picture(world),
        )
        kit.show(self._files, not draft)
        kit.show(self._deciding, bool(draft))
        kit.show(self._remove, bool(world.picture))
        kit.show(self._sharing, bool(world.picture) and not draft)
        kit.show(self._steps.widget, bool(shown.picture))
        kit.show(self._steps.tabs, not draft)
        if shown.picture:
            self._steps.show(shown)
        else:
            self._steps.leave()

    def _show_on_map(self, world: World) -> None:
        map, picture = self.context.map, backdrop_of(world.picture)
        if map.scene.picture is not picture:
            map.show(replace(map.scene, picture=picture))

    def clicked(self, cell: Cell) -> None:
        if self._draft or self.world.picture:
            self._steps.clicked(cell)

    def leave(self) -> None:
        super().leave()
        self._steps.leave()
        self._show_on_map(self.world)
