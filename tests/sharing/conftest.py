import subprocess

import pytest

from hexnb.sharing import live_sharing
from tests.worlds import make_game


def git(where, *arguments):
    identity = ("-c", "user.name=GM", "-c", "user.email=gm@example.invalid")
    done = subprocess.run(
        ["git", *identity, *arguments], cwd=where, capture_output=True, check=True, encoding="utf-8"
    )
    return done.stdout.strip()


@pytest.fixture(autouse=True)
def new_kernel(monkeypatch, away_from_the_checkout):
    monkeypatch.setattr(live_sharing, "_by_campaign", running := {})
    monkeypatch.setattr(live_sharing, "FOLDER_LAG_SECONDS", 0.05)
    yield running.clear
    for each in running.values():
        each.stop_server().result()


@pytest.fixture
def remote(tmp_path):
    git(tmp_path, "init", "--bare", "--initial-branch=main", "remote.git")
    return tmp_path / "remote.git"


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "players"


@pytest.fixture
def game(tmp_path):
    features = [{"hex": "0505", "name": "Barrow"}, {"hex": "0909", "name": "Spoiler"}]
    with make_game(features=features, path=tmp_path / "vale.hexnb") as made:
        yield made
