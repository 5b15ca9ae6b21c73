"""Small pictures for the GM's pages. Each reaches the browser once, as a style."""

from functools import lru_cache

import ipywidgets as w

from hexnb.pictures.handouts import preview
from hexnb.ui import kit
from hexnb.world.images import digest_of

_PIXELS = 600
_KEPT = 100


@lru_cache(_KEPT)
def _style(image: bytes) -> tuple[str, str]:
    name = f"hx-picture-{digest_of(image)}"
    return (
        name,
        f"<style>.hx .{name}.{name} {{ background-image: url({preview(image, _PIXELS)}) }}</style>",
    )


class Thumbnails:
    def __init__(self) -> None:
        self._styles: dict[str, w.HTML] = {}
        self.widget = kit.column()
        kit.show(self.widget, False)

    def css_class(self, image: bytes) -> str:
        """An element with this class has the picture as its background."""
        name, style = _style(image)
        if name in self._styles:
            self._styles[name] = self._styles.pop(name)
            return name
        self._styles[name] = w.HTML(style)
        unused = [self._styles.pop(oldest) for oldest in list(self._styles)[:-_KEPT]]
        self.widget.children = tuple(self._styles.values())
        for each in unused:
            kit.close(each)
        return name
