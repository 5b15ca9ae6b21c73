import pytest

from tests.roles.phones import Phones, seated_game


@pytest.fixture
def seated(away_from_the_checkout):
    """Makes a campaign whose roles are held, and returns it with its console and phones."""
    consoles = []

    def make(*args, game=None, **kwargs):
        game = game or seated_game(*args, **kwargs)
        consoles.append(game.console())
        return game, consoles[-1], Phones(game)

    yield make
    for console in consoles:
        console.close()
