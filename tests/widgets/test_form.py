import pytest

from hexnb.errors import RuleError
from hexnb.ui import kit
from hexnb.widgets import fields
from hexnb.widgets.form import Form, drafts_for
from tests.console.driving import keystroke

WREN = {"name": "Wren", "hp": "8", "kind": "pc"}


def make_form(drafts=None):
    return Form(
        drafts,
        name=fields.line("Name"),
        hp=fields.number("HP"),
        kind=fields.choice("Kind", "pc", "mount"),
        dead=kit.checkbox("Dead"),
    )


def test_an_untouched_field_follows_the_saved_value_and_is_not_saved():
    form = make_form()
    form.show("wren", WREN)
    form["name"].value = "Wrenna"
    form.show("wren", WREN | {"hp": "7", "name": "W"})
    assert (form["hp"].value, form.changed) == ("7", {"name": "Wrenna"})
    form["name"].value = "W"
    form.show("wren", WREN)
    assert (form["name"].value, form.changed) == ("Wren", {})


def test_each_subject_has_its_own_draft():
    form = make_form()
    form.show("wren", WREN)
    form["dead"].value = True
    form.show("osk", {"name": "Osk"})
    assert (form.changed, form.has_draft("wren"), form.has_draft("osk")) == ({}, True, False)
    form.discard()
    form.show("wren", WREN)
    assert form.changed == {"dead": True}


def test_typing_that_arrives_late_goes_to_the_subject_that_it_was_typed_for():
    form = make_form()
    form.show("wren", WREN)
    arrive = keystroke(form["name"], "Wrenna")
    form.show("osk", {"name": "Osk"})
    arrive()
    assert form["name"].shown["text"] == "Osk"
    form.show("wren", WREN)
    assert form.changed == {"name": "Wrenna"}


def test_a_save_that_ends_later_drops_only_what_it_saved():
    form = make_form()
    form.show("wren", WREN)
    form["name"].value, form["hp"].value = "Wrenna", "5"
    saved = form.on_saved()
    form["hp"].value = "4"
    form.show("osk", {})
    form["name"].value = "Wrenna"
    saved()
    assert form.changed == {"name": "Wrenna"}
    form.show("wren", WREN)
    assert form.changed == {"hp": "4"}


def test_new_options_are_no_change_and_a_saved_value_is_always_offered():
    form, heard = make_form(), []
    form.on_change(lambda: heard.append(form["kind"].value), "kind")
    form.show("wren", {"kind": "ghost"})
    form.offer("kind", ["mount", "hireling"])
    assert (form["kind"].value, form.changed) == ("ghost", {})
    form["kind"].value = "hireling"
    form.offer("kind", ["pc", "hireling"])
    assert (form.changed, heard) == ({"kind": "hireling"}, ["hireling"])
    form.offer("kind", ["pc"])
    assert form.changed == {}


def test_drafts_outlive_their_form(tmp_path):
    make_form(drafts_for(tmp_path, "party"))["name"].value = "Maddox"
    assert make_form(drafts_for(tmp_path, "party")).changed == {"name": "Maddox"}
    assert make_form(drafts_for(tmp_path, "other")).changed == {}


def test_the_focus_goes_to_the_first_text_box_in_view():
    form = make_form()
    kit.show(form["name"], False)
    form.focus()
    assert (form["name"].focus_requests, form["hp"].focus_requests) == (0, 1)


@pytest.mark.parametrize(
    ("text", "why"), [("-5", "at least 1, not -5"), ("1.5", "whole number"), ("11", "at most 10")]
)
def test_a_number_out_of_range_is_refused(text, why):
    with pytest.raises(RuleError, match=why):
        fields.whole_number(text, "Days", 1, 10)
