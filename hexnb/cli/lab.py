"""`hexnb lab`: sets up the GM's folder and opens it in JupyterLab."""

import json
import os
from pathlib import Path
from typing import Annotated, Any

from cyclopts import Parameter

from hexnb.errors import StorageError

_PACKAGE = Path(__file__).parents[1]
_GITIGNORE = """\
# Worlds and campaigns hold the GM's secrets, and so do a notebook's saved outputs.
# Nothing here belongs in a public repository. Share with `hexnb publish` instead.
*
# That covers campaigns, their backups, and worlds in any format:
*.hexnb
*.hexnb.backups/
*.csv
*.xlsx
!.gitignore
"""
_START = {"name": "hexnb-start", "command": "notebook:run-all-cells", "label": "▶ Start", "rank": 1}
_SETTINGS = {
    "notebook-extension/panel": {"toolbar": [_START]},
    # A map that is scrolled out of sight would otherwise be dropped and drawn again.
    "notebook-extension/tracker": {"windowingMode": "none"},
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
}


def _write_new(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    if not path.exists():
        path.write_bytes(content)


def write_settings(folder: Path) -> None:
    """JupyterLab settings that suit the console, with a Start button in the toolbar."""
    for plugin, values in _SETTINGS.items():
        file = folder / "@jupyterlab" / f"{plugin}.jupyterlab-settings"
        _write_new(file, json.dumps(values).encode())


def set_up(folder: Path) -> None:
    """Add whatever the folder lacks. No file that is there is changed."""
    # A wheel carries the notebooks inside the package; a checkout has them beside it.
    source = next(p for p in (_PACKAGE / "notebooks", _PACKAGE.parent / "notebooks") if p.is_dir())
    try:
        for notebook in source.glob("*.ipynb"):
            _write_new(folder / notebook.name, notebook.read_bytes())
        _write_new(folder / ".gitignore", _GITIGNORE.encode())
        write_settings(folder / ".jupyter" / "settings")
    except OSError as error:
        raise StorageError(
            f"Could not set up {folder}: {error.strerror}. Pick another folder."
        ) from None


def drop_widgets(model: dict[str, Any], **_: object) -> None:
    """As a notebook is saved, leave only the words of hexnb's widgets.

    They die with their kernel, and JupyterLab would show an error in their place next time.
    """
    cells = model.get("content", {}).get("cells", ()) if model.get("type") == "notebook" else ()
    for output in (output for cell in cells for output in cell.get("outputs", ())):
        data = output.get("data", {})
        if "".join(data.get("text/plain", "")).startswith(("<hexnb", "<Bench")):
            data.pop("application/vnd.jupyter.widget-view+json", None)


def lab(
    folder: Path = Path("~/hexnb-games"),
    /,
    *options: Annotated[str, Parameter(allow_leading_hyphen=True)],
) -> None:
    """Set up a folder with the notebooks, and open it in JupyterLab.

    Parameters
    ----------
    folder
        Where notebooks, worlds and campaigns are kept. Nothing in it is overwritten.
    options
        Passed on to JupyterLab, such as --no-browser or --port=8899.
    """
    folder = folder.expanduser().resolve()
    set_up(folder)
    print(f"Your campaigns are kept in {folder}. Press Ctrl+C here to stop.", flush=True)
    os.environ["JUPYTERLAB_SETTINGS_DIR"] = str(folder / ".jupyter" / "settings")
    os.environ["JUPYTERLAB_WORKSPACES_DIR"] = str(folder / ".jupyter" / "workspaces")
    from jupyterlab.labapp import LabApp

    # JupyterLab refuses to run as root unless told, and a container often has no other user.
    as_root = hasattr(os, "geteuid") and os.geteuid() == 0
    given = {option.split("=")[0] for option in options}
    defaults = [
        f"--ServerApp.root_dir={folder}",
        "--LabApp.default_url=/doc/tree/gm.ipynb",
        f"--ContentsManager.pre_save_hook={__name__}.drop_widgets",
        *["--allow-root"] * as_root,
    ]
    arguments = [*(d for d in defaults if d.split("=")[0] not in given), *options]
    LabApp.launch_instance(arguments)  # type: ignore[no-untyped-call]
