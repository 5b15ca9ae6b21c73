"""The same seed and actions give the same campaign, and the same odds, as in release 0.1.0."""

import gzip
import json
from pathlib import Path

import pytest

from hexnb import Campaign
from tests.fixtures.record_play import FROM_FRAMES, GAMES, dice_of, observe, odds_of, play

RECORDED = Path(__file__).parents[1] / "fixtures" / "release-0.1.0"

pytestmark = pytest.mark.parametrize("name", GAMES)


@pytest.fixture
def lines(name):
    text = (RECORDED / f"{name}.jsonl").read_text(encoding="utf-8")
    return list(map(json.loads, text.splitlines()))


@pytest.fixture
def saved(name, tmp_path):
    file = tmp_path / "saved.hexnb"
    file.write_bytes(gzip.decompress((RECORDED / f"{name}.hexnb.gz").read_bytes()))
    with Campaign.open(file) as game:
        yield game


def test_each_action_does_what_it_did(lines, saved):
    game = Campaign.create(None, saved.journal.first_world, saved.rules.name, saved.seed)
    expected = lines[0]["state"]
    assert observe(game) == expected
    for number, line in enumerate(lines[1:], 2):
        report = play(game, line["action"], line["params"], line["rolls"])
        expected |= line["state"]
        assert dice_of(report) == line["dice"], f"line {number}"
        # Frames are slow to build. One that changed when it shouldn't is still wrong soon after.
        seen = observe(game, [n for n in FROM_FRAMES if n in line["state"] or number % 10 == 1])
        assert seen == {name: expected[name] for name in seen}, f"line {number}"
        if trip := line.get("forecast"):
            for part, got in odds_of(game, trip["hex"], trip["policy"]).items():
                assert got == pytest.approx(trip["odds"][part], abs=1e-9), f"line {number}"


def test_the_saved_campaign_opens_as_it_was_left(lines, saved):
    assert observe(saved) == {key: value for line in lines for key, value in line["state"].items()}
