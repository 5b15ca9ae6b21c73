"""The notebook viewer's widget for writing to the GM between games."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import traitlets

from hexnb.players import PlayerView
from hexnb.players.label import is_label
from hexnb.players.mapper_work import Note
from hexnb.players.submissions.mapper import MapNote
from hexnb.players.submissions.view_stamp import ViewStamp
from hexnb.ui.scripted import Scripted, script
from hexnb.viewer.between_games import between_games_panel

_HERE = Path(__file__).parent


class FileWriter(Scripted):
    _esm = script(_HERE / "between_games.js", _HERE / "file_writer.js")
    html = traitlets.Unicode().tag(sync=True)
    campaign = traitlets.Unicode().tag(sync=True)
    about = traitlets.Dict().tag(sync=True)
    """What each note says of the view on which it was written."""
    hex = traitlets.Unicode().tag(sync=True)
    notes = traitlets.List[object]().tag(sync=True)
    """Those that the browser holds."""

    def __init__(self, view: PlayerView) -> None:
        self._grid, self._map = view.grid, "shared" if view.known.map else "own"
        super().__init__(
            html=str(between_games_panel(view, on_page=False)),
            campaign=view.campaign or view.known.name,
            about={"map": self._map, "seen": ViewStamp.of(view).model_dump()},
        )

    def waiting_notes(self) -> Iterator[Note]:
        """Those that belong on the map in view."""
        for each in self.notes:
            with suppress(ValueError):
                note = MapNote.model_validate(each)
                if note.map == self._map and is_label(self._grid, note.hex):
                    yield Note(note.hex, note.text)

    def __repr__(self) -> str:
        return "<hexnb file writer>"
