"""The public addresses that follow from a git remote. None carries its credentials."""

import re
from typing import NamedTuple
from urllib.parse import quote

from hexnb.errors import StorageError

MAIN = "main"
VIEWER = "viewer"
"""Binder builds afresh for each commit, so links use this branch, which seldom moves."""

_ADDRESS = re.compile(
    r"(?:(?P<scheme>https?|ssh|git)://(?:[^/]*@)?(?P<host>[\w.-]+)(?P<port>:\d+)?/"
    r"|(?:[\w.-]+@)?(?P<short_host>[\w-]+(?:\.[\w-]+)+):/?)"
    r"(?P<path>[\w.~/-]+?)(?:\.git)?/?",
    re.ASCII | re.IGNORECASE,
)
# `ssh.github.com` is for port 443, and `github.com-work` is the usual alias for a second account.
_SSH_HOST = re.compile(r"(?:[\w-]+\.)?(github\.com|gitlab\.com)(?:[-_][\w.-]+)?")
_CREDENTIALS = re.compile(r"(?<=://)\S*@|(?<=[^\s?])\?\S+")


class Links(NamedTuple):
    """Each is blank where the remote gives none."""

    map: str = ""
    """Binder, opening on the map."""
    notebook: str = ""
    """Binder, opening on the notebook with the frames."""
    page: str = ""
    """GitHub Pages."""
    state: str = ""
    """Where the viewer fetches the newest `state.json`."""

    def labelled(self) -> list[tuple[str, str]]:
        names = "Players' map (Binder)", "Players' notebook (Binder)", "Quick look (GitHub Pages)"
        return [(name, url) for name, url in zip(names, self[:3], strict=True) if url]


def without_credentials(text: str) -> str:
    return _CREDENTIALS.sub("", text)


def check_state_url(url: str) -> None:
    if url and not re.fullmatch(r"https?://[^\s@?\"\\]+", url):
        raise StorageError(
            "state_url is published, so it must be a plain http(s) address of state.json, "
            "with no password or query in it."
        )


def links_for(remote: str, state_url: str = "") -> Links:
    found = _ADDRESS.fullmatch(remote)
    if not found:
        return Links(state=state_url)
    host, path = (found["host"] or found["short_host"]).lower().removeprefix("www."), found["path"]
    web = (found["scheme"] or "").lower().startswith("http")
    if not web and (known := _SSH_HOST.fullmatch(host)):
        host = known[1]
    page = state = ""
    if host == "github.com":
        owner, _, repository = path.partition("/")
        site = f"{owner.lower()}.github.io"
        page = f"https://{site}/" + ("" if repository.lower() == site else f"{repository}/")
        spec, state = f"gh/{path}", f"https://raw.githubusercontent.com/{path}/{MAIN}/state.json"
    elif host == "gitlab.com":
        spec, state = f"gl/{quote(path, safe='')}", f"https://{host}/{path}/-/raw/{MAIN}/state.json"
    else:
        root = f"{found['scheme']}://{host}{found['port'] or ''}" if web else f"https://{host}"
        spec = f"git/{quote(f'{root}/{path}.git', safe='')}"
    state = state_url or state
    # With nowhere to fetch from, only a rebuild can bring the newest state.
    binder = f"https://mybinder.org/v2/{spec}/{VIEWER if state else MAIN}?urlpath="
    opening = (quote(urlpath, safe="") for urlpath in ("voila/render/map", "lab/tree/player"))
    to_map, to_notebook = (f"{binder}{urlpath}.ipynb" for urlpath in opening)
    return Links(to_map, to_notebook, page, state)
