"""The files of one world, which a GM may hand over one at a time, and how they were read."""

import shutil
import tempfile
import weakref
from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from hexnb.errors import HexnbError, Problem, WorldError
from hexnb.formats.choices import Choices, original_name
from hexnb.formats.gathered import SECOND_MAP
from hexnb.formats.importing import TABLES_READ, Import
from hexnb.formats.parts import PICTURE
from hexnb.formats.picture_choices import CHECK_GRID, UNSURE, PictureChoices
from hexnb.formats.sources import PICTURES
from hexnb.progress import begin
from hexnb.ui import kit
from hexnb.widgets import fields
from hexnb.widgets.form import Form
from hexnb.widgets.launcher.folder import worlds_and_exports
from hexnb.widgets.launcher.import_review import ImportReview
from hexnb.widgets.picture.controls import PagePicker
from hexnb.widgets.progress_bar import ProgressBar
from hexnb.widgets.uploads import upload_button
from hexnb.world import World, edit

if TYPE_CHECKING:
    from hexnb.formats.map_pictures import PictureImport


def notices_of(world: World) -> list[str]:
    """Less the list of tables, which the review has, and advice that is for Python."""
    notices = (notice for notice in world.notices if not notice.startswith(TABLES_READ))
    return [n.partition(" To set it")[0] for n in notices if CHECK_GRID not in n or UNSURE in n]


class UploadedFiles:
    """`take` gets the world each time that the files are read, or None if there is none.

    `like` gives the world that they are to update, whose files' choices then hold for them.
    """

    def __init__(
        self,
        upload_label: str,
        read_label: str,
        guard: kit.Guard,
        take: Callable[[World | None], None],
        like: Callable[[], World] | None = None,
    ) -> None:
        self._take, self._like = take, like
        self._scratch = tempfile.mkdtemp()
        weakref.finalize(self, shutil.rmtree, self._scratch, ignore_errors=True)
        self.files: dict[str, Path] = {}
        self._latest: dict[str, Path] = {}
        self._displaced: dict[str, Path] = {}
        self._folded: bool | None = None
        self._plain, self._error = False, ""
        self.progress = ProgressBar()
        self._pages = PagePicker(guard(lambda page: self.choose_picture(page=page, centres={})))
        self._picture_choices = PictureChoices()
        self.picture: PictureImport | None = None
        """How the map's picture was read, unless the world's own sheets place it."""
        self._form = form = Form(
            file=fields.choice(""),
            public=kit.checkbox(
                "Places named on the map or in the key are in plain sight",
                "Otherwise they start as hidden features, and roads' names are yours alone.",
            ),
        )
        form.on_change(guard(self._read), "public")
        self.button = upload_button(upload_label, guard(self._uploaded))
        self._reader = kit.button(read_label, guard(lambda: self.add([form["file"].value])))
        self._listing = kit.Page(drop=guard(self._drop), fold=guard(self._fold))
        self._review = ImportReview(guard, self._read)
        self.widget = kit.column(
            kit.styles("widgets/launcher/import_review.css"),
            kit.row(self.button, form["file"], self._reader),
            self.progress,
            self._listing,
            self._pages.widget,
            self._review.widget,
            form["public"],
            css="hx-column hx-import",
        )
        self.clear()

    def offer(self, folder: Path) -> None:
        found = worlds_and_exports(folder)
        self._form.offer("file", [(path.relative_to(folder).as_posix(), path) for path in found])
        for widget in (self._form["file"], self._reader):
            kit.show(widget, bool(found))

    def _uploaded(self, files: list[Path]) -> None:
        self.add(Path(shutil.copy(file, self._scratch)) for file in files)

    def add(self, paths: Iterable[Path]) -> None:
        """A file takes the place of its namesake."""
        self._latest = {path.name: path for path in paths}
        taken = set(map(original_name, self._latest))
        kept = {name: path for name, path in self.files.items() if original_name(name) not in taken}
        self.files, self._displaced = kept | self._latest, {}
        self._forget_picture_choices(self._latest)
        self._read()

    def _drop(self, name: str) -> None:
        if (file := self.files.pop(name)).parent == Path(self._scratch):
            file.unlink()  # Or a sheet that names it would still find it.
        self._latest.pop(name, None)
        self._forget_picture_choices([name])
        self._read()

    def _forget_picture_choices(self, changed: Iterable[str]) -> None:
        if any(name.lower().endswith((*PICTURES, ".zip")) for name in changed):
            self._picture_choices = PictureChoices()

    def choose_picture(self, **choices: Any) -> None:
        """Change some of the `PictureChoices`. If they are refused, all stays as it was."""
        before = self._picture_choices, self._error
        self._picture_choices = replace(self._picture_choices, **choices)
        with self.progress.running():
            refused = "page" not in choices and self._attempt()[1] is None
        if refused:
            refusal, (self._picture_choices, self._error) = self._error, before
            raise WorldError(refusal)
        self._read()

    def clear(self) -> None:
        self.files, self._displaced, self._folded, self._error = {}, {}, None, ""
        self._review.choices, self.picture = Choices(), None
        self._picture_choices = PictureChoices()
        self._pages.show(1, 1)
        self._review.show(Import(Choices(), public=False), ())
        kit.show(self._form["public"], False)
        self._list()

    def _fold(self) -> None:
        self._folded = not self._is_folded()
        self._list()

    def _is_folded(self) -> bool:
        return not self._error and (self._plain if self._folded is None else self._folded)

    def _list(self) -> None:
        kit.show(self._review.widget, bool(self.files) and not self._is_folded())
        self._listing.fill(
            "launcher/uploaded_files",
            names=list(self.files),
            displaced=list(self._displaced),
            foldable=not self._error,
            folded=self._is_folded(),
            error=self._error,
        )

    def _read(self) -> None:
        with self.progress.running():
            self._read_and_show()

    def _read_and_show(self) -> None:
        """A second map is another world, so the earlier files make way while it is one."""
        self.files, self._displaced = self._displaced | self.files, {}
        if not self.files:
            self.clear()
            self._take(None)
            return
        reading, world, problems = self._attempt()
        second = any(problem.message.startswith(SECOND_MAP) for problem in problems)
        if second and self._latest and self._latest.keys() < self.files.keys():
            self._displaced = {n: path for n, path in self.files.items() if n not in self._latest}
            self.files = dict(self._latest)
            reading, world, problems = self._attempt()
        # hexnb's own sheets leave nothing to guess at, and nor do files that were gone over before.
        own = any(part.kind == "hexes" for part in reading.parts) and not reading.terrains
        known = all(part.choices.columns or part.kind == PICTURE for part in reading.parts)
        self._plain = (own or known) and self._review.choices == Choices()
        self._review.show(reading, [problem.source for problem in problems])
        kit.show(self._form["public"], reading.has_places and not self._like)
        self._list()
        self.picture = reading.picture if reading.picture and reading.picture.image else None
        if image := self.picture and self.picture.image:
            self._pages.show(self._picture_choices.page, image.pages)
        elif self._picture_choices.page == 1:
            self._pages.show(1, 1)
        begin("Drawing the map")
        self._take(world)

    def _attempt(self) -> tuple[Import, World | None, tuple[Problem, ...]]:
        like = self._like() if self._like else None
        public = self._form["public"].value
        choices, picture = self._review.choices, self._picture_choices
        reading = Import(choices, public=public, like=like, strict=False, picture=picture)
        try:
            world, self._error = reading.read(list(self.files.values())), ""
        except HexnbError as error:
            self._error = str(error)
            return reading, None, getattr(error, "problems", ())
        return reading, edit(world, reading.choices.saving(world))[0], ()
