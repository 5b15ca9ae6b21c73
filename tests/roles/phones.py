"""Players' phones, without a browser: what they are shown, and what they send."""

import json
import re
from itertools import count

from hexnb.exports.page_parts import PageParts
from hexnb.for_players import player_view, snapshot
from hexnb.sharing.live_news import LiveNews
from hexnb.sharing.receiving import Receiver
from tests.console.conftest import CALM
from tests.worlds import make_game

ROLES = {"caller": "Ana", "mapper": "Bo", "quartermaster": "Cy", "chronicler": "Di"}
PARTY = [
    {"name": "Wren", "hp": 8, "max_hp": 8, "player": "Ana"},
    {"name": "Osk", "hp": 2, "max_hp": 9, "player": "Bo"},
]


def seated_game(*args, rules="four-watch", settings=None, **sheets):
    calm = CALM if rules == "four-watch" else {}
    game = make_game(*args, rules=rules, settings=calm | (settings or {}), party=PARTY, **sheets)
    game.assign_roles(**ROLES)
    return game


class Phones:
    def __init__(self, game):
        self.game, self._ids = game, count()
        self._receiver = Receiver(game.journal, clock=count().__next__)
        self._news = LiveNews()
        self.look()

    def look(self):
        """The server does so after every change. News is of what has changed between looks."""
        journal = self.game.journal
        return self._news.added_to(player_view(journal), snapshot(journal), journal)

    @property
    def view(self):
        return self.look()

    @property
    def table(self):
        return self.view.phones

    def send(self, player, kind, **fields):
        self.last_id = f"sent-{next(self._ids):04}"
        sent = {"kind": kind, "id": self.last_id} | fields
        return self._receiver.receive(player, json.dumps(sent))

    def propose(self, action=None, player="Ana", **fields):
        """With no action, a route."""
        now = {"day": self.game.day, "watch": self.game.watch}
        if action is None:
            return self.send(player, "route", **now | fields)
        return self.send(player, "action", action=action, **now | fields)

    def roll(self, player, value):
        return self.send(player, "roll", request=self.table.roll.id, value=value)

    def own_parts(self, player):
        """The HTML of all that is this player's own, less the random id of a roll."""
        parts = PageParts(self.view, None, live=True).own(player)
        return re.sub(r"\b[0-9a-f]{24}\b", "", "".join(parts.values()))

    def every_page(self):
        return [self.own_parts(player) for player in ("", *ROLES.values())]
