"""`hexnb lab`: sets up the GM's folder and opens it in JupyterLab."""

import os
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter
from jupyterlab.labapp import LabApp

from hexnb.errors import StorageError
from hexnb.lab.extension import install_extension
from hexnb.lab.files import write
from hexnb.lab.kernel import start_kernel
from hexnb.lab.notebooks import originals, update_notebook
from hexnb.lab.settings import update_settings
from hexnb.paths import as_path

_GITIGNORE = """\
# Worlds and campaigns hold the GM's secrets, and so do a notebook's saved outputs.
# Nothing here belongs in a public repository. Share with `hexnb publish` instead.
*
# That covers campaigns, their backups, and worlds in any format:
*.hexnb
*.backups/
*.csv
*.xlsx
!.gitignore
"""


def set_up(folder: Path) -> None:
    """Add what the folder lacks, and bring hexnb's notebooks and settings up to date."""
    try:
        moved = [update_notebook(folder / name, book) for name, book in originals().items()]
        moved += update_settings(folder / ".jupyter" / "settings")
        install_extension(folder / ".jupyter" / "extensions")
        if not (folder / ".gitignore").exists():
            write(folder / ".gitignore", _GITIGNORE)
    except OSError as error:
        raise StorageError(
            f"Could not set up {folder}: {error.strerror}. Pick another folder."
        ) from None
    for file in filter(None, moved):
        print(f"A file had to be replaced. What it held is now in {file}.")


def lab(
    folder: Path = Path("~/hexnb-games"),
    /,
    *options: Annotated[str, Parameter(allow_leading_hyphen=True)],
) -> None:
    """Set up a folder with the notebooks, and open it in JupyterLab.

    Parameters
    ----------
    folder
        Where notebooks, worlds and campaigns are kept. Nothing that you wrote there is lost.
    options
        Passed on to JupyterLab, such as --no-browser or --port=8899.
    """
    folder = as_path(folder).resolve()
    set_up(folder)
    print(f"Your campaigns are kept in {folder}. Press Ctrl+C here to stop.", flush=True)
    os.environ["JUPYTERLAB_SETTINGS_DIR"] = str(folder / ".jupyter" / "settings")
    os.environ["JUPYTERLAB_WORKSPACES_DIR"] = str(folder / ".jupyter" / "workspaces")
    # JupyterLab refuses to run as root unless told, and a container often has no other user.
    as_root = hasattr(os, "geteuid") and os.geteuid() == 0
    given = {option.split("=")[0] for option in options}
    defaults = [
        f"--ServerApp.root_dir={folder}",
        "--LabApp.default_url=/doc/tree/gm.ipynb",
        "--ContentsManager.pre_save_hook=hexnb.lab.notebooks.drop_widgets",
        *["--allow-root"] * as_root,
    ]
    extension = f"--LabApp.extra_labextensions_path={folder / '.jupyter' / 'extensions'}"
    arguments = [*(d for d in defaults if d.split("=")[0] not in given), extension, *options]
    server = LabApp.initialize_server(arguments)  # type: ignore[no-untyped-call]
    server.io_loop.add_callback(start_kernel, server)
    server.start()
