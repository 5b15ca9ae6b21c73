"""The launcher's style sheet stays on the page while its console is played."""

import re
from pathlib import Path

import hexnb

WIDGETS = Path(hexnb.__file__).parent / "widgets"


def test_the_launcher_styles_no_class_that_a_proposal_has():
    sheet = (WIDGETS / "launcher/launcher.css").read_text(encoding="utf-8")
    cards = (WIDGETS / "templates/console/proposals.html").read_text(encoding="utf-8")
    styled = set(re.findall(r"^\.(hx-[\w-]+) \{", sheet, re.MULTILINE))
    assert styled
    assert styled.isdisjoint(re.findall(r"hx-[\w-]+", cards))
