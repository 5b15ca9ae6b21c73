"""JupyterLab settings that suit the console. A value that the user has set stands."""

import json
from pathlib import Path
from typing import Any

import json5

from hexnb.lab.files import set_aside, write

_SETTINGS: dict[str, dict[str, Any]] = {
    "notebook-extension/panel": {},
    # A map that is scrolled out of sight would otherwise be dropped and drawn again.
    "notebook-extension/tracker": {"windowingMode": "none"},
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
}
_START_BUTTON = "hexnb-start"
"""Version 0.1.0 put this in the toolbar. It ran every cell, the user's too."""


def _updated(stored: dict[str, Any], defaults: dict[str, Any]) -> dict[str, Any]:
    values = defaults | stored
    if "toolbar" in values:
        values["toolbar"] = [item for item in values["toolbar"] if item["name"] != _START_BUTTON]
    return values


def update_settings(folder: Path) -> list[Path]:
    """Returns the files set aside: unreadable ones, and ones whose comments would be lost."""
    moved = []
    for plugin, defaults in _SETTINGS.items():
        file = folder / "@jupyterlab" / f"{plugin}.jupyterlab-settings"
        values = defaults
        if file.exists():
            try:
                text = file.read_text(encoding="utf-8")
                stored = json5.loads(text)
                values = _updated(stored, defaults)
                if values == stored:
                    continue
                json.loads(text)  # Plain JSON has no comments.
            except (ValueError, LookupError, TypeError):
                moved.append(set_aside(file))
        write(file, json.dumps(values, indent=2))
    return moved
