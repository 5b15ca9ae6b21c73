"""Writing the players' folder, and pushing it."""

from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from hexnb.errors import StorageError
from hexnb.exports.page import page_bytes
from hexnb.for_players import player_view
from hexnb.for_players.public_id import public_id
from hexnb.journal import Journal
from hexnb.markup import render
from hexnb.paths import as_path
from hexnb.players import PlayerView
from hexnb.players.known import Known
from hexnb.players.reading import MANIFEST, STATE
from hexnb.progress import begin, showing_progress
from hexnb.sharing import folder as disk
from hexnb.sharing.choices import remember_folder
from hexnb.sharing.links import Links, check_state_url, links_for, without_credentials
from hexnb.sharing.map_choice import adopt_kept_back_map, check_map_choice, share_map, without_map
from hexnb.sharing.news import news
from hexnb.sharing.ownership import OtherCampaignError, may_replace, may_write
from hexnb.sharing.repository import GitError, Repository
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
    local = as_path(text) if text and ":" not in text else None
    return str(local.resolve()) if local and local.exists() else text


class Share:
    """A campaign's folder for players, and its remote. What isn't given stays as it was last time.

    With `take_over`, the folder and the remote may be another campaign's.
    """

    def __init__(
        self,
        journal: Journal,
        folder: str | Path,
        *,
        remote: str | Path | None = None,
        state_url: str | None = None,
        take_over: bool = False,
    ) -> None:
        self._journal, self.folder, self.take_over = journal, as_path(folder).resolve(), take_over
        disk.check(self.folder)
        self._repository = Repository(self.folder)
        last = disk.manifest_of(self.folder)
        self._state_url = last.state_url if state_url is None else state_url
        check_state_url(self._state_url)
        self._last_remote, self._git_error = "", None
        try:
            self._last_remote = self._repository.remote
        except GitError as error:
            self._git_error = error  # Only a push needs git.
        self._remote = self._last_remote if remote is None else _address(remote)
        self.links = links_for(self._remote, self._state_url)

    @property
    def remote(self) -> str:
        """Without its credentials."""
        return without_credentials(self._remote)

    def check_owner(self) -> None:
        if not (self.take_over or may_write(self._journal, self.folder)):
            raise OtherCampaignError(self.folder)

    def _owns_remote(self) -> bool:
        repository = self._repository
        return may_replace(self._journal, repository.pushed_manifest(), repository.pushed_state)

    @showing_progress()
    def view(self, map: bool | None = None) -> PlayerView:
        """What players would get, if `map` were the GM's choice. It changes nothing."""
        journal = self._journal
        shared = journal.map_choice if map is None else map
        if shared is None:
            shared = disk.manifest_of(self.folder).map
        check_map_choice(shared)
        begin("Gathering what the players know")
        if shared and not journal.shares_map:
            with closing(journal.copy(None)) as trial:
                trial.share_map(True)
                return player_view(trial)
        return player_view(journal, map=shared)

    def already_out(self) -> Known | None:
        """What this campaign last pushed, or with no remote, last wrote."""
        try:
            if not may_write(self._journal, self.folder):
                return None
            if not self._remote:
                return PlayerView.open(self.folder).known
            same = self._remote == self._last_remote and self._owns_remote()
            return self._repository.pushed_state() if same else None
        except StorageError:
            return None

    def news(self, view: PlayerView) -> list[str]:
        """What publishing this view would newly reveal."""
        return news(self.already_out(), view.known)

    @showing_progress()
    def files(self, view: PlayerView) -> dict[str, bytes]:
        """Every published byte."""
        begin("Writing the players' page")
        files = viewer_files(self.links) | {STATE: view.to_json(), disk.PAGE: page_bytes(view)}
        manifest = disk.Manifest(
            campaign=public_id(self._journal),
            files=sorted([*files, MANIFEST]),
            map=bool(view.known.map),
            state_url=self._state_url,
        )
        return files | {MANIFEST: disk.manifest_bytes(manifest)}

    def _allowed(self, view: PlayerView, last: disk.Manifest) -> PlayerView:
        """The map may have been kept back since the view was made."""
        choice = self._journal.map_choice
        shared = last.map if choice is None else choice
        return without_map(view) if view.known.map and not shared else view

    def publish(
        self, view: PlayerView, *, map: bool | None = None, push: bool = True
    ) -> Publication:
        """`map` becomes the campaign's choice."""
        self.check_owner()
        if map is not None:
            share_map(self._journal, map)
        adopt_kept_back_map(self._journal, disk.manifest_of(self.folder))
        with disk.lock:
            view = self._allowed(view, disk.manifest_of(self.folder))
            disk.write(self.folder, files := self.files(view))
            remember_folder(self._journal, self.folder)

        def approved() -> dict[str, bytes]:
            if not (self.take_over or self._owns_remote()):
                raise OtherCampaignError(self.remote)
            adopt_kept_back_map(self._journal, pushed := self._repository.pushed_manifest())
            allowed = self._allowed(view, pushed)
            return files if allowed is view else self.files(allowed)

        if push and self._git_error:
            raise self._repository.push_error(self._remote, self._git_error)
        if pushing := push and bool(self._remote):
            self._repository.push(self._remote, approved, f"Day {view.day}, {view.watch}")
        elif self._remote != self._last_remote:
            self._repository.connect(self._remote)
        self._last_remote = self._remote
        return Publication(self.folder, view.day, self.remote if pushing else "", self.links)
