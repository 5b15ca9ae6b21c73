import pytest

from tests.worlds import make_game

CALM = {"encounter_chance": 0, "night_bonus": 0, "fast_chance": 0, "lost_moderate": 0}


@pytest.fixture(autouse=True)
def no_food_alert(monkeypatch):
    """Its odds would be worked out on a thread, in whichever tests ran slowly enough."""
    monkeypatch.setattr("hexnb.widgets.console.food_alert.DELAY_SECONDS", 3600)


@pytest.fixture
def table():
    """Makes a campaign with no chance encounters, and returns it with its console."""
    consoles = []

    def make(*args, settings=None, **kwargs):
        game = make_game(*args, settings=CALM | (settings or {}), **kwargs)
        consoles.append(game.console())
        return game, consoles[-1]

    yield make
    for console in consoles:
        console.close()


@pytest.fixture
def no_polling(monkeypatch):
    """The console then learns of another notebook's change only from `catch_up`."""
    monkeypatch.setattr("hexnb.widgets.console.console._POLL_SECONDS", 3600)
