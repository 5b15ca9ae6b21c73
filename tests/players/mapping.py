"""A Mapper who sends things as a phone would."""

import json
from itertools import count

from hexnb.for_players.public_id import public_id
from hexnb.sharing.receiving import Receiver

_ids = count()


def change(kind, **fields):
    return {"kind": kind, "id": f"change-{next(_ids):06}"} | fields


def receipt(game, sent, player="Ana"):
    return Receiver(game.journal).receive(player, json.dumps(sent))


def send(game, kind, player="Ana", **fields):
    """Returns its id."""
    sent = change(kind, **fields)
    assert receipt(game, sent, player) == "stored"
    return sent["id"]


def stamp(game):
    view = game.player_view()
    return {"day": view.day, "watch": view.watch, "party": view.hex}


def shown(game):
    """Each of the Mapper's things, as `map hex kind text author`."""
    return [" ".join(row).strip() for row in game.player_view().mapper_work.to_numpy()]


def player_file(game, path, *submissions, **fields):
    heading = {"hexnb": "player file", "format": 1, "campaign": public_id(game.journal)}
    contents = heading | {"name": game.world.config.name, "player": "Ana"}
    text = json.dumps(contents | {"submissions": submissions} | fields, ensure_ascii=False)
    path.write_text(text, encoding="utf-8")
    return path
