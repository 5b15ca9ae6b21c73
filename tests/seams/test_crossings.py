"""Every feature, crossed with undo, reload, export, being lost and the rest, from every start.

To cross a new feature with them all, give it a `step` in `play`, `prep` or `players`.
"""

from collections import Counter

import pytest
from hypothesis import strategies as st
from hypothesis.stateful import initialize

from hexnb.journal import state_cache
from hexnb.widgets import background
from tests.console.conftest import no_polling  # noqa: F401
from tests.seams.crossings import Designing, Files, Histories, Knowledge, Screens
from tests.seams.play import Meetings, Time, Travel
from tests.seams.players import Players
from tests.seams.prep import Editing
from tests.seams.running import run_machine
from tests.seams.starts import STARTS
from tests.seams.table import SEEDS, steps_of

FEATURES = Travel, Meetings, Time, Editing, Players
CROSSINGS = Histories, Knowledge, Files, Designing, Screens

ALWAYS = "publish", "export_change_and_update", "rerun_unchanged", "open_a_tool", "reopen"
IN_TURN = [name for name in steps_of(*CROSSINGS) if name not in ALWAYS]

pytestmark = pytest.mark.usefixtures("no_polling")


@pytest.fixture(autouse=True)
def _short_caches_and_no_waiting(monkeypatch):
    monkeypatch.setattr(state_cache, "SNAPSHOT_EVERY", 3)
    monkeypatch.setattr(state_cache, "_KEPT_IN_MEMORY", 2)
    monkeypatch.setattr(background, "WAIT_SECONDS", None)


class Evening(*FEATURES, *CROSSINGS):
    @initialize(
        start=st.sampled_from(STARTS), seed=SEEDS, lost=st.booleans(), unshared=st.booleans()
    )
    def begin(self, start, seed, lost, unshared):
        self.sit_down(start, seed)
        if lost:
            self.get_lost(seed=seed)
        if unshared:
            self.share_or_keep_back_the_map(seed=seed)


def test_any_evening_keeps_every_promise():
    done, refused = Counter(), Counter()
    run_machine(lambda: Evening(done, refused), examples=8, steps=25)
    assert refused.total() < done.total() / 5, refused


@pytest.mark.parametrize(("number", "start"), list(enumerate(STARTS)), ids=STARTS)
def test_every_feature_can_be_undone_and_then_crossed(number, start):
    """So that none is left to chance. The starts take turns at being lost, at being unshared,
    and at the crossings that are not `ALWAYS`.
    """
    evening, lost = Evening(), number % 2 == 0
    try:
        evening.begin(start, number, lost, unshared=number % 3 == 1)
        evening.undoing = True
        for name in steps_of(*FEATURES):
            if lost:
                evening.get_lost(seed=name)
            evening.insist_on(name)
        evening.undoing = False
        for name in *ALWAYS, *IN_TURN[number :: len(STARTS)]:
            evening.insist_on(name)
    finally:
        evening.teardown()
