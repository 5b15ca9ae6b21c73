"""The pages on the rules keep up with the code, and the tests with them."""

import re
from pathlib import Path

import pytest

from hexnb.commands import roll_names
from hexnb.world import stock, stock_procedure
from hexnb.world.procedure import NONE
from hexnb.world.ruleset import ruleset_of

HERE = Path(__file__).parent


def section(page, heading):
    text = (HERE.parents[1] / "docs" / page).read_text(encoding="utf-8")
    return text.split(f"# {heading}\n")[1].split("\n#")[0]


def first_cells(page, heading):
    return set(re.findall(r"^\| [`*]*([\w ]+?)[`*]* \|", section(page, heading), re.MULTILINE))


@pytest.mark.parametrize("name", stock.PROCEDURES)
def test_every_roll_is_listed(name):
    common = first_cells("reference/rolls.md", "Rolls by name") - {"Roll"}
    own = first_cells(f"procedures/{name}.md", "Rolls") - {"Roll"}
    assert common == roll_names(ruleset_of(stock_procedure(NONE))).keys()
    assert common | own == roll_names(ruleset_of(stock_procedure(name))).keys()


def test_every_common_rule_has_a_test_that_names_it():
    stated = first_cells("reference/common-rules.md", "Map, party and campaign")
    assert stated == {f"M{n + 1}" for n in range(18)}
    code = "".join(file.read_text(encoding="utf-8") for file in HERE.glob("test_*.py"))
    named = "".join(re.findall(r"def test((?:_[mab]\d+)+)", code)).upper().split("_")
    assert stated - set(named) == set()
