"""The files that make a published folder something Binder can launch.

hexnb is on no package index, so the folder carries the viewer's code. That is the bottom rows of
the import contract in pyproject.toml, which import nothing of the GM's and hold no world.
"""

import json
from functools import cache
from pathlib import Path

from hexnb.sharing.folder import LITTER
from hexnb.sharing.links import Links

_ROOT = Path(__file__).parents[2]
_TEMPLATES = Path(__file__).parent / "viewer"
VIEWER = (
    *("viewer", "ui", "drawing", "players", "grid", "paths", "frame_building", "progress"),
    *("errors", "words", "persistent", "markup", "usage_dice", "collector"),
)
_SUFFIXES = {".py", ".js", ".css", ".html", ".svg"}
# On Binder the published folder is the home folder, so Jupyter finds this in `.jupyter`.
_SERVER_CONFIG = b"""\
def set_xsrf_cookie(handler, notebook, cwd):
    # On leaving, Voila's page asks for its kernel to be shut down. That needs the XSRF cookie,
    # which Voila never sets. Tornado sets it when the token is first read.
    handler.xsrf_token


c.VoilaConfiguration.prelaunch_hook = set_xsrf_cookie
"""


def _text(file: Path) -> bytes:
    """With the same line ends on any system, so that the viewer's branch stays put."""
    return file.read_text(encoding="utf-8").encode()


@cache
def _code() -> dict[str, bytes]:
    package = _ROOT / "hexnb"
    modules = (package / f"{name}.py" for name in ("__init__", *VIEWER))
    inside = (file for name in VIEWER for file in (package / name).rglob("*"))
    files = (file for file in (*modules, *inside) if file.suffix in _SUFFIXES and file.is_file())
    return {file.relative_to(_ROOT).as_posix(): _text(file) for file in sorted(files)}


def _notebook(*cells: tuple[str, str]) -> bytes:
    """Plain JSON, since importing nbformat would add a second to the first publish."""
    blank: dict[str, dict[str, object]] = {
        "markdown": {},
        "code": {"execution_count": None, "outputs": []},
    }
    notebook = {
        "cells": [
            {"cell_type": kind, "id": f"cell-{n}", "metadata": {}, "source": text, **blank[kind]}
            for n, (kind, text) in enumerate(cells)
        ],
        "metadata": {
            "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
            "language_info": {"name": "python"},
            "title": "The players' map",
        },
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    return f"{json.dumps(notebook, indent=1)}\n".encode()


def viewer_files(links: Links) -> dict[str, bytes]:
    """All but the state and the page. These change only with hexnb or the remote."""
    newest = links.state and f", newest={json.dumps(links.state)}"
    opening = f'view = hexnb.PlayerView.open("."{newest})'
    show = "code", f"import hexnb\n\n{opening}\nview"
    # Voilà hides what an exception says.
    plainly = f"try:\n    {opening}\n    display(view)\nexcept hexnb.HexnbError as error:"
    listed = "".join(f"- [{name}]({url})\n" for name, url in links.labelled())
    return _code() | {
        "map.ipynb": _notebook(("code", f"import hexnb\n\n{plainly}\n    print(error)")),
        "player.ipynb": _notebook(
            ("markdown", "# What the party knows\n\nChoose **Run ▸ Run All Cells**."),
            show,
            ("markdown", "## Supplies\n\nThe ledger, and what was left at the end of each day."),
            ("code", "view.resources"),
            ("code", 'view.resources.pivot_table("balance", "day", "resource", "last").ffill()'),
            ("markdown", "## Encounters"),
            ("code", "view.encounters"),
            ("markdown", "## Rumors"),
            ("code", "view.rumors"),
            ("markdown", "There are also `view.party`, `view.features` and `view.hexes`."),
        ),
        "README.md": _text(_TEMPLATES / "README.md").replace(b"{links}", listed.encode()),
        "binder/requirements.txt": _text(_TEMPLATES / "requirements.txt"),
        "binder/runtime.txt": _text(_TEMPLATES / "runtime.txt"),
        ".jupyter/jupyter_server_config.py": _SERVER_CONFIG,
        ".gitignore": "".join(f"{line}\n" for line in LITTER).replace("\n#", "\n\\#").encode(),
        ".nojekyll": b"",  # Or GitHub Pages would try to build the templates in hexnb/.
    }
