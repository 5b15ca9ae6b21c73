"""Writing the players' folder, and pushing it."""

from dataclasses import dataclass
from pathlib import Path

from hexnb.errors import StorageError
from hexnb.exports.page import page_bytes
from hexnb.markup import render
from hexnb.players import PlayerView
from hexnb.players.known import Known
from hexnb.players.reading import STATE, decode
from hexnb.sharing import folder as disk
from hexnb.sharing.links import Links, check_state_url, links_for, without_credentials
from hexnb.sharing.news import news
from hexnb.sharing.repository import Repository
from hexnb.sharing.viewer_files import viewer_files


@dataclass(frozen=True, repr=False)
class Publication:
    folder: Path
    day: int
    pushed_to: str
    """The remote, without its credentials. Blank if nothing was pushed."""
    links: Links

    @property
    def page(self) -> Path:
        """The offline page."""
        return self.folder / disk.PAGE

    @property
    def summary(self) -> str:
        pushed = self.pushed_to and f", and pushed it to {self.pushed_to}"
        return f"Published day {self.day} in {self.folder}{pushed}."

    @property
    def live_links(self) -> list[tuple[str, str]]:
        return self.links.labelled() if self.pushed_to else []

    def __repr__(self) -> str:
        lines = [self.summary, f"Offline page: {self.page}"]
        return "\n".join(lines + [f"{name}: {url}" for name, url in self.live_links])

    def _repr_html_(self) -> str:
        return str(render("sharing/publication.html", published=self))


def _address(remote: str | Path) -> str:
    text = str(remote).strip()
    if text.startswith("-") or not text.isprintable():
        raise StorageError("That is no git remote. It looks like https://github.com/you/players.")
    # git runs in the published folder, where a relative path would mean something else.
    local = Path(text).expanduser()
    return str(local.resolve()) if text and ":" not in text and local.exists() else text


class Share:
    """A folder for players, and how it is shared. What isn't given stays as it was last time."""

    def __init__(
        self,
        folder: str | Path,
        *,
        remote: str | Path | None = None,
        map: bool | None = None,
        state_url: str | None = None,
    ) -> None:
        self.folder = Path(folder).expanduser().resolve()
        disk.check(self.folder)
        last, self._repository = disk.manifest_of(self.folder), Repository(self.folder)
        self.map = last.map if map is None else map
        self._state_url = last.state_url if state_url is None else state_url
        check_state_url(self._state_url)
        self._last_remote = self._repository.remote
        self._remote = self._last_remote if remote is None else _address(remote)
        self.links = links_for(self._remote, self._state_url)

    @property
    def remote(self) -> str:
        """Without its credentials."""
        return without_credentials(self._remote)

    def already_out(self) -> Known | None:
        """What was last pushed, or with no remote, last written."""
        try:
            if not self._remote:
                return PlayerView.open(self.folder).known
            same = self._remote == self._last_remote
            return decode(self._repository.pushed_state(), STATE) if same else None
        except StorageError:
            return None

    def news(self, view: PlayerView) -> list[str]:
        """What publishing this view would newly reveal."""
        return news(self.already_out(), view.known)

    def files(self, view: PlayerView) -> dict[str, bytes]:
        """Every published byte."""
        files = viewer_files(self.links) | {STATE: view.to_json(), disk.PAGE: page_bytes(view)}
        names = sorted([*files, disk.MANIFEST])
        manifest = disk.Manifest(files=names, map=bool(view.known.map), state_url=self._state_url)
        return files | {disk.MANIFEST: disk.manifest_bytes(manifest)}

    def publish(self, view: PlayerView, *, push: bool = True) -> Publication:
        files = self.files(view)
        disk.write(self.folder, files)
        if pushing := push and bool(self._remote):
            self._repository.push(self._remote, files, f"Day {view.day}, {view.watch}")
        elif self._remote != self._last_remote:
            self._repository.connect(self._remote)
        self._last_remote = self._remote
        return Publication(self.folder, view.day, self.remote if pushing else "", self.links)
