"""The GM's text as HTML."""

import re
from html.parser import HTMLParser

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hexnb.exports.excerpts import excerpt
from hexnb.exports.gm_text import gm_text
from hexnb.markup import markdown, plain_words, prose
from tests.worlds import make_world

WORLD = make_world(features=[{"hex": "0404", "name": "Barrow"}], creatures=[{"name": "Wolf"}])


def html(text):
    return str(gm_text(WORLD, text)).replace("\n", "")


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("**Wet** and *cold*", "<strong>Wet</strong> and <em>cold</em>"),
        ("One\nTwo", "One<br>Two"),
        ("- a\n- b", "<ul><li>a</li><li>b</li></ul>"),
        ("1. Hall\n3. Crypt", '<li value="1">Hall</li><li value="3">Crypt</li>'),
        ("1. a\n1. b", "<ol><li>a</li><li>b</li></ol>"),
        ("|a|b|\n|-|-|\n|[[0404|x]]|y|", '<td><a data-do="select" data-hex="0404">x</a></td><td>y'),
        ("[[barrow|a mound]]", 'data-sheet="features" data-key="barrow-0404">a mound</a>'),
        ("[[Wolf]]", '<a data-do="open_record" data-sheet="creatures" data-key="wolf">Wolf</a>'),
        ("[[Gone]]", 'title="This link leads nowhere. Nothing is called “Gone”.">Gone</span>'),
        ("(https://a.org/0404_b).", '(<a href="https://a.org/0404_b" target="_blank"'),
        ("![A map](https://a.org/m.png)", 'rel="noopener noreferrer">A map</a>'),
    ],
)
def test_markdown_and_links(text, shown):
    assert shown in html(text)


@pytest.mark.parametrize(
    "text",
    [
        "Trolls, HD 6+3*, and wights, HD 3*",
        "20*10 gp and 30*10 sp, (4+1)*3 or 2*(1+1)",
        "A * marks the spot, and * too",
        "snake_case_name, and ____ the ____ of ___",
        "*Only at night",
        "    An indented line",
        "A title\n=====",
        "[bandits]: hostile",
        "[bandits](hostile)",
        "<b>HP</b> < 5 & <script>x</script>",
        "[x](javascript:alert(1)) ![y](data:image/png;base64,AA) <javascript:alert(1)>",
    ],
)
def test_plain_text_and_what_is_not_allowed_read_as_written(text):
    assert plain_words(text) == " ".join(text.split())


@pytest.mark.parametrize(
    ("text", "rolls"),
    [
        ("Take 2d6! Heals 1d6/day. Wolves (2d4)", ["2d6", "1d6", "2d4"]),
        (
            "claws 1d4/1d4/2d8+1, 3d6*10 gp or 2d6*100sp",
            ["1d4", "1d4", "2d8+1", "3d6*10", "2d6*100"],
        ),
        ("Hit: 2 (1d6 - 1), 7 (2d4 + 2), 1d8–1", ["1d6 - 1", "2d4 + 2", "1d8–1"]),
        ("**4d6kh3**, (2d4+1)x10, 2d6!+1, 2d6k gold", ["4d6kh3", "(2d4+1)x10", "2d6!+1", "2d6"]),
        (
            "[2d6!] [d6/2] [[d20]] [Wilds] [terrain]",
            ["2d6!", "d6/2", "d20", "[Wilds]", "[terrain]"],
        ),
        (r"\1d6 \[wilds] [sic] AC 5 [14] `d6` #483D8B d4rk 0d6 https://a.org/d20", []),
    ],
)
def test_what_rolls_when_clicked(text, rolls):
    assert re.findall(r'data-do="free_roll" data-text="([^"]*)"', html(text)) == rolls


@pytest.mark.parametrize("render", [prose, markdown])
def test_for_players_a_link_is_only_its_words_and_nothing_rolls(render):
    assert render("*A* [[Barrow|mound]], [[0404]], 2d6") == render("*A* mound, 0404, 2d6")
    assert "<a" not in render("0404 2d6 [wilds]")


def test_a_search_result_is_one_line_without_the_marks_of_markdown():
    cut = "…row]] of **old** wolves\n\n| Door | [[Wolf]] |\n|---|---|\n- 2d4 *rats*…"
    shown = excerpt(WORLD, cut, ["wol", "old"])
    assert shown.striptags() == "…row of old wolves · Door · Wolf · 2d4 rats…"
    assert shown.count("<mark>") == 3


class Checker(HTMLParser):
    TAGS = re.compile(
        "p|div|span|br|hr|a|em|strong|s|code|pre|blockquote|[uo]l|li|h[1-6]|t[a-z]+|mark"
    )
    ATTRIBUTES = re.compile("class|title|href|target|rel|start|value|style|data-[a-z]+")

    def handle_starttag(self, tag, attributes):
        assert self.TAGS.fullmatch(tag)
        assert all(self.ATTRIBUTES.fullmatch(name) for name, _ in attributes)
        if address := dict(attributes).get("href"):
            assert re.match("(?i)https?://|mailto:", address)
            assert dict(attributes)["target"] == "_blank"


pieces = st.sampled_from(
    [
        *"[]()!*_`|<>\"'\\#-:& \n",
        *("[[", "]]", "](", "\n\n", "1. ", "|-|\n", "```", "0404", "Wolf", "2d6", "wilds"),
        *("http://a.b/", "javascript:x", "<img src=x>", '" onclick="x', "&quot;"),
    ]
)


@settings(max_examples=400)
@given(st.lists(pieces, max_size=16).map("".join))
def test_no_text_makes_other_html(text):
    for page in (gm_text(WORLD, text), excerpt(WORLD, text, ["o"]), prose(text), markdown(text)):
        Checker().feed(page)
