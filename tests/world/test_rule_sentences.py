import re
from keyword import iskeyword

import pytest

import hexnb
from hexnb.formulas.effects import FORMS
from hexnb.world import stock, stock_procedure
from hexnb.world.procedure_records import Rule
from hexnb.world.rule_sentences import effects_phrase, sentence
from hexnb.world.ruleset import ruleset_of
from hexnb.world.vocabulary import vocabulary

RULES = hexnb.sample_world().ruleset


@pytest.mark.parametrize(
    ("columns", "expected"),
    [
        (
            {"on": "move", "when": "swamp", "dice": "d6", "hit": "1", "then": "add 1 fever"},
            "When the party moves in swamp, roll d6: on 1, add 1 fever.",
        ),
        (
            {"on": "night", "when": "desert", "then": "spend eaters water"},
            "Each night in desert, spend 1 water for each eater.",
        ),
        (
            {"on": "dawn", "when": "hungry", "who": "pc", "then": "harm 1"},
            "Each dawn, if the party is hungry, for each PC, lose 1 HP.",
        ),
        (
            {"on": "enter", "when": "not (road or guide)", "then": "delay 1"},
            (
                "When the party enters a hex, if the party isn't on a road and the party has no "
                "guide, the party is delayed by 1 watch."
            ),
        ),
        (
            {"on": "hunt", "dice": "2d6", "hit": "2, 9+", "then": "find", "otherwise": "harm d4"},
            (
                "When the party hunts, roll 2d6: on 2 or 9 or more, the party finds any hidden "
                "feature; otherwise, lose d4 HP."
            ),
        ),
        (
            {"on": "dawn", "when": "day_number % 7 == 0", "then": "gain max(1, wood // 2) wood"},
            "Each dawn, if “day_number % 7 == 0” holds, gain wood equal to “max(1, wood // 2)”.",
        ),
        ({"id": "hunt"}, "The rule “hunt” is not used."),
    ],
)
def test_a_rule_reads_as_a_sentence(columns, expected):
    assert sentence(Rule(**columns), RULES) == expected


@pytest.mark.parametrize("name", stock.PROCEDURES)
def test_every_stock_rule_has_a_sentence_without_code_in_it(name):
    rules = ruleset_of(stock_procedure(name))
    for rule in rules.rules:
        text = sentence(rule, rules)
        assert not any(mark in text for mark in ("==", "<=", ">=", "{", "” holds", "” fails")), text
        assert not re.search(r"\w\(| [-+*] ", text), text


def test_a_limit_a_bonus_and_a_count_of_members_are_put_in_words():
    rules = ruleset_of(stock_procedure("classic"))
    assert sentence(rules.rules["days travelled"], rules) == (
        "When the party travels, set “days travelled” to the least of the days travelled plus 1 "
        "and 6 (6 if the pace is marked “tiring”)."
    )
    assert sentence(rules.rules["hunt"], rules) == (
        "When the party hunts, roll d6: on no more than 1 (plus 1 if there is a member who is a "
        "PC and has HP left and has the trait hunter), gain 4d6 rations."
    )


def test_every_word_and_effect_has_a_reading():
    for word in (word for word in vocabulary(RULES) if not iskeyword(word.split(".")[-1])):
        rule = Rule(on="move", when=f"not {word}", who=word, then=f"harm {word}")
        assert sentence(rule, RULES).endswith(".")
    for _, examples in FORMS.values():
        for example in examples.split(", or: "):
            assert effects_phrase(example, RULES)
