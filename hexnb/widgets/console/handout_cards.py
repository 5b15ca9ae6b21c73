"""A feature's, creature's or person's picture on a page: adding it, showing it, taking it back."""

from pathlib import Path

from markupsafe import Markup

from hexnb.formats.sources import PICTURES
from hexnb.markup import render
from hexnb.rules.shown import SHEET_OF, Pictured, default_caption, handout_of
from hexnb.ui import kit
from hexnb.widgets import fields
from hexnb.widgets.console.panel import ConsolePanel
from hexnb.widgets.console.play_context import PlayContext
from hexnb.widgets.console.thumbnails import Thumbnails
from hexnb.widgets.uploads import upload_button
from hexnb.world.images import digest_in


class HandoutCards(ConsolePanel):
    """Put `widget` in a panel, give its page `handlers`, and call `card` from its template."""

    def __init__(self, context: PlayContext, panel: str) -> None:
        super().__init__(context)
        self._thumbnails = Thumbnails()
        self._upload = upload_button("", context.guard(self._take), only=",".join(PICTURES))
        self._upload.opener = panel
        self._caption = self.form(f"{panel} caption", caption=fields.line("Caption"))
        self._captioned: dict[str, str] = {}
        self._caption_row = kit.row(
            self._caption["caption"],
            context.button("Show", self._show, primary=True, key="enter"),
            context.button("Cancel", self.leave),
            css="hx-row hx-form",
        )
        self.leave()
        self.handlers = {"caption": self._ask_caption}
        self.widget = kit.column(self._thumbnails.widget, self._upload, self._caption_row)

    def card(self, kind: str, record: Pictured, *, editable: bool = True) -> Markup:
        world, state = self.world, self.state
        image, shown = world.image(record.picture), handout_of(world, state, SHEET_OF[kind], record)
        caption = shown.caption if shown else default_caption(self.context.now.prep, state, record)
        return render(
            "widgets/templates/console/handout.html",
            kind=kind,
            record=record,
            thumbnail=image and self._thumbnails.css_class(image),
            shown=shown,
            is_current=shown and shown.source == digest_in(record.picture),
            caption=caption,
            opener=self._upload.opener if editable else "",
        )

    def _take(self, files: list[Path]) -> None:
        kind, _, key = self._upload.about.partition(" ")
        self.context.say(self.game.set_handout(key, files[0], kind=kind).told[0].text)

    def _ask_caption(self, caption: str, **captioned: str) -> None:
        self._captioned = captioned
        self._caption.show(tuple(captioned.values()), {"caption": caption})
        kit.show(self._caption_row, True)
        self._caption.focus()

    def _show(self) -> None:
        caption = self._caption["caption"].value
        self.context.act("show_handout", **self._captioned, caption=caption, then=self.leave)  # type: ignore[arg-type]

    def leave(self) -> None:
        self._caption.discard()
        kit.show(self._caption_row, False)
