"""The published folder as a git repository, driven through the GM's own git."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Mapping
from pathlib import Path

from hexnb.errors import StorageError
from hexnb.players.known import Known
from hexnb.players.reading import MANIFEST, STATE, decode
from hexnb.sharing.folder import PAGE, Manifest
from hexnb.sharing.links import MAIN, VIEWER, without_credentials
from hexnb.sharing.ownership import OtherCampaignError
from hexnb.words import join

TIMEOUT = 120
_DETACHED_PROCESS = 8
_PUSHED = "refs/remotes/origin/"
_STARTER_FILES = {"README.md", "LICENSE", ".gitignore", ".gitattributes"}
"""What a host offers to put in a new repository."""
# A commit's name and time are public for good, so neither is the GM's.
_COMMITTER = "hexnb <players@hexnb.invalid> 946684800 +0000"
_OTHER_REPOSITORY = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_OBJECT_DIRECTORY")


class PushError(StorageError):
    """The players' files were written, but didn't reach the remote."""


class GitError(StorageError):
    """git is missing, or refused."""


class Repository:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def _git(self, *arguments: str, given: bytes = b"") -> str:
        env = {name: value for name, value in os.environ.items() if name not in _OTHER_REPOSITORY}
        # The ceiling keeps git out of any repository around the folder.
        env |= {"GIT_TERMINAL_PROMPT": "0", "GIT_CEILING_DIRECTORIES": str(self.folder.parent)}
        # Files and not pipes: a stalled ssh would hold a pipe open past the timeout.
        with tempfile.TemporaryFile() as out, tempfile.TemporaryFile() as err:
            try:
                done = subprocess.run(
                    ["git", *arguments],
                    cwd=self.folder,
                    input=given,
                    stdout=out,
                    stderr=err,
                    env=env,
                    # With no terminal, ssh can't wait for a password. Each system has its own way.
                    start_new_session=sys.platform != "win32",
                    creationflags=_DETACHED_PROCESS if sys.platform == "win32" else 0,
                    timeout=TIMEOUT,
                    check=False,
                )
            except FileNotFoundError:
                raise GitError("git isn't installed. Get it from git-scm.com.") from None
            except subprocess.TimeoutExpired:
                raise GitError(f"git had no answer in {TIMEOUT} seconds.") from None
            said = err if done.returncode else out
            said.seek(0)
            text = said.read().decode(errors="replace").strip()
        if done.returncode:
            raise GitError(f"git said: {without_credentials(text)[-600:]}")
        return text

    def _ask(self, *arguments: str) -> str:
        """Git's answer, or nothing while the folder is no repository."""
        return self._git(*arguments) if (self.folder / ".git" / "config").is_file() else ""

    @property
    def remote(self) -> str:
        """It may hold a password."""
        return self._ask("config", "--file=.git/config", "--default=", "remote.origin.url")

    def pushed_manifest(self) -> Manifest:
        commit = self._branches(_PUSHED).get(MAIN)
        if not commit or not self._git("ls-tree", commit, MANIFEST):
            return Manifest()
        try:
            return Manifest.model_validate_json(self._pushed(MANIFEST))
        except ValueError:
            return Manifest(campaign="unknown")

    def pushed_state(self) -> Known:
        return decode(self._pushed(STATE).encode(), STATE)

    def _pushed(self, name: str) -> str:
        return self._ask("cat-file", "blob", f"{_PUSHED}{MAIN}:{name}")

    def connect(self, remote: str) -> None:
        """Remember where to push. A blank forgets."""
        if foreign := self._other_work(self._branches("refs/heads/")):
            raise StorageError(
                f"The git history in {self.folder} holds other files ({foreign}), which may be "
                "secret, so nothing was pushed. Publish to a new folder."
            )
        if remote != (old := self.remote):
            self._git("init", f"--initial-branch={MAIN}")
            if old:
                self._git("remote", "remove", "origin")
            if remote:
                self._git("remote", "add", "--", "origin", remote)

    def push(self, remote: str, approved: Callable[[], Mapping[str, bytes]], message: str) -> None:
        """`approved` gives the files once the remote has been fetched, which can take a while."""
        try:
            old = self.remote
            pushed = self._fetch(remote)
            try:
                files = approved()
            except OtherCampaignError:
                self.connect(old)
                raise
            self._commit(files, message, pushed.get(MAIN))
            moved = self._changed_since(pushed.get(VIEWER)) - {STATE, PAGE, MANIFEST}
            targets = (MAIN, VIEWER) if moved else (MAIN,)
            specs = (f"refs/heads/{MAIN}:refs/heads/{target}" for target in targets)
            # Signing and hooks that the GM has set up for all repositories are not for this one.
            plain = "--no-follow-tags", "--no-signed", "--no-verify"
            self._git("push", "--atomic", *plain, "origin", *specs)
        except GitError as error:
            raise self.push_error(remote, error) from None

    def push_error(self, remote: str, error: GitError) -> PushError:
        return PushError(
            f"The players' files are saved in {self.folder}, but couldn't be pushed to "
            f"{without_credentials(remote) or 'its remote'}. Nothing is lost, and players see what "
            "they saw before. Check the address and your connection, and that git is signed in "
            f"(for GitHub, run `gh auth login` in a terminal). Then publish again.\n{error}"
        )

    def _fetch(self, remote: str) -> dict[str, str]:
        """The remote's branches. One that holds other work may be the GM's own, and is refused."""
        old = self.remote
        self.connect(remote)
        self._git("fetch", "--prune", "--no-tags", "origin")
        pushed = self._branches(_PUSHED)
        if foreign := self._other_work(pushed):
            self.connect("" if old == remote else old)
            self._git("gc", "--prune=now")  # What was fetched may be secret.
            raise PushError(
                f"Nothing was pushed: {without_credentials(remote)} holds other files ({foreign}). "
                "Players can read all of their repository, so make a new, empty one for them."
            )
        return pushed

    def _branches(self, under: str) -> dict[str, str]:
        """Each branch's commit."""
        listed = self._ask("for-each-ref", "--format=%(refname) %(objectname)", under)
        return dict(line.removeprefix(under).split(" ") for line in listed.splitlines())

    def _other_work(self, branches: Mapping[str, str]) -> str:
        """Some files of a branch that hexnb didn't publish, if there is one."""
        for commit in set(branches.values()):
            names = set(self._git("ls-tree", "--name-only", commit).splitlines())
            if MANIFEST not in names and names - _STARTER_FILES:
                return join(sorted(names - _STARTER_FILES)[:5])
        return ""

    def _commit(self, files: Mapping[str, bytes], message: str, parent: str | None) -> None:
        """Commit these very bytes, on top of what the remote has.

        So nothing else in the folder can slip in, and a slip that the GM took back after a failed
        push doesn't go out later as history.
        """

        def data(content: bytes) -> bytes:
            return b"data %d\n%b\n" % (len(content), content)

        head = f"refs/heads/{MAIN}"
        stream = [f"commit {head}\ncommitter {_COMMITTER}\n".encode(), data(message.encode())]
        stream += [f"from {parent}\nD hexnb\n".encode()] if parent else []
        stream += [f"M 644 inline {name}\n".encode() + data(files[name]) for name in files]
        self._git("fast-import", "--force", "--quiet", given=b"".join(stream))
        if parent and not self._changed_since(parent):
            self._git("update-ref", head, parent)
        self._git("symbolic-ref", "HEAD", head)
        self._git("read-tree", head)

    def _changed_since(self, commit: str | None) -> set[str]:
        command = ("diff-tree", commit) if commit else ("ls-tree",)
        names = self._git(command[0], "--name-only", *command[1:], f"refs/heads/{MAIN}")
        return set(names.splitlines())
