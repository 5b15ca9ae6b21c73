"""Installs `extension.js`, which runs the cell that shows the launcher or the bench."""

import hashlib
import json
from pathlib import Path

from hexnb.lab.files import write
from hexnb.lab.notebooks import originals

_STARTED = ("gm.ipynb", "designer.ipynb")


def install_extension(extensions: Path, notebooks: str = "") -> None:
    """`notebooks` is the notebooks' folder as JupyterLab names it: empty for its root."""
    cells = {
        f"{notebooks}/{name}".lstrip("/"): book.cells
        for name, book in originals().items()
        if name in _STARTED
    }
    script = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
    script = script.replace("/* filled in on installing */ {}", json.dumps(cells))
    version = hashlib.sha256(script.encode()).hexdigest()[:12]
    build = {"load": f"extension.js?v={version}", "extension": "./extension"}
    package = {"name": "hexnb", "version": "1.0.0", "jupyterlab": {"_build": build}}
    write(extensions / "hexnb" / "extension.js", script)
    write(extensions / "hexnb" / "package.json", json.dumps(package))
