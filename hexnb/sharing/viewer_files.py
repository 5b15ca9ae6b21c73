"""The files that make a published folder something Binder can launch.

hexnb is on no package index, so the folder carries the modules that the viewer imports. It gets
no other data file than those named here: no world, no table.
"""

import ast
import json
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from hexnb.sharing.folder import LITTER
from hexnb.sharing.links import Links

_ROOT = Path(__file__).parents[2]
_TEMPLATES = Path(__file__).parent / "viewer"
_ENTRY_POINTS = ("hexnb", "hexnb.players", "hexnb.widgets.player_screen")
_ASSETS = (
    "drawing/art.svg",
    "exports/page_templates/panels.*",
    "widgets/base.css",
    "widgets/page.js",
    "widgets/player*.css",
    "widgets/map/*.css",
    "widgets/map/*.js",
    "widgets/templates/player*.html",
)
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


def _source(module: str) -> Path | None:
    path = _ROOT.joinpath(*module.split("."))
    return next((f for f in (path / "__init__.py", path.with_suffix(".py")) if f.is_file()), None)


def _imports(node: ast.AST) -> Iterator[str]:
    match node:
        case ast.If(test=ast.Name(id="TYPE_CHECKING")):
            for child in node.orelse:
                yield from _imports(child)
        case ast.ImportFrom(module=str(module)) if module.split(".")[0] == "hexnb":
            names = (f"{module}.{alias.name}" for alias in node.names)
            yield from (
                name if _source(name.lower()) and name.islower() else module for name in names
            )
        case _:
            for inner in ast.iter_child_nodes(node):
                if isinstance(inner, ast.stmt | ast.ExceptHandler | ast.match_case):
                    yield from _imports(inner)


@cache
def _code() -> dict[str, bytes]:
    files: dict[Path, bytes] = {}
    waiting = list(_ENTRY_POINTS)
    while waiting:
        if (source := _source(waiting.pop())) and source not in files:
            files[source] = _text(source)
            waiting += _imports(ast.parse(files[source]))
    # A package that is only passed through is left blank, or it would import the GM's modules.
    for package in {source.parent for source in files}:
        files.setdefault(package / "__init__.py", b"")
    for pattern in _ASSETS:
        files |= {asset: _text(asset) for asset in (_ROOT / "hexnb").glob(pattern)}
    return {file.relative_to(_ROOT).as_posix(): files[file] for file in sorted(files)}


def _notebook(*cells: tuple[str, str]) -> bytes:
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
