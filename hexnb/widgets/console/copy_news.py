"""The buttons that copy the last watch's news for players. A chat takes one kind at a paste."""

from hexnb.errors import RuleError
from hexnb.widgets.console.panel import ConsolePanel
from hexnb.widgets.console.play_context import PlayContext


class CopyNews(ConsolePanel):
    def __init__(self, context: PlayContext) -> None:
        super().__init__(context)
        self.widget = self.page(
            "hx-copy-news", text=self._copy_text, picture=self._copy_picture, copied=self._copied
        )
        self._what = ""
        self.fill(self.widget, "copy_news")

    def _copy_text(self) -> None:
        text = self.game.watch_news().text
        self._what = f"the news for players:\n{text}"
        self.widget.copy(f"news-day-{self.state.day}.txt", text.encode())

    def _copy_picture(self) -> None:
        if not (picture := self.game.watch_news().png):
            raise RuleError("The map isn't shared, so the news has no picture. Copy its text.")
        self._what = "the players' map around the party."
        self.widget.copy(f"news-day-{self.state.day}.png", picture)

    def _copied(self, saved_as: str) -> None:
        done = f"The browser allows no copying here. It saved {saved_as}, with"
        self.context.say(f"{done if saved_as else 'Copied'} {self._what}")
