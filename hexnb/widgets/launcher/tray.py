"""The files of one world, which a GM may hand over one at a time."""

import re
import shutil
import tempfile
import weakref
from collections.abc import Callable, Iterable
from pathlib import Path

from hexnb.errors import WorldError
from hexnb.formats import read_world
from hexnb.formats.draft import SECOND_MAP
from hexnb.widgets import kit
from hexnb.widgets.uploads import upload_button
from hexnb.world import World


def _first_name(name: str) -> str:
    """A browser calls its second download of `key.csv` `key (1).csv`."""
    return re.sub(r" ?\(\d+\)(?=\.\w+$)", "", name)


class Tray:
    """`changed` is called whenever a file comes or goes."""

    def __init__(
        self, label: str, guard: Callable[..., Callable[..., None]], changed: Callable[[], None]
    ) -> None:
        self._changed = changed
        self._scratch = tempfile.mkdtemp()
        weakref.finalize(self, shutil.rmtree, self._scratch, ignore_errors=True)
        self._latest: dict[str, Path] = {}
        self.files: dict[str, Path] = {}
        self.button = upload_button(label, guard(self._uploaded))
        self.listing = kit.Page(drop=guard(self._drop))

    def _uploaded(self, files: list[Path]) -> None:
        self.add(Path(shutil.copy(file, self._scratch)) for file in files)

    def add(self, paths: Iterable[Path]) -> None:
        """A file takes the place of its namesake."""
        self._latest = {path.name: path for path in paths}
        taken = set(map(_first_name, self._latest))
        kept = {name: path for name, path in self.files.items() if _first_name(name) not in taken}
        self._hold(kept | self._latest)
        self._changed()

    def _drop(self, name: str) -> None:
        self._hold({other: path for other, path in self.files.items() if other != name})
        self._changed()

    def clear(self) -> None:
        self._hold({})

    def _hold(self, files: dict[str, Path]) -> None:
        self.files = files
        self.listing.fill("launcher/tray", names=list(files))

    def read(self, *, public: bool) -> World:
        """A second map is another world, so the earlier files make way for it."""
        try:
            return read_world(list(self.files.values()), public=public)
        except WorldError as error:
            second = any(problem.message.startswith(SECOND_MAP) for problem in error.problems)
            if not second or not self._latest.keys() < self.files.keys():
                raise
        self._hold(self._latest)
        return self.read(public=public)
