"""Works the console's widgets from Python, as a mouse would."""

import html
import re

import ipywidgets as w

from hexnb.ui import kit
from hexnb.widgets.console.tools import GROUP_OF


def visible(widget):
    if widget.layout.display != "none":
        yield widget
        for child in getattr(widget, "children", ()):
            yield from visible(child)


class PageButton:
    """A button or link in a page, with what tests read of an ipywidgets one."""

    def __init__(self, page, tag, words):
        found = {k: html.unescape(v) for k, v in re.findall(r'([\w-]+)="([^"]*)"', tag)}
        self.page, self.description = page, html.unescape(words)
        self.data = {k.removeprefix("data-"): v for k, v in found.items() if k.startswith("data-")}
        self.tooltip, self.disabled = found.get("title", ""), tag.endswith(" disabled")

    def click(self):
        self.page.click(self.data)


def _in_pages(root, element):
    pattern = rf"<{element}([^>]*data-do[^>]*)>([^<]*)</"
    plain = ((page, re.sub("<span>([^<]*)</span>", r"\1", page.html)) for page in pages(root))
    return [PageButton(p, *found) for p, markup in plain for found in re.findall(pattern, markup)]


def _by_label(found):
    return {each.description.split("\n")[0]: each for each in found}


def buttons(root):
    """Of several with one label: a widget before a page's, and the first page's."""
    widgets = [each for each in visible(root) if isinstance(each, w.Button)]
    return _by_label([*reversed(_in_pages(root, "button")), *widgets])


def pages(root):
    return [each for each in visible(root) if isinstance(each, kit.Page)]


def text(root):
    markup = " ".join(page.html for page in pages(root))
    return " ".join(html.unescape(re.sub(r"<[^>]*>", "", markup)).split())


def click(root, *labels):
    """Click buttons or links, by their words. A tool is reached through its group in the bar."""
    for label in labels:
        if label in GROUP_OF and label not in buttons(root):
            click(root, GROUP_OF[label])
            if label not in buttons(root):
                continue  # It is alone in its group.
        offered = _by_label(reversed(_in_pages(root, "a"))) | buttons(root)
        assert label in offered, f"Nothing says {label!r} among {list(offered)}, in: {text(root)}"
        assert not offered[label].disabled, offered[label].tooltip
        offered[label].click()


def box(root, hint):
    """The first box whose label or placeholder starts with `hint`."""
    boxes = (each for each in visible(root) if isinstance(each, w.ValueWidget))
    words = ("description", "placeholder")
    return next(b for b in boxes if any(getattr(b, each, "").startswith(hint) for each in words))


def fill(root, hint, value):
    box(root, hint).value = value


def keystroke(field, text):
    """Type in the browser now. Calling the result delivers that to the kernel."""
    message = {"subject": field.shown["subject"], "text": text, "stroke": text}
    return lambda: field._handle_custom_msg(message, [])


def point(console, *hexes):
    for hex in hexes:
        console.map.click(console.game.world.locate(hex))


def edit_tool(console, name):
    console.tabs.open("Edit")
    console.tabs.panels["Edit"].open(name)
    return console.tabs.panels["Edit"].tool


def live_widgets():
    return len(w.widgets.widget._instances)
