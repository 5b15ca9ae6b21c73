"""Files from the browser.

ipywidgets' `FileUpload` sends them in one message, and a Jupyter server drops any over 10 MiB.
"""

import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import traitlets

from hexnb.errors import StorageError
from hexnb.formats.picture_files import check_start
from hexnb.formats.sources import MAX_FILE, MAX_PICTURE, PICTURES
from hexnb.ui.scripted import Scripted, script


class Upload(Scripted):
    """A button whose files come in pieces. `value` is set once they are all whole."""

    _esm = script(Path(__file__).with_suffix(".js"))
    description = traitlets.Unicode().tag(sync=True)
    accept = traitlets.Unicode().tag(sync=True)
    multiple = traitlets.Bool().tag(sync=True)
    limit = traitlets.Int(MAX_FILE).tag(sync=True)
    suffix_limits = traitlets.Dict(dict.fromkeys(PICTURES, MAX_PICTURE)).tag(sync=True)
    opener = traitlets.Unicode().tag(sync=True)
    """With this, it has no button. Any whose `data-opener` is this opens it, and sets `about`."""
    about = ""
    """The `data-about` of the button that began the upload."""
    value: Any = traitlets.Any(())
    """Each file's `name` and `content`."""

    def __init__(self, **traits: Any) -> None:
        super().__init__(**traits)
        self._upload_id = ""
        self._files: dict[str, bytearray] = {}
        self.on_msg(self._receive)

    def _receive(self, _: object, piece: dict[str, Any], buffers: list[memoryview]) -> None:
        if piece["first"]:
            self._upload_id, self._files = piece["upload"], {}
            self.about = piece.get("about", "")
        # Another tab may have begun an upload since this one's last piece.
        wanted = piece["upload"] == self._upload_id
        refusal = "" if wanted else "Another tab began an upload."
        try:
            if wanted:
                name, content = piece["name"], b"".join(buffers)
                if name not in self._files and name.lower().endswith(PICTURES):
                    check_start(name, content)
                self._files.setdefault(name, bytearray()).extend(content)
            if wanted and piece["last"]:
                files, self._files = self._files, {}
                self.value = [{"name": name, "content": data} for name, data in files.items()]
        except StorageError as error:
            refusal, self._files = str(error), {}
        finally:
            self.send({"upload": piece["upload"], "refusal": refusal})

    def __repr__(self) -> str:
        return "<hexnb upload>"


def upload_button(label: str, take: Callable[[list[Path]], None], *, only: str = "") -> Upload:
    """Calls `take` with the files, which last until it returns.

    With `only`, it takes a lone file, with one of those comma-separated suffixes.
    """
    button = Upload(description=label, accept=only, multiple=not only)

    def uploaded(_: object) -> None:
        # Emptied at once, so that the files aren't kept in memory.
        uploads, button.value = button.value, ()
        if uploads:
            with tempfile.TemporaryDirectory() as scratch:
                files = {Path(scratch, Path(u["name"]).name): u["content"] for u in uploads}
                for file, content in files.items():
                    file.write_bytes(content)
                    if isinstance(content, bytearray):
                        content.clear()
                take(list(files))

    button.observe(uploaded, "value")
    return button
