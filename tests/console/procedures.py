# ruff: noqa: E501 - a sheet's row reads best on one line
"""A procedure of one's own, which shares no watch, supply or action with a stock one."""

import pandas as pd

import hexnb
from hexnb.world import RawSheet, build_procedure
from tests.worlds import PARTY

SIX_WATCHES = {
    "settings": [
        {"setting": "watches", "value": "prime terce sext nones vespers compline"},
        {"setting": "conditions", "value": "weary fever"},
        {"setting": "members.luck", "value": 2, "allowed": "-5 to 5", "meaning": "Luck"},
    ],
    "supplies": [
        {"supply": "bread", "start": 9, "lack": "starving", "one": "loaf"},
        {"supply": "oil", "start": 8, "die": "yes", "lack": "in the dark"},
    ],
    "choices": [
        {"choice": "gait", "answers": "easy: At ease; hard: Pressing on", "shown": "always"},
        {"choice": "scout", "answers": "members", "shown": "always"},
        {"choice": "slept", "answers": "yes: Slept; no: Lay awake", "shown": "after"},
    ],
    "actions": [
        {"action": "march", "kind": "cross", "when": "not night", "asks": "gait scout", "use": "travel"},
        {"action": "ride", "kind": "travel", "when": "not night", "asks": "gait", "distance": '3 if gait == "hard" else 1'},
        {"action": "halt", "kind": "stay", "when": "not night", "use": "wait"},
        {"action": "sleep", "kind": "stay", "when": "night", "asks": "slept", "use": "night", "price": "supplies"},
    ],
    "rules": [
        {"id": "hazard", "on": "watch", "roll": "hazard_die", "then": "roll [hazard die]"},
        {"id": "supper", "on": "night", "then": "spend eaters bread; spend 1 oil"},
        {"id": "sleep", "on": "sleep", "when": "slept", "then": "clear weary", "stage": "end"},
    ],
    "tables": [
        {"table": "hazard die", "roll": "1", "result": "Two bands", "then": "encounter [bands]; encounter [bands]"},
        {"table": "hazard die", "roll": "2", "result": "A ford", "then": 'ask "Wade across?" ("Wade": harm 1d4; add 1 fever | "Go round": delay 2)'},
        {"table": "hazard die", "roll": "3", "result": "A long climb", "then": "add 1 weary"},
        {"table": "hazard die", "roll": "4-6", "result": "Nothing"},
        {"table": "bands", "roll": "1-6", "result": "3 toll keepers", "then": "spend 2 bread"},
    ],
}  # fmt: skip


def six_watches():
    sheets = {
        name: RawSheet.of_rows([{k: str(v) for k, v in row.items()} for row in rows], name)
        for name, rows in SIX_WATCHES.items()
    }
    return build_procedure("six watches", sheets)


def six_watch_game():
    hexes = [
        {"hex": f"{x:02}{y:02}", "terrain": "plains"} for x in range(1, 10) for y in range(1, 10)
    ]
    world = hexnb.World.from_frames(hexes=pd.DataFrame(hexes), party=pd.DataFrame(PARTY))
    return hexnb.Campaign.create(None, world, rules=six_watches(), seed=1, start="0505")
