"""Shows the GM what a player's file holds, and takes it in on a yes."""

from pathlib import Path

from hexnb.players.player_file import MAX_FILE_BYTES
from hexnb.sharing.player_file import PlayerFile, read_player_file
from hexnb.widgets.console.play_context import PlayContext
from hexnb.widgets.uploads import upload_button
from hexnb.words import count


class PlayerFileReview:
    def __init__(self, context: PlayContext) -> None:
        self._context, self._journal = context, context.game.journal
        self._file: PlayerFile | None = None
        self.upload = upload_button("Open a player's file", context.guard(self._read), only=".json")
        self.upload.limit = MAX_FILE_BYTES
        self.widget = context.page(take=self._take, cancel=self._close)

    def _read(self, paths: list[Path]) -> None:
        self._close()
        file = read_player_file(self._journal, paths[0])
        if not (rows := file.rows(self._journal)):
            self._context.say(f"{file.player}'s file holds nothing that you haven't taken in.")
            return
        state = self._context.now.state
        on_roster = file.player in {*state.roles.values(), *(m.player for m in state.members)}
        self._file = file
        self.widget.fill("console/player_file", player=file.player, rows=rows, on_roster=on_roster)

    def _take(self) -> None:
        if file := self._file:
            rows = file.take(self._journal)
            self._close()
            report = " The report is under Report." * any(row.kind == "report" for row in rows)
            self._context.say(f"Took in {count(len(rows), 'thing')} from {file.player}.{report}")

    def _close(self) -> None:
        self._file = None
        self.widget.say("")
