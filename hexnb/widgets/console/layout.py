"""Where the console's parts go, and which of them show."""

from typing import TYPE_CHECKING

import ipywidgets as w

from hexnb.ui import kit
from hexnb.widgets.sharing_alert import SharingAlert

if TYPE_CHECKING:
    from hexnb.widgets.console.console import Console


def lay_out(console: "Console", updates: w.Widget) -> tuple[w.Widget, ...]:
    bar = (
        console.tabs.tool_bar,
        console.roll_box.widget,
        console.keyboard,
        console.roll_box.results,
    )
    left = kit.column(
        console.map.widget,
        kit.row(*bar, css="hx-row hx-bar"),
        console.food_alert.widget,
        console.proposals.widget,
        css="hx-left",
    )
    right = kit.column(
        console.controls.widget,
        console.site.widget,
        console.route_bar.widget,
        console.questions.widget,
        console.dice.widget,
        console.encounter.widget,
        console.rule_question.widget,
        console.tabs.widget,
        SharingAlert(console),
        console.notice,  # Last, so that a message moves no button from under the mouse.
        css="hx-right",
    )
    return (
        kit.styles(
            "widgets/console/console.css",
            "widgets/console/keys.css",
            "widgets/console/calendar.css",
            "widgets/console/routes.css",
            "widgets/console/proposals.css",
        ),
        updates,
        console.status.widget,
        kit.row(left, right, css="hx-main"),
    )


def arrange(console: "Console") -> None:
    """An open tool takes the place of the controls, and a question that of the encounter."""
    playing = console.tabs.tool is None
    # A pick waits for the dice, or players could change the forage on seeing one.
    if not (console.questions.asking or console.dice.asking):
        console.controls.follow_picks()
    console.proposals.refresh()
    kit.show(console.controls.widget, playing)
    console.site.refresh(visible=playing)
    kit.show(console.questions.widget, console.questions.asking)
    kit.show(console.dice.widget, console.dice.asking and not console.questions.asking)
    free = playing and not (console.questions.asking or console.dice.asking)
    console.encounter.refresh(visible=free)
    console.route_bar.refresh(visible=free)
    console.rule_question.refresh(visible=free and not console.now.state.encounter)
