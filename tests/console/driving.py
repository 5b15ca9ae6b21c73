"""Works the console's widgets from Python, as a mouse would."""

import html
import re

import ipywidgets as w

from hexnb.widgets import kit


def visible(widget):
    if widget.layout.display != "none":
        yield widget
        for child in getattr(widget, "children", ()):
            yield from visible(child)


def buttons(root):
    found = (each for each in visible(root) if isinstance(each, w.Button))
    return {each.description.split("\n")[0]: each for each in found}


def pages(root):
    return [each for each in visible(root) if isinstance(each, kit.Page)]


def text(root):
    markup = " ".join(page.html for page in pages(root) if not page.html.startswith("<style"))
    return " ".join(html.unescape(re.sub(r"<[^>]*>", "", markup)).split())


def click(root, *labels):
    """Click buttons or links, by their words."""
    for label in labels:
        if button := buttons(root).get(label):
            assert not button.disabled, button.tooltip
            button.click()
            continue
        pattern = rf"<(?:a|button)([^>]*data-do[^>]*)>{re.escape(html.escape(label))}</"
        links = [(page, tag) for page in pages(root) for tag in re.findall(pattern, page.html)]
        assert links, f"Nothing says {label!r} among {list(buttons(root))} or in: {text(root)}"
        page, tag = links[0]
        page.click({k: html.unescape(v) for k, v in re.findall(r'data-(\w+)="([^"]*)"', tag)})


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
