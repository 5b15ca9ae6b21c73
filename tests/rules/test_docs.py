"""docs/rules.md keeps up with the code, and the tests with it."""

import re
from pathlib import Path

from hexnb.rules import roll_names
from hexnb.world import Settings

HERE = Path(__file__).parent
PAGE = (HERE.parents[1] / "docs" / "rules.md").read_text(encoding="utf-8")


def rows(heading):
    section = PAGE.split(f"\n## {heading}\n")[1].split("\n## ")[0]
    return dict(re.findall(r"^\| `(.+?)` \| *([^|]*?) *\|", section, re.MULTILINE))


def test_every_setting_is_listed_with_its_default():
    defaults = {
        name: value
        for name, value, _ in Settings.model_validate({}).listed()
        if not (name.startswith("travel.") and value == "no")
    }
    assert rows("Settings") == defaults | {"supplies.rope": ""}


def test_every_roll_is_listed():
    assert rows("Rolls and real dice").keys() == roll_names().keys()


def test_every_rule_is_stated_and_has_a_test_that_names_it():
    stated = re.findall(r"^\| ([MAB]\d+) \|", PAGE, re.MULTILINE)
    parts = {"M": 18, "A": 19, "B": 9}
    assert stated == [f"{part}{n + 1}" for part, size in parts.items() for n in range(size)]
    code = "".join(file.read_text(encoding="utf-8") for file in HERE.glob("test_*.py"))
    named = "".join(re.findall(r"def test((?:_[mab]\d+)+)", code)).upper().split("_")
    assert set(stated) - set(named) == set()
