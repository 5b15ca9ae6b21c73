"""HTML that a notebook can't save, for links with tokens in them."""

from pathlib import Path

from markupsafe import Markup

from hexnb.ui.scripted import Scripted, script


class UnsavedHtml(Scripted):
    """Save Widget State writes every trait into the notebook, so this sends messages instead."""

    _esm = script(Path(__file__).with_suffix(".js"))

    def __init__(self) -> None:
        super().__init__()
        self.html = Markup()
        self.on_msg(lambda *_: self.send({"html": self.html}))

    def show(self, html: Markup) -> None:
        if html != self.html:
            self.html = html
            self.send({"html": html})

    def __repr__(self) -> str:
        return "<hexnb page>"
