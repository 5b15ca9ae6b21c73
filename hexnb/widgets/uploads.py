"""Files from the browser."""

import tempfile
from collections.abc import Callable
from pathlib import Path

import ipywidgets as w


def upload_button(
    label: str, take: Callable[[list[Path]], None], *, only: str = ""
) -> w.FileUpload:
    """Calls `take` with the files, which last until it returns. `only` is a lone file's suffix."""
    button = w.FileUpload(description=label, tooltip=label, accept=only, multiple=not only, icon="")

    def uploaded(_: object) -> None:
        # Emptied at once, so that the files aren't kept in the widget's state.
        uploads, button.value = button.value, ()
        if uploads:
            with tempfile.TemporaryDirectory() as scratch:
                files = {Path(scratch, Path(u["name"]).name): u["content"] for u in uploads}
                for file, content in files.items():
                    file.write_bytes(content)
                take(list(files))

    button.observe(uploaded, "value")
    return button
